// Version 1 signatures were made when redaction also masked ordinary words, as in `"token": "USDC"`.
import { valuesBesideSecretNames } from './named-values.ts';
import { MASK, rule } from './rule.ts';
import { looksRandom } from './values.ts';

const HINT =
  /pass|pwd|secret|token|jwt|credential|key|sess|auth|otp|cv[cv]|card[_-]?n|cookie=|_dsn=|_pat=|bearer |basic /i;

const wordsAfterSchemes = rule(/\b([Bb]earer |Basic )([\w+/.~-]{8,}={0,2})/g, (whole, scheme, value) =>
  /\d.*[a-z]|=$|[a-z][A-Z].*[a-z][A-Z]/.test(value.slice(0, 200)) || (scheme !== 'Basic ' && looksRandom(value))
    ? scheme + MASK
    : whole,
);

const RULES = [wordsAfterSchemes, ...valuesBesideSecretNames(() => false)];

/** Masks those words in text that is already redacted. For a signature only, never for a reader. */
export const maskOrdinaryWords = (text: string): string =>
  HINT.test(text) ? RULES.reduce((masked, apply) => apply(masked), text) : text;
