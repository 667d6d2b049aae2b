// Every expression here starts at a fixed word or a word boundary and has no nested repeat,
// which keeps the time linear on a line of megabytes.

export const MASK = '[redacted]';

const SECRET_NAME =
  'pass(?:word|wd|phrase|code)(?:[_-]?confirm(?:ation)?|\\d)?|[_-]pass|[_-]pwd|secret|token|jwt|credentials?|' +
  '(?:api|access|account|private|secret|signing|encryption|licen[sc]e|master|subscription)[_-]?key(?:_base)?|' +
  'sess(?:ion)?[_-]?id|card[_-]?number|[_-]auth|authorization|\\b(?:pass|otp|cv[cv])';
const SECRET_FIELD =
  /pass(?:word|wd|phrase|code)|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|パスワード|密码|密碼|비밀번호|secret(?!ar)|token|csrf|api[ _-]?key|private[ _-]?key|security[ _-]?code|card[ _-]?number|one[ _-]time[ _-]code|(?<![a-z])(?:pwd|pass|pin|otp|cv[cv])(?![a-z])/i;

const LITERAL = [
  // Clipped, inside one of our own backtick quotes, before or after it is masked.
  String.raw`["'](?:[^"'\n\x60]{0,4096}…|\[redacted\])(?=\x60)`,
  // Inside a JSON string, where its quotes are escaped.
  String.raw`\\"[^"\n\x60]{0,4096}?(?:\\"|(?=[\n\x60]|$))`,
  String.raw`"(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){0,4096}'`,
  // Very long, or cut off at the end of its line.
  String.raw`"[^"\n\x60]*"?|'[^'\n\x60]*'?`,
].join('|');

const TOKEN_SHAPES = [
  String.raw`gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}`,
  String.raw`eyJ[\w-]{8,}\.[\w.-]*[\w-]`,
  String.raw`A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|dop_v1_\w{30,}`,
  String.raw`xox[abeprs]-[\w-]{10,}|xapp-\d[\w-]{10,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}|shp(?:at|ss)_\w{20,}`,
  String.raw`sk-(?:proj|ant|svcacct)-[\w-]{20,}|sk-[A-Za-z0-9]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}`,
].join('|');

/** Values that hide nothing. `Bearer undefined` is often the whole diagnosis. */
const isPlaceholder = (value: string): boolean =>
  /^(?:undefined|null|nil|none|true|false|include|omit|same-origin|\*+|•+|\$[A-Z_]+|<[\w -]+>|%s)?$/i.test(value) ||
  /^(?:(?:Bearer|Basic|Token) ?(?:undefined|null)?$|(?:\w+ )?(?:\$\{|\{\{))/.test(value) ||
  value.endsWith(MASK) ||
  // Text is clipped between the first redaction and the last.
  (value.endsWith('…') && MASK.startsWith(value.slice(0, -1).replace(/^\w+ /, '')));

/** Under a key named `password`, apps also keep the field's label, its selector and its validation message. */
const isAboutTheField = (value: string): boolean =>
  /^(?:Password|Token|API key):?$|^[#.][a-z_-]*(?:password|token)[a-z_-]*$|^\w*\[[\w-]+=.*\]$/.test(value) ||
  (value.includes(' ') && /\b(?:password|token|required|must|invalid|expired|missing|too short|blank)\b/i.test(value));

const isCode = (value: string): boolean =>
  /^(?:[{[(<!]|[a-z_$][\w$]*(?:\??\.[a-z_$][a-z_$]*)*[([<]|[a-z_$]+(?:\??\.[a-z_$][\w$]{0,30})+!?$)/i.test(value) ||
  /^(?:string|number|boolean|any|unknown|str|String|await|new|\w*[a-z_](?:Token|Password|Secret|Key))$/.test(value);

const looksRandom = (value: string): boolean => value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);

const mask = (value: string): string => (isPlaceholder(value) ? value : MASK);

function maskLiteral(literal: string, keep: (value: string) => boolean = () => false): string {
  const mark = literal.startsWith('\\') ? '\\"' : literal.charAt(0);
  const end = literal.length > mark.length && literal.endsWith(mark) ? mark : '';
  const value = literal.slice(mark.length, literal.length - end.length);
  return keep(value) ? literal : mark + mask(value) + end;
}

const rule =
  (pattern: RegExp, replace: (...groups: string[]) => string) =>
  (text: string): string =>
    text.replace(pattern, replace);

const privateKeys = rule(
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?=(?:[\s+-]|\\[nr]){1,40}[\w+/-]{7})[\w+/=\s\\:,-]*?(?=-----END|[^\w+/=\s\\:,-]|$)/g,
  (_, begin) => begin + MASK,
);

// A token also starts after `%20`, an escaped newline or a colour code.
const knownTokens = rule(
  new RegExp(String.raw`(?:(?<![\w-])|(?<=%[\dA-F]{2}|\\[nrt]|\[\d{1,2}m))(?:${TOKEN_SHAPES})`, 'g'),
  () => MASK,
);

const webhooks = rule(/(hooks\.slack\.com\/\w+\/|discord\.com\/api\/webhooks\/)[\w/-]{16,}/g, (_, host) => host + MASK);

const urlCredentials = rule(/:\/\/([^\s/?#'"`]{1,512})@/g, (whole, userInfo) => {
  const colon = userInfo.indexOf(':');
  if (colon >= 0) return `://${userInfo.slice(0, colon + 1)}${mask(userInfo.slice(colon + 1))}@`;
  return userInfo.length >= 20 ? `://${mask(userInfo)}@` : whole;
});

// These names are also coupon codes and sort keys, so only a long value counts.
const urlSignatures = rule(
  /([?&#;](?:[\w-]{0,20}signature|sig|key|code|auth|pwd|sid|session|ticket|hmac)=)[\w%+/=.~-]{16,}/gi,
  (_, name) => name + MASK,
);

const authorizationHeaders = rule(
  /(authorization\\?["']?: ?\\?["']?(?:Bearer|Basic|Token|Negotiate|NTLM|ApiKey) )([^\s"'`\\]+)|(authorization: (?:Digest|OAuth|AWS4-HMAC-SHA256) )[^\n`]+/gi,
  (_, scheme, value, listScheme) => (scheme ? scheme + mask(value) : listScheme + MASK),
);

// "Basic information" and "Bearer token is missing" are prose.
const bareSchemes = rule(/\b([Bb]earer |Basic )([\w+/.~-]{8,}={0,2})/g, (whole, scheme, value) =>
  /\d.*[a-z]|=$|[a-z][A-Z].*[a-z][A-Z]/.test(value.slice(0, 200)) || (scheme !== 'Basic ' && looksRandom(value))
    ? scheme + MASK
    : whole,
);

const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;
const cookieHeaders = rule(
  /(cookies?\\?["']?(?:: ?| = )\[? ?\\?["']?)([\w.%-]{1,100}=(?:[^\n"'`\\]*(?<==)"[^\n"'`\\,}]{1,4096}"){0,20}[^\n"'`\\]*)/gi,
  (_, header, pairs) =>
    header +
    pairs.replace(/(?<![\w.%-])([\w.%-]+)=([^;\s]*)/g, (pair, name, value) =>
      COOKIE_ATTRIBUTE.test(name) ? pair : `${name}=${mask(value)}`,
    ),
);

// Playwright's cookies, storage state and HAR headers are lists of { name, value }.
const namedValues = rule(
  new RegExp(
    String.raw`(\bname["']?: ?["']([^"'\n]{1,100})["'],\s{0,40}["']?value["']?: ?)(${LITERAL})(?=(,\s{0,40}["']?(?:domain|url|path)\b)?)`,
    'g',
  ),
  (whole, start, name, literal, cookieField) =>
    cookieField || SECRET_FIELD.test(name) || /cookie|auth|sess/i.test(name) ? start + maskLiteral(literal) : whole,
);

const quotedValues = rule(
  new RegExp(String.raw`((?:${SECRET_NAME})(?:\\?["']\]?)? {0,4}(?:[:=]|=>|\?\?|\|\|) {0,4})(${LITERAL})`, 'gi'),
  (whole, name, literal, offset, text) => {
    // In `'Wrong password: ' + reason` the quote closes a string, and in `a ? 'password' : 'text'` there is no key.
    const closesAString = /^["'](?:[\s,;)\]}]|$)/.test(literal) || /["'] :/.test(name);
    const isParserError = text.endsWith('nexpected ', Number(offset));
    return closesAString || isParserError ? whole : name + maskLiteral(literal, isAboutTheField);
  },
);

// The shell ends a value only at a space, where a URL or a form also ends it at `&`.
const environmentValues = rule(
  /((?:PASS(?:WORD|WD|PHRASE)?(?<!BYPASS)|_PWD|SECRET|TOKEN|_KEY|_KEY_BASE|APIKEY|CREDENTIALS|_AUTH|_DSN|_PAT|COOKIE)=)([^\s"'`\\]+)/g,
  (_, name, value) => name + mask(value),
);

const formValues = rule(
  new RegExp(
    String.raw`((?:${SECRET_NAME})(?:\]|%5D)?=|--(?:password|token|api-key) (?!-))([^\s&;"'\x60\\<>=][^\s&;"'\x60\\<>]*)`,
    'gi',
  ),
  (whole, name, value) => {
    const end = /[,)]{0,3}$/.exec(value.slice(-3))?.[0] ?? '';
    const bare = value.slice(0, value.length - end.length);
    return /^[{[]|^[\w$.]+\(/.test(bare) ? whole : name + mask(bare) + end;
  },
);

// `name: value` is YAML or a header, but also code and prose: "Invalid token: expired", `token: user.token`.
const bareValues = rule(
  new RegExp(
    String.raw`((?:${SECRET_NAME})(?:\\?")?(?:: {0,4}| = ))([^\s"'\x60\\,;}]+)(?=([ \t]{0,8}(?:[\r\n]|$))|)`,
    'gi',
  ),
  (whole, name, value, lineEnd, offset, text) => {
    if (isCode(value) || /\.[a-z]{1,4}:\d|^\d{1,3}$/.test(value.slice(0, 200))) return whole;
    const before = text.slice(Math.max(0, Number(offset) - 60), Number(offset));
    const ownsItsLine = lineEnd !== undefined && name.includes(':') && /(?:^|\n)[\s+-]*[\w.-]*$/.test(before);
    const isJsonNumber = name.includes('"') && /^\d+$/.test(value);
    if (isJsonNumber) return `${name}"${MASK}"`;
    return ownsItsLine || (looksRandom(value) && name.endsWith(' ')) ? name + mask(value) : whole;
  },
);

// A field with a placeholder has its value in a child: `- text: value`.
const ariaValues = rule(
  /(\b(?:textbox|spinbutton) "((?:[^"\\\n]|\\.){1,200})"(?: \[[^\]\n]{1,40}\]){0,8}'?:(?:\s{1,200}- \/placeholder: ([^\n]{0,200})\r?\n\s{1,200}- text:)? )([^\n`]+)/g,
  (whole, field, label, placeholder, value) =>
    SECRET_FIELD.test(`${label} ${placeholder ?? ''}`) && !value.startsWith('- /') ? field + mask(value) : whole,
);

// Without a `<label>`, the field has no name and its caption is the line before it.
const unnamedAriaValues = rule(
  /(- (?:text|generic|paragraph)(?: \[[^\]\n]{1,40}\]){0,8}: ([^\n]{1,60})\n\s{0,200}- textbox(?: \[[^\]\n]{1,40}\]){0,8}: )([^\n]+)/g,
  (whole, field, caption, value) => (SECRET_FIELD.test(caption) ? field + mask(value) : whole),
);

const multipartValues = rule(/(form-data; name="([^"\n]{1,100})"\r?\n\r?\n)([^\r\n]+)/g, (whole, part, name, value) =>
  SECRET_FIELD.test(name) ? part + mask(value) : whole,
);

const markupValues = rule(/<(?:input|meta)\b[^<>]*/gi, (tag) => {
  const VALUE = /((?:value_?|content)=)(\\?"[^"]*"|'[^']*')/g;
  return SECRET_FIELD.test(tag.replace(VALUE, ''))
    ? tag.replace(VALUE, (_, name, text) => name + maskLiteral(text))
    : tag;
});

const typedInCode = rule(
  new RegExp(
    String.raw`(\.(?:fill|type|pressSequentially|toHaveValue)\(\s{0,40}(?:(${LITERAL}),\s{0,40})?)(${LITERAL}|\x60[^\x60$\n]{1,200}\x60(?=[,)]))`,
    'g',
  ),
  (whole, call, selector, literal, offset, text) => {
    // A formatter puts each call of a long chain on its own line.
    const before = text.slice(Math.max(0, Number(offset) - 160), Number(offset)).replace(/\n[\s\d>|+-]*(?=\.|$)/g, '');
    const field = selector ?? before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf(';')) + 1);
    return SECRET_FIELD.test(field) ? call + maskLiteral(literal) : whole;
  },
);

const loginCalls = rule(
  new RegExp(
    String.raw`(\b(?:log|sign)[iI]n\w{0,20}\((?:page, )?(?:'[^'\n]{1,100}'|"[^"\n]{1,100}"|(?!page,)[\w.]{1,60}), )(${LITERAL})`,
    'g',
  ),
  (_, call, literal) => call + maskLiteral(literal),
);

const typedInSteps = rule(
  /\b((?:Fill|Type|Press sequentially) )("[^\n]{0,200}?")( (?:getBy|locator)[^\n]{0,200})/g,
  (whole, step, literal, field) => (SECRET_FIELD.test(field) ? step + maskLiteral(literal) + field : whole),
);

const CALL_LOG = new RegExp(
  String.raw`(?:waiting for (?=locator|getBy|selector|frameLocator)|Locator: |(resolved to <))([^\n]{0,400})|` +
    String.raw`((?<!\.)\b(?:fill|type)\(|elementHandle\.(?:fill|type)\(|unexpected value |(?:Expected|Received)(?: string)?: )(${LITERAL})`,
  'g',
);

/** A call log names the field on one line and its value on a later one. */
function typedInCallLogs(text: string): string {
  const comparesValues = text.includes('toHaveValue');
  let inSecretField = false;
  return text.replace(CALL_LOG, (whole, resolved?: string, field?: string, call?: string, literal?: string) => {
    if (field !== undefined) inSecretField = SECRET_FIELD.test(field) || (resolved !== undefined && inSecretField);
    if (!call || !literal || !inSecretField) return whole;
    return call.endsWith('(') || comparesValues ? call + maskLiteral(literal) : whole;
  });
}

// A hint must occur in every text that one of its rules would change. Most text has none, and skips those rules.
const SHAPE_HINT =
  /-----BEGIN|gh[pousr]_|github_pat_|glpat-|npm_|hf_|eyJ|A[KS]IA|AIza|ya29|GOCSPX|dop_v1|xox|xapp-|[sr]k[-_]|whsec_|shp[as]|SG\.|hooks[./]|:\/\/[^\s/?#]{1,512}@/;
const NAME_HINT =
  /pass|pwd|secret|token|jwt|credential|key|sess|auth|otp|cv[cv]|card[_-]?n|cookie|bearer |basic |(?:sig|signature|code|sid|ticket|hmac|_dsn|_pat)=|value["']?:/i;
const LOGIN_HINT = /(?:log|sign)[iI]n/;

const RULES: readonly (readonly [hint: RegExp, rules: readonly ((text: string) => string)[]])[] = [
  [SHAPE_HINT, [privateKeys, knownTokens, webhooks, urlCredentials]],
  [
    NAME_HINT,
    [
      urlSignatures,
      authorizationHeaders,
      bareSchemes,
      cookieHeaders,
      namedValues,
      quotedValues,
      environmentValues,
      formValues,
      bareValues,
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

/** Whether a form field's label, selector or markup marks it as one for a secret. */
export const isSecretField = (description: string): boolean => SECRET_FIELD.test(description);

/** Masking anything shorter would shred ordinary words. */
const SHORTEST_SECRET = 4;

function spellingsOf(secrets: readonly string[]): string[] {
  const spellings = secrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => {
      const bytes = Buffer.from(secret);
      const base64 = bytes.toString('base64').replace(/={1,2}$/, '');
      // The command that re-runs a test has its title as a pattern.
      const pattern = secret.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
      return [secret, encodeURIComponent(bytes.toString()), JSON.stringify(secret).slice(1, -1), base64, pattern];
    });
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

const knownSpellings = new WeakMap<readonly string[], string[]>();

const maskKnown = (text: string, secret: string): string =>
  text.includes(secret)
    ? text
        .split(MASK)
        .map((part) => part.replaceAll(secret, MASK))
        .join(MASK)
    : text;

/** A mask can complete a shape that an earlier rule looks for, so the rules repeat until nothing changes. */
const MOST_PASSES = 6;

/** Masks credentials by their shape and their surroundings, and each of `secrets` wherever it stands. */
export function redact(text: string, secrets: readonly string[] = []): string {
  if (secrets.length > 0 && !knownSpellings.has(secrets)) knownSpellings.set(secrets, spellingsOf(secrets));
  const known = knownSpellings.get(secrets) ?? secrets;
  let current = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = applyRules(known.reduce(maskKnown, current));
    if (next === current) break;
    current = next;
  }
  return current;
}
