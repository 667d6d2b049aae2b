import { randomUUID } from 'node:crypto';
import { close, open, read, unlink, writeFile } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { crc32, createInflateRaw } from 'node:zlib';
import yauzl from 'yauzl';
import { LIMITS } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { type Message, say, word } from '../../messages/message.ts';
import type { Entry, Tree } from './tree.ts';

const CHUNK_BYTES = 256 * 1024;
const DEFLATED = 8;

class DamagedEntry extends Error {
  readonly damage: Message;

  constructor(damage: Message) {
    super(word(damage, 'en'));
    this.damage = damage;
  }
}

/** What an error from opening a zip or reading an entry says of it. */
export function damageOf(error: Error): Message {
  if (error instanceof DamagedEntry) return error.damage;
  const lacksDirectory = /^end of central directory/i.test(error.message);
  return lacksDirectory ? say.reports.zipDirectoryMissing : say.common.verbatim(error.message);
}

// Attachments are read at any later time, so a zip stays open for as long as something can still reach it.
const openZips = new FinalizationRegistry<number>((descriptor) => close(descriptor, () => {}));

/** Reads only the zip's directory. `spend` is told what each entry unpacks to, and throws to refuse the zip. */
export async function openZip(file: Entry, name: string, spend: (bytes: number) => void): Promise<Tree> {
  const descriptor = file.diskPath ? await promisify(open)(file.diskPath, 'r') : await spool(file);
  try {
    // With decodeStrings on, one entry named `../x` would fail the whole zip.
    const zip = await yauzl.fromFdPromise(descriptor, { autoClose: false, decodeStrings: false });
    if (zip.entryCount > LIMITS.entries) {
      throw new UserError(say.reports.zipTooFull(name, zip.entryCount, LIMITS.entries), say.reports.uploadLess);
    }
    const records = new Map<string, yauzl.Entry>();
    for await (const record of zip.eachEntry()) {
      spend(record.uncompressedSize);
      const path = pathOf(record);
      if (path) records.set(path, record);
    }
    openZips.register(zip, descriptor);
    return {
      list: async () => [...records.keys()],
      async entry(path) {
        const record = records.get(path);
        return record && zipEntry(zip, descriptor, record);
      },
    };
  } catch (error) {
    await promisify(close)(descriptor);
    throw error;
  }
}

/** Undefined for a folder, a link, or a name that climbs out. Windows tools write backslashes. */
function pathOf(record: yauzl.Entry): string | undefined {
  const path = posix.normalize(record.fileNameRaw.toString().replaceAll('\\', '/')).replace(/^\/+/, '');
  const isLink = record.externalFileAttributes >>> 28 === 0o12;
  return isLink || path.endsWith('/') || path.startsWith('../') ? undefined : path;
}

/** A compressed entry has no random access, so a zip in a zip goes to a nameless temporary file, not to memory. */
async function spool(file: Entry): Promise<number> {
  const path = join(tmpdir(), `faultline-${randomUUID()}`);
  const descriptor = await promisify(open)(path, 'wx+', 0o600);
  try {
    await promisify(unlink)(path);
    for await (const chunk of file.chunks()) await promisify(writeFile)(descriptor, chunk);
    return descriptor;
  } catch (error) {
    await promisify(close)(descriptor);
    throw error;
  }
}

function zipEntry(zip: yauzl.ZipFile, descriptor: number, record: yauzl.Entry): Entry {
  // yauzl's own streams are not used because a reader that stops early, as sniffing does, leaves them hanging.
  async function* packed(): AsyncGenerator<Uint8Array> {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(record, { minimal: true });
    for (let done = 0; done < record.compressedSize; ) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, record.compressedSize - done));
      const { bytesRead } = await promisify(read)(descriptor, buffer, 0, buffer.length, fileDataStart + done);
      if (bytesRead === 0) return;
      done += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    if (!record.canDecodeFileData()) throw new DamagedEntry(say.reports.zipUnsupported);
    const unpacked: AsyncIterable<Uint8Array> =
      record.compressionMethod === DEFLATED && record.compressedSize > 0
        ? pipeline(
            Readable.from(packed(), { objectMode: false }),
            createInflateRaw({ chunkSize: CHUNK_BYTES }),
            () => {},
          )
        : packed();
    let size = 0;
    let checksum = 0;
    for await (const chunk of unpacked) {
      size += chunk.length;
      // The limits were checked against the stated size, which a crafted zip understates.
      if (size > record.uncompressedSize) throw new DamagedEntry(say.reports.zipSizeWrong);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (size < record.uncompressedSize || checksum !== record.crc32)
      throw new DamagedEntry(say.reports.zipChecksumWrong);
  }

  return { size: record.uncompressedSize, chunks, bytes: () => joined(chunks(), record.uncompressedSize) };
}

async function joined(chunks: AsyncIterable<Uint8Array>, mostBytes: number): Promise<Uint8Array> {
  const bytes = Buffer.allocUnsafe(mostBytes);
  let length = 0;
  for await (const chunk of chunks) {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}
