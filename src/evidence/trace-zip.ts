import { inflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';

const MOST_UNPACKED_BYTES = 96 * 1024 * 1024;
const STORED = 0;

/** The bytes of the wanted files, by name. Throws when they are damaged, or unpack to more than the limit. */
export type Unpack = (wanted: (name: string, size: number) => boolean) => Promise<Map<string, Buffer>>;

/** Reads only the directory, since most of a trace is screenshots. Throws when the bytes are no zip. */
export async function openTraceZip(zipped: Uint8Array): Promise<Unpack> {
  const bytes = Buffer.from(zipped.buffer, zipped.byteOffset, zipped.length);
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  const entries = new Map<string, yauzl.Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileNameRaw.toString(), entry);

  async function bytesOf(entry: yauzl.Entry): Promise<Buffer> {
    if (!entry.canDecodeFileData()) throw new RangeError('The trace is encrypted, or not packed by deflate.');
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
    const isPlain = entry.compressionMethod === STORED || packed.length === 0;
    // A crafted zip understates its sizes.
    return isPlain ? packed : inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 });
  }

  return async (wanted) => {
    const chosen = [...entries].filter(([name, entry]) => wanted(name, entry.uncompressedSize));
    if (chosen.reduce((sum, [, entry]) => sum + entry.uncompressedSize, 0) > MOST_UNPACKED_BYTES)
      throw new RangeError('The trace is too large to read.');
    const files = new Map<string, Buffer>();
    for (const [name, entry] of chosen) files.set(name, await bytesOf(entry));
    return files;
  };
}
