// What a value looks like: a credential, or something that a reader needs.

/** Under a key named `password`, apps also keep the field's label, its selector and its validation message. */
export const isAboutTheField = (value: string): boolean =>
  /^(?:Password|Token|API key):?$|^[#.][a-z_-]*(?:password|token)[a-z_-]*$|^\w*\[[\w-]+=.*\]$/.test(value) ||
  (value.includes(' ') && /\b(?:password|token|required|must|invalid|expired|missing|too short|blank)\b/i.test(value));

export const isCode = (value: string): boolean =>
  /^(?:[{[(<!]|[a-z_$][\w$]*(?:\??\.[a-z_$][a-z_$]*)*[([<]|[a-z_$]+(?:\??\.[a-z_$][\w$]{0,30})+!?$)/i.test(value) ||
  /^(?:string|number|boolean|any|unknown|str|String|await|new|\w*[a-z_](?:Token|Password|Secret|Key))$/.test(value);

export const looksRandom = (value: string): boolean => value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const HEX = /(?=\d{0,15}[a-f])[\da-f]{16}/i;
const WORD_OR_NUMBER = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Generated, not written: `shippingAddress2` falls into three long pieces, and `q7Xk9Lm2Pw` into many short ones. */
export function looksGenerated(value: string): boolean {
  const start = value.slice(0, 200);
  if (/\s/.test(start)) return false;
  const runs = start.match(/[A-Za-z\d]{10,}/g) ?? [];
  return (
    UUID.test(start) || HEX.test(start) || runs.some((run) => run.length < 3 * (run.match(WORD_OR_NUMBER)?.length ?? 0))
  );
}

const STATE = /^(?:required|optional|missing|invalid|expired|enabled|disabled|yes|no|on|off)$/i;
const QUANTITY_NAME = /(?:^|[^a-z])(?:max|min|num|total|per)[a-z_-]*token$/i;
const CREDENTIAL_TOKEN = /(?:--|access|auth|api|refresh|id|[cx]srf|session|bearer|secret)[_-]?token$/i;
const WORD_OR_SYMBOL = /^(?:[A-Z]?[a-z]{1,7}|[a-z]{0,2}[A-Z]{2,6}|\d{1,4}|[^\w\s]{1,3})$/;
const LOOKUP_KEY = /(?:sort|cache|primary|foreign|partition|storage|idempotency)[_-]?key$/i;

const lastName = (upToValue: string) => /(?<![\w-])([\w-]+)[^\w-]*$/.exec(upToValue)?.[1] ?? '';

/** A UUID under a plain `key`, or under one for looking things up, names a record. */
export function isRecordId(upToValue: string, value: string): boolean {
  const name = lastName(upToValue);
  return (name === 'key' || LOOKUP_KEY.test(name)) && UUID.test(value);
}

/**
 * Whether a value is harmless although its name is a secret's. A token is also a currency, a word for a parser and a
 * unit of length. `upToValue` is the text before the value, such as `{ "token": `.
 */
export function isOrdinary(upToValue: string, value: string): boolean {
  const name = lastName(upToValue);
  if (STATE.test(value)) return true;
  if (QUANTITY_NAME.test(name)) return /^\d+$/.test(value);
  if (LOOKUP_KEY.test(name)) return !looksGenerated(value);
  // In capitals it is an environment variable, where a token is a credential.
  return /[tT]oken$/.test(name) && !CREDENTIAL_TOKEN.test(name) && WORD_OR_SYMBOL.test(value);
}
