import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HISTORY_LIMITS, RECORD_PREFIX } from '../../history/history.ts';
import { gunzip } from './gzip.ts';

const EXTENSION = '.json.gz';
const MOST_LISTINGS = 20;

/** `text` is undefined for a file that does not unpack. */
export type RecordFile = Readonly<{ path: string; text: string | undefined }>;

const unlessMissing = (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : Promise.reject(error));

/** The records in a folder, which need not exist. */
export async function readRecords(folder: string): Promise<RecordFile[]> {
  const found = new Map<string, RecordFile>();
  for (let listing = 0, complete = false; !complete && listing < MOST_LISTINGS; listing++) {
    complete = true;
    for (const name of ((await readdir(folder).catch(unlessMissing)) ?? []).sort()) {
      const path = join(folder, name);
      if (!name.startsWith(RECORD_PREFIX) || !name.endsWith(EXTENSION) || found.has(path)) continue;
      const bytes = await readFile(path).catch(unlessMissing);
      // Another run has replaced it meanwhile, and the next listing has its successor.
      if (!bytes) complete = false;
      else found.set(path, { path, text: gunzip(bytes, HISTORY_LIMITS.unpackedBytes) });
    }
  }
  return [...found.values()];
}

/**
 * Adds a record under a new name, and only then removes those that it includes. So there is no lock to go stale: runs
 * that overlap each leave a record, and the next one joins them.
 */
export async function replaceRecords(folder: string, included: readonly string[], bytes: Uint8Array): Promise<void> {
  await mkdir(folder, { recursive: true });
  const path = join(folder, `${RECORD_PREFIX}-${randomUUID()}${EXTENSION}`);
  const partial = `${path}.partial`;
  try {
    await writeFile(partial, bytes, { flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  await Promise.all(included.map((old) => rm(old, { force: true })));
}
