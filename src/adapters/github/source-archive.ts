import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { MAX_SOURCE_BYTES } from '../../domain/repository.ts';
import { type Client, download } from './client.ts';

const MAX_UNPACKED_BYTES = 1024 ** 3;
const MAX_ENTRIES = 500_000;

export type SourceArchive = Readonly<{
  paths: readonly string[];
  /** False when reading stopped at a limit. */
  complete: boolean;
  read(path: string): Buffer | undefined;
}>;

/**
 * Every file of a commit for one API call. Sources go end to end into `spoolFile`: memory stays flat, and no name from
 * the archive, which a fork controls, is ever used as a path.
 */
export function downloadSourceArchive(client: Client, ref: string, spoolFile: string): Promise<SourceArchive> {
  return download(client, 'GET /repos/{owner}/{repo}/tarball/{ref}', { ref }, (body) => spool(body, spoolFile));
}

async function spool(body: Readable, spoolFile: string): Promise<SourceArchive> {
  const spans = new Map<string, { position: number; size: number }>();
  const paths: string[] = [];
  const entries = extract();
  // Its errors also end the loop below, which reports them.
  pipeline(body, createGunzip(), entries).catch(() => {});
  const file = openSync(spoolFile, 'w');
  let complete = true;
  let unpacked = 0;
  let position = 0;
  try {
    for await (const entry of entries) {
      const { name, type, size = 0 } = entry.header;
      unpacked += size;
      if (unpacked > MAX_UNPACKED_BYTES || paths.length >= MAX_ENTRIES) {
        complete = false;
        break;
      }
      // GitHub puts everything into one folder named after the commit.
      const path = name.slice(name.indexOf('/') + 1);
      if (type === 'file') paths.push(path);
      if (type !== 'file' || size > MAX_SOURCE_BYTES) {
        entry.resume();
        continue;
      }
      spans.set(path, { position, size });
      position += writeSync(file, await buffer(entry));
    }
  } finally {
    closeSync(file);
  }

  function read(path: string): Buffer | undefined {
    const span = spans.get(path);
    if (!span) return undefined;
    const bytes = Buffer.alloc(span.size);
    const spooled = openSync(spoolFile, 'r');
    readSync(spooled, bytes, 0, span.size, span.position);
    closeSync(spooled);
    return bytes;
  }
  return { paths, complete, read };
}
