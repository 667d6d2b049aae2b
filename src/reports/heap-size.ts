// Estimates of what reading a report puts on the heap, in bytes, for `ReportFile.checkRoom`.
import { isAscii } from 'node:buffer';

/** A parsed object or array, without its texts. */
const BYTES_PER_OBJECT = 64;
export const BYTES_PER_TEST = 1024;

/** Of a text, before it is decoded or after. One letter past Latin-1 doubles it. */
export function textSize(text: Uint8Array | string): number {
  const isWide =
    typeof text === 'string' ? /[^\0-\xff]/.test(text) : !isAscii(text) && text.some((byte) => byte > 0xc3);
  return isWide ? 2 * text.length : text.length;
}

export function parsedSize(json: string): number {
  let objects = 0;
  for (const opening of '{[')
    for (let at = json.indexOf(opening); at >= 0; at = json.indexOf(opening, at + 1)) objects++;
  return textSize(json) + BYTES_PER_OBJECT * objects;
}
