// What was typed into a field for a secret: in a page's snapshot, its markup, a test's code or a call log.
import { SECRET_FIELD } from './names.ts';
import { LITERAL, mask, maskLiteral, rule } from './rule.ts';

// A field with a placeholder has its value in a child: `- text: value`.
export const ariaValues = rule(
  /(\b(?:textbox|spinbutton) "((?:[^"\\\n]|\\.){1,200})"(?: \[[^\]\n]{1,40}\]){0,8}'?:(?:\s{1,200}- \/placeholder: ([^\n]{0,200})\r?\n\s{1,200}- text:)? )([^\n`]+)/g,
  (whole, field, label, placeholder, value) =>
    SECRET_FIELD.test(`${label} ${placeholder ?? ''}`) && !value.startsWith('- /') ? field + mask(value) : whole,
);

// Without a `<label>`, the field has no name and its caption is the line before it.
export const unnamedAriaValues = rule(
  /(- (?:text|generic|paragraph)(?: \[[^\]\n]{1,40}\]){0,8}: ([^\n]{1,60})\n\s{0,200}- textbox(?: \[[^\]\n]{1,40}\]){0,8}: )([^\n]+)/g,
  (whole, field, caption, value) => (SECRET_FIELD.test(caption) ? field + mask(value) : whole),
);

export const multipartValues = rule(
  /(form-data; name="([^"\n]{1,100})"\r?\n\r?\n)([^\r\n]+)/g,
  (whole, part, name, value) => (SECRET_FIELD.test(name) ? part + mask(value) : whole),
);

export const markupValues = rule(/<(?:input|meta|add(?= )|property(?= ))\b[^<>]*/gi, (tag) => {
  const VALUE = /((?:value_?|content)=)(\\?"[^"]*"|'[^']*')/g;
  return SECRET_FIELD.test(tag.replace(VALUE, ''))
    ? tag.replace(VALUE, (_, name, text) => name + maskLiteral(text))
    : tag;
});

export const typedInCode = rule(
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

export const loginCalls = rule(
  new RegExp(
    String.raw`(\b(?:log|sign)[iI]n\w{0,20}\((?:page, )?(?:'[^'\n]{1,100}'|"[^"\n]{1,100}"|(?!page,)[\w.]{1,60}), )(${LITERAL})`,
    'g',
  ),
  (_, call, literal) => call + maskLiteral(literal),
);

export const typedInSteps = rule(
  /\b((?:Fill|Type|Press sequentially) )("[^\n]{0,200}?")( (?:getBy|locator)[^\n]{0,200})/g,
  (whole, step, literal, field) => (SECRET_FIELD.test(field) ? step + maskLiteral(literal) + field : whole),
);

const CALL_LOG = new RegExp(
  String.raw`(?:waiting for (?=locator|getBy|selector|frameLocator)|Locator: |(resolved to <))([^\n]{0,400})|` +
    String.raw`((?<!\.)\b(?:fill|type)\(|elementHandle\.(?:fill|type)\(|unexpected value |(?:Expected|Received)(?: string)?: )(${LITERAL})`,
  'g',
);

/** A call log names the field on one line and its value on a later one. */
export function typedInCallLogs(text: string): string {
  const comparesValues = text.includes('toHaveValue');
  let inSecretField = false;
  return text.replace(CALL_LOG, (whole, resolved?: string, field?: string, call?: string, literal?: string) => {
    if (field !== undefined) inSecretField = SECRET_FIELD.test(field) || (resolved !== undefined && inSecretField);
    if (!call || !literal || !inSecretField) return whole;
    return call.endsWith('(') || comparesValues ? call + maskLiteral(literal) : whole;
  });
}
