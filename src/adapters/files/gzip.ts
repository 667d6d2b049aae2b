import { promisify } from 'node:util';
import { gunzipSync, gzip as gzipInPool } from 'node:zlib';

export const gzip = (text: string): Promise<Uint8Array> => promisify(gzipInPool)(text);

/** Undefined when the bytes are damaged, or unpack to more than `mostBytes`. */
export function gunzip(bytes: Uint8Array, mostBytes: number): string | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: mostBytes }).toString();
  } catch {
    return undefined;
  }
}
