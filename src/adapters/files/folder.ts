import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { open, readdir } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { LIMITS } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { type Message, say } from '../../messages/message.ts';
import { isForeignFolder } from './candidates.ts';
import type { Entry, Tree } from './tree.ts';

const CHUNK_BYTES = 64 * 1024;

export const diskEntry = (path: string, size: number): Entry => ({
  size,
  diskPath: path,
  // Read in one go, the buffer is still young once decoded, and is freed before the text is parsed.
  bytes: async () => readFileSync(path),
  async *chunks() {
    const handle = await open(path);
    try {
      for (;;) {
        const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(CHUNK_BYTES));
        if (bytesRead === 0) return;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await handle.close();
    }
  },
});

export const folderTree = (root: string, name: string): Tree => ({
  list: () => listFiles(root, name),
  // Synchronous: an attachment is sought at dozens of paths, and a round trip to the thread pool costs more than each.
  async entry(path) {
    const given = join(root, path);
    if (!existsSync(given)) return undefined;
    // Compared after links are followed: a link in an unpacked artifact can point anywhere.
    const real = realpathSync.native(given);
    const inside = relative(realpathSync.native(root), real);
    if (inside.split(sep)[0] === '..' || isAbsolute(inside)) return undefined;
    const stats = statSync(real);
    return stats.isFile() ? diskEntry(real, stats.size) : undefined;
  },
});

async function listFiles(root: string, name: string): Promise<string[]> {
  const files: string[] = [];
  const refuse = (problem: Message) => new UserError(problem, say.reports.passReportsFolder);
  let seen = 0;

  async function visit(prefix: string, depth: number): Promise<void> {
    if (depth > LIMITS.folderDepth) throw refuse(say.reports.foldersTooDeep(name, LIMITS.folderDepth));
    for (const child of await readdir(join(root, prefix), { withFileTypes: true })) {
      if (++seen > LIMITS.entries) throw refuse(say.reports.folderTooFull(name, LIMITS.entries));
      if (!child.isDirectory()) files.push(prefix + child.name);
      else if (!isForeignFolder(child.name)) await visit(`${prefix}${child.name}/`, depth + 1);
    }
  }

  await visit('', 0);
  return files;
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
