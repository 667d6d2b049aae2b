import { posix } from 'node:path';
import { LIMITS, type ReportFile, tooLarge } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';
import { checkHeap } from './heap.ts';
import { type Entry, headOf, type Tree } from './tree.ts';
import { damageOf } from './zip.ts';

export type Identity = Pick<ReportFile, 'name' | 'source' | 'origin'>;

/** `entry` lies at `path` in `tree`, which is all that its attachments can reach. */
export function reportFile(identity: Identity, entry: Entry, tree: Tree, path: string): ReportFile {
  const fail = (error: unknown): never => {
    throw unreadable(identity.name, error);
  };
  return {
    ...identity,
    head: (length) => headOf(entry, length).catch(fail),
    async bytes() {
      if (entry.size > LIMITS.reportBytes) throw tooLarge(identity.name, entry.size);
      return entry.bytes().catch(fail);
    },
    checkRoom: (bytes) => checkHeap(identity.name, bytes),
    beside: (wanted) => readBeside(tree, path, wanted).catch(() => undefined),
  };
}

/** Stands for a file that could not be opened, so that the other shards are still read. */
export const failedFile = (identity: Identity, error: UserError): ReportFile => ({
  ...identity,
  head: () => Promise.reject(error),
  bytes: () => Promise.reject(error),
  beside: async () => undefined,
});

async function readBeside(tree: Tree, reportPath: string, wanted: string): Promise<Uint8Array | undefined> {
  // A report at the root of a checkout lies beside .git/config, which holds the job's token.
  if (wanted.split(/[\\/]/).some((part) => part === '..' || part.toLowerCase() === '.git')) return undefined;
  for (let folder = posix.dirname(reportPath); ; folder = posix.dirname(folder)) {
    const entry = await tree.entry(posix.join(folder, wanted));
    if (entry) return entry.size > LIMITS.attachmentBytes ? undefined : entry.bytes();
    if (folder === posix.dirname(folder)) return undefined;
  }
}

export function unreadable(name: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new UserError(say.reports.doesNotExist(name), say.reports.checkPath);
  if (syscall) return new UserError(say.reports.cannotBeRead(name, String(code)), say.reports.checkPermissions);
  return new UserError(say.reports.damagedZip(name, damageOf(error as Error)), say.reports.transferAgain);
}
