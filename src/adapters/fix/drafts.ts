// Replaces a file whole or not at all. `write-file-atomic` takes a short write, as a full disk gives, for success.
import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type Draft = Readonly<{
  /** Puts it in the file's place, which takes no room on the disk. */
  publish(): void;
  /** Does nothing once it is published. */
  discard(): void;
}>;

function keepOwner(path: string, draft: string): void {
  const old = statSync(path, { throwIfNoEntry: false });
  try {
    if (old) chownSync(draft, old.uid, old.gid);
  } catch {
    // Only root may give a file away.
  }
}

/** Writes all of a file's next content beside it, or throws and leaves nothing. */
export function draftOf(path: string, content: string | Buffer, mode: number): Draft {
  const draft = join(dirname(path), `.faultline-${randomUUID()}`);
  const discard = () => rmSync(draft, { force: true });
  try {
    writeFileSync(draft, content, { flag: 'wx', flush: true, mode });
    keepOwner(path, draft);
    chmodSync(draft, mode);
  } catch (error) {
    discard();
    throw error;
  }
  return { publish: () => renameSync(draft, path), discard };
}

export function writeWhole(path: string, content: string | Buffer, mode: number): void {
  const draft = draftOf(path, content, mode);
  try {
    draft.publish();
  } finally {
    draft.discard();
  }
}
