// The order of the rules in `redaction/`, and the one way in to them.

import { longFlags, PROGRAM_HINT, passwordFlags } from './commands.ts';
import {
  ariaValues,
  loginCalls,
  markupValues,
  multipartValues,
  typedInCallLogs,
  typedInCode,
  typedInSteps,
  unnamedAriaValues,
} from './form-fields.ts';
import {
  authorizationHeaders,
  bareSchemes,
  commandLineHeaders,
  cookieHeaders,
  customHeaders,
  headerObjects,
  loggedRequestHeaders,
  otherSchemes,
} from './headers.ts';
import { maskKnownSecrets } from './known-secrets.ts';
import { elementValues, generatedValues, namedValues, valuesBesideSecretNames } from './named-values.ts';
import { SECRET_FIELD } from './names.ts';
import type { Redacted } from './redacted.ts';
import type { Rule } from './rule.ts';
import { knownTokens, privateKeys, webhooks } from './token-shapes.ts';
import { unescapedPasswords, urlCredentials, urlSignatures } from './urls.ts';
import { isOrdinary } from './values.ts';

export { isSecretField } from './names.ts';
export { MASK } from './rule.ts';
export { secretsIn } from './variables.ts';

// A hint must occur in every text that one of its rules would change. Most text has none, and skips those rules.
const SHAPE_HINT =
  /-----BEGIN|gh[pousr]_|github_pat_|glpat-|npm_|hf_|eyJ|A[KS]IA|AIza|ya29|GOCSPX|dop_v1|xox|xapp-|[sr]k[-_]|whsec_|shp[as]|SG\.|hooks[./]/;
const NAME_HINT =
  /pass|pwd|secret|token|jwt|credential|key|sess|auth|otp|cv[cv]|card[_-]?n|cookie|salt|pepper|signature|[_-](?:pat|pw|dsn)\b|\bx-|bearer |basic |(?:sig|signature|code|sid|ticket|hmac|_dsn|_pat)=|value["']?:/i;
const LOGIN_HINT = /(?:log|sign)[iI]n/;

const RULES: readonly (readonly [hint: RegExp, rules: readonly Rule[]])[] = [
  [SHAPE_HINT, [privateKeys, knownTokens, webhooks]],
  [/@/, [urlCredentials, unescapedPasswords]],
  [/→ |-H|header/i, [loggedRequestHeaders, commandLineHeaders, headerObjects]],
  [PROGRAM_HINT, passwordFlags],
  [
    NAME_HINT,
    [
      urlSignatures,
      authorizationHeaders,
      otherSchemes,
      bareSchemes,
      cookieHeaders,
      customHeaders,
      namedValues,
      ...valuesBesideSecretNames(isOrdinary),
      generatedValues,
      elementValues,
      longFlags,
    ],
  ],
  [
    SECRET_FIELD,
    [ariaValues, unnamedAriaValues, multipartValues, markupValues, typedInCode, typedInSteps, typedInCallLogs],
  ],
  [LOGIN_HINT, [loginCalls]],
];

function applyRules(text: string): string {
  let masked = text;
  for (const [hint, rules] of RULES) if (hint.test(masked)) for (const apply of rules) masked = apply(masked);
  return masked;
}

/** A mask can complete a shape that an earlier rule looks for, so the rules repeat until nothing changes. */
const MOST_PASSES = 6;

/** Masks credentials by their shape and their surroundings, and each of `secrets` wherever it stands. */
export function redact(text: string, secrets: readonly string[] = []): Redacted {
  let current = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = applyRules(maskKnownSecrets(current, secrets));
    if (next === current) break;
    current = next;
  }
  return current as Redacted;
}
