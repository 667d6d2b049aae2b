import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_SOURCE_BYTES } from '../../triage/ports.ts';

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

/** Only for a detached head, which is how `actions/checkout` leaves a commit. */
export const checkedOutCommit = (workspace: string): string | undefined =>
  /^[0-9a-f]{40}/.exec(readFromWorkspace(workspace, '.git/HEAD')?.toString() ?? '')?.[0];
