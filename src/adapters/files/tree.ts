/** One file, on disk or in a zip. */
export type Entry = Readonly<{
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
  bytes(): Promise<Uint8Array>;
  /** Set when the file can be opened directly. */
  diskPath?: string;
}>;

/** A folder or a zip. Paths are relative to it, with forward slashes. */
export type Tree = Readonly<{
  list(): Promise<readonly string[]>;
  /** Undefined for anything but a regular file inside the tree. */
  entry(path: string): Promise<Entry | undefined>;
}>;

export async function headOf(entry: Entry, length: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of entry.chunks()) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= length) break;
  }
  return Buffer.concat(chunks, Math.min(size, length));
}
