import { promisify } from 'node:util';
import { gunzipSync, gzip as gzipInPool } from 'node:zlib';

// Between chunks zlib waits for the main thread, which may be busy.
const CHUNK_BYTES = 4 * 1024 * 1024;

export const gzip = (text: string): Promise<Uint8Array> => promisify(gzipInPool)(text, { chunkSize: CHUNK_BYTES });

/** Undefined when the bytes are damaged, or unpack to more than `mostBytes`. */
export function gunzip(bytes: Uint8Array, mostBytes: number): string | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: mostBytes, chunkSize: CHUNK_BYTES }).toString();
  } catch {
    return undefined;
  }
}
