export type Decoded = Readonly<{
  text: string;
  /** Set when the bytes did not settle the encoding: what was assumed, to follow the file's name in a sentence. */
  doubt?: string;
}>;

// Bytes 0x80 to 0x9f. Some Node releases decode the "windows-1252" label as Latin-1, which lacks these.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text as editors and shells save it: UTF-8, 16 or 32, with or without a byte-order mark, or Windows-1252. */
export const decodeText = (bytes: Uint8Array): string => decode(bytes).text;

export function decode(bytes: Uint8Array): Decoded {
  const wide = decodeWide(bytes);
  if (wide !== undefined) return { text: wide };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    const text = new TextDecoder().decode(bytes);
    // Another encoding hardly ever forms a valid UTF-8 sequence, so one such sequence means damaged UTF-8.
    if (/[\x80-\ufffc]/.test(text) || bytes[0] === 0xef) {
      return { text, doubt: 'has bytes that are not valid UTF-8; they are shown as \ufffd' };
    }
    return {
      text: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
        .toString('latin1')
        .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80)),
      doubt: 'is not UTF-8 and was read as Windows-1252; save it as UTF-8 if letters look wrong',
    };
  }
}

/** With no byte-order mark, the zeros around a first ASCII character tell the width and the order. */
function decodeWide(bytes: Uint8Array): string | undefined {
  const [a, b, c, d] = bytes;
  if (a === 0 && b === 0 && d) return decodeUtf32(bytes, false);
  if (a && (b === 0 || b === 0xfe) && c === 0 && d === 0) return decodeUtf32(bytes, true);
  if ((a === 0xff && b === 0xfe) || (a && b === 0)) return decodeUtf16(bytes, true);
  if ((a === 0xfe && b === 0xff) || (a === 0 && b)) return decodeUtf16(bytes, false);
  return undefined;
}

function decodeUtf16(bytes: Uint8Array, littleEndian: boolean): string {
  const units = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length - (bytes.length % 2));
  return (littleEndian ? units : Buffer.from(units).swap16()).toString('utf16le').replace(/^\ufeff/, '');
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const units = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let offset = 0; offset + 4 <= bytes.length; offset += 4) {
    const point = view.getUint32(offset, littleEndian);
    if (point <= 0xffff) length = units.writeUInt16LE(point, length);
    else length += units.write(point > 0x10ffff ? '\ufffd' : String.fromCodePoint(point), length, 'utf16le');
  }
  return decodeUtf16(units.subarray(0, length), true);
}
