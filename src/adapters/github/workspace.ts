import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_SOURCE_BYTES } from '../../domain/repository.ts';

/**
 * A file of the job's workspace, whatever is checked out there. Reading the disk instead of asking git also works in a
 * container without git, and never makes a sparse checkout fetch.
 */
export function readFromWorkspace(workspace: string, path: string): Buffer | undefined {
  const file = join(workspace, path);
  try {
    const stats = lstatSync(file);
    // CRLF can double a file's size.
    return stats.isFile() && stats.size <= 2 * MAX_SOURCE_BYTES ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** `actions/checkout` leaves a detached head, or with `ref:` a local branch. */
export function checkedOutCommit(workspace: string): string | undefined {
  const read = (name: string) => readFromWorkspace(workspace, join('.git', name))?.toString() ?? '';
  const commitIn = (text = '') => /^[0-9a-f]{40}/.exec(text)?.[0];
  const head = read('HEAD');
  const branch = /^ref: (refs\/\S+)/.exec(head)?.[1];
  if (!branch) return commitIn(head);
  const packed = () =>
    read('packed-refs')
      .split('\n')
      .find((line) => line.endsWith(` ${branch}`));
  return commitIn(read(branch) || packed());
}
