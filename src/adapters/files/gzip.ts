import { gunzipSync, gzipSync } from 'node:zlib';

export const gzip = (text: string): Uint8Array => gzipSync(text);

/** Undefined when the bytes are damaged, or unpack to more than `mostBytes`. */
export function gunzip(bytes: Uint8Array, mostBytes: number): string | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: mostBytes }).toString();
  } catch {
    return undefined;
  }
}
