import { MASK } from '../redaction/redact.ts';

/** A password such as `admin` is also a route and a role, and masking those would erase the evidence. */
const isOrdinary = (value: string) => value.length < 6 || /^[a-z]{1,11}$/i.test(value);

const TYPED_HERE =
  /(?:\b(?:Fill|Type|Press sequentially) "|\b(?:fill|type|pressSequentially)\((?:[^()\n]{1,100}, )?["'`]|value=")$/;
const TEXTBOX_VALUE = /\b(?:textbox|spinbutton)\b[^\n]*(?:\n[^\n]*\/placeholder:[^\n]*\n *- text)?: "?$/;
const LOOK_BEHIND = 300;

function maskAsValue(text: string, value: string): string {
  return text.replaceAll(value, (_, at: number) => {
    if (!/^["'`\r\n]?$/.test(text.charAt(at + value.length))) return value;
    const before = text.slice(Math.max(0, at - LOOK_BEHIND), at);
    return TYPED_HERE.test(before) || TEXTBOX_VALUE.test(before) ? MASK : value;
  });
}

const spellingsOf = (value: string) => [
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(Buffer.from(value).toString()),
];

/** Masks what tests typed into password fields: an ordinary word where it is a field's value, the rest anywhere. */
export function typedSecretsMask(typed: Iterable<string>): (text: string) => string {
  const values = [...new Set([...typed].flatMap(spellingsOf))]
    .filter((value) => value && !MASK.includes(value))
    .sort((a, b) => b.length - a.length);
  return (text) =>
    values.reduce((masked, value) => {
      if (!masked.includes(value)) return masked;
      return isOrdinary(value) ? maskAsValue(masked, value) : masked.replaceAll(value, MASK);
    }, text);
}
