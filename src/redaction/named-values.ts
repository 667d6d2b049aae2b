// A value that the name beside it marks as a secret: in code, JSON, YAML, XML, a form or the environment.
import { DOUBTFUL_NAME, SECRET_FIELD, SECRET_NAME } from './names.ts';
import { LITERAL, MASK, mask, maskLiteral, type Rule, rule } from './rule.ts';
import { isAboutTheField, isCode, isOrdinary, isRecordId, looksGenerated, looksRandom } from './values.ts';

type IsKept = typeof isOrdinary;

/** A rule matches a name's end. This has the rest of it, and the start of a short line. */
const textBefore = (text: string, offset: string) => text.slice(Math.max(0, Number(offset) - 60), Number(offset));

// Playwright's cookies, storage state and HAR headers are lists of { name, value }.
export const namedValues = rule(
  new RegExp(
    String.raw`(\bname["']?: ?["']([^"'\n]{1,100})["'],\s{0,40}["']?value["']?: ?)(${LITERAL})(?=(,\s{0,40}["']?(?:domain|url|path)\b)?)`,
    'g',
  ),
  (whole, start, name, literal, cookieField) =>
    cookieField || SECRET_FIELD.test(name) || /cookie|auth|sess/i.test(name) ? start + maskLiteral(literal) : whole,
);

const quotedValues = (isKept: IsKept) =>
  rule(
    new RegExp(String.raw`((?:${SECRET_NAME})(?:\\?["']\]?)? {0,4}(?:[:=]|=>|\?\?|\|\|) {0,4})(${LITERAL})`, 'gi'),
    (whole, name, literal, offset, text) => {
      // In `'Wrong password: ' + reason` the quote closes a string, and in `a ? 'password' : 'text'` there is no key.
      const closesAString = /^["'](?:[\s,;)\]}]|$)/.test(literal) || /["'] :/.test(name);
      const isParserError = text.endsWith('nexpected ', Number(offset));
      const keep = (value: string) => isAboutTheField(value) || isKept(textBefore(text, offset) + name, value);
      return closesAString || isParserError ? whole : name + maskLiteral(literal, keep);
    },
  );

// The shell ends a value only at a space, where a URL or a form also ends it at `&`.
const environmentValues = (isKept: IsKept) =>
  rule(
    /((?:PASS(?:WORD|WD|PHRASE)?(?<!BYPASS)|_PWD|SECRET|TOKEN|_KEY|_KEY_BASE|APIKEY|CREDENTIALS|_AUTH|_DSN|_PAT|COOKIE)=)([^\s"'`\\]+)/g,
    (whole, name, value, offset, text) => (isKept(textBefore(text, offset) + name, value) ? whole : name + mask(value)),
  );

const formValues = (isKept: IsKept) =>
  rule(
    new RegExp(
      String.raw`((?:${SECRET_NAME})(?:\]|%5D)?=|--(?:password|token|api-key) (?!-))([^\s&;"'\x60\\<>=][^\s&;"'\x60\\<>]*)`,
      'gi',
    ),
    (whole, name, value, offset, text) => {
      const end = /[,)]{0,3}$/.exec(value.slice(-3))?.[0] ?? '';
      const bare = value.slice(0, value.length - end.length);
      return /^[{[]|^[\w$.]+\(/.test(bare) || isKept(textBefore(text, offset) + name, bare)
        ? whole
        : name + mask(bare) + end;
    },
  );

// `name: value` is YAML or a header, but also code and prose: "Invalid token: expired", `token: user.token`.
const bareValues = (isKept: IsKept) =>
  rule(
    new RegExp(
      String.raw`((?:${SECRET_NAME})(?:\\?")?(?:: {0,4}| = ))([^\s"'\x60\\,;}]+)(?=([ \t]{0,8}(?:[\r\n]|$))|)`,
      'gi',
    ),
    (whole, name, value, lineEnd, offset, text) => {
      if (isCode(value) || /\.[a-z]{1,4}:\d|^\d{1,3}$/.test(value.slice(0, 200))) return whole;
      const before = textBefore(text, offset);
      if (isKept(before + name, value)) return whole;
      const ownsItsLine = lineEnd !== undefined && name.includes(':') && /(?:^|\n)[\s+-]*[\w.-]*$/.test(before);
      const isJsonNumber = name.includes('"') && /^\d+$/.test(value);
      if (isJsonNumber) return `${name}"${MASK}"`;
      return ownsItsLine || (looksRandom(value) && name.endsWith(' ')) ? name + mask(value) : whole;
    },
  );

/** `isKept` spares a value although its name is a secret's. */
export const valuesBesideSecretNames = (isKept: IsKept): Rule[] =>
  [quotedValues, environmentValues, formValues, bareValues].map((make) => make(isKept));

export const generatedValues = rule(
  new RegExp(
    String.raw`(${DOUBTFUL_NAME}(?:\\?["']\]?)?(?:: string)? {0,4}(?::=|[:=]|=>|\?\?|\|\|) {0,4}(\\?["'\x60])?)([\w+/.~:-]{10,}={0,2})(?=(\()?)`,
    'gi',
  ),
  (whole, name, quote, value, call, offset, text) => {
    const isReference = (!quote && (call || isCode(value))) || /^\.{0,2}\/\w+\/|:\/\/|\.[a-z]{1,4}:\d/.test(value);
    return !isReference && looksGenerated(value) && !isRecordId(textBefore(text, offset) + name, value)
      ? name + MASK
      : whole;
  },
);

const SECRET_ELEMENT = new RegExp(`(?:${SECRET_NAME})$`, 'i');
const DOUBTFUL_ELEMENT = new RegExp(`${DOUBTFUL_NAME}$`, 'i');

export const elementValues = rule(
  /(<([\w:.-]{1,60})(?: [^<>]{0,300})?>\s{0,40}(?:<!\[CDATA\[)?)([^<>\s{][^<>\n]{0,4096}?)(?=(?:\]\]>)?\s{0,40}<\/\2>)/g,
  (whole, start, name, value) => {
    const isSecret = SECRET_ELEMENT.test(name)
      ? !isAboutTheField(value) && !isOrdinary(name, value)
      : DOUBTFUL_ELEMENT.test(name) && looksGenerated(value);
    return isSecret ? start + mask(value) : whole;
  },
);
