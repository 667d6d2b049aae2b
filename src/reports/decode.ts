import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** `doubt` names the warning to give when the bytes did not settle the encoding. */
export type Decoded = Readonly<{ text: string; doubt?: 'invalidUtf8' | 'readAsWindows1252' }>;

/** Text as editors and shells save it: UTF-8, 16 or 32, with or without a byte-order mark, or Windows-1252. */
export const decodeText = (bytes: Uint8Array): string => decode(bytes).text;

export function decode(bytes: Uint8Array): Decoded {
  const [encoding, doubt] = encodingOf(bytes);
  return { text: iconv.decode(bytes, encoding), doubt };
}

/** The library finds the byte order itself. Detectors such as chardet take UTF-16 without a mark for Latin-1. */
function encodingOf(bytes: Uint8Array): [encoding: string, doubt?: Decoded['doubt']] {
  // A file begins with a mark or an ASCII character, whose zeros tell the width.
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (/^(0000....|....0000)$/.test(start)) return ['utf-32'];
  if (/^(00|..00|fffe|feff)/.test(start)) return ['utf-16'];
  if (isUtf8(bytes)) return ['utf-8'];
  // Another encoding hardly ever forms a valid UTF-8 sequence, so one such sequence means damaged UTF-8.
  const isDamaged = /[\x80-\ufffc]/.test(iconv.decode(bytes, 'utf-8', { stripBOM: false }));
  return isDamaged ? ['utf-8', 'invalidUtf8'] : ['windows-1252', 'readAsWindows1252'];
}
