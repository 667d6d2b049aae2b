// Git LFS. Its own filter would download every file again, and write to the checkout's store.
import { chmodSync, constants, copyFileSync, existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Setting } from './fetching.ts';

const LARGEST_POINTER = 1_024;
const POINTER = /^version \S+\/spec\/v1\r?\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\r?\n/;

/** Git then leaves the pointers as they are. */
export const WITHOUT_LFS: readonly Setting[] = [
  ...['smudge', 'clean', 'process'].map((step): Setting => [`filter.lfs.${step}`, '']),
  ['filter.lfs.required', 'false'],
];

/** The id of the content, if the file is a pointer. */
export function pointerAt(path: string): string | undefined {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= LARGEST_POINTER ? POINTER.exec(readFileSync(path, 'latin1'))?.[1] : undefined;
}

/** Replaces a pointer by its content, from the first of these `lfs` folders that has it. False when none does. */
export function fillPointer(path: string, stores: readonly string[]): boolean {
  const id = pointerAt(path);
  if (!id) return true;
  const content = stores.map((store) => join(store, 'objects', id.slice(0, 2), id.slice(2, 4), id)).find(existsSync);
  if (!content) return false;
  const { mode } = statSync(path);
  copyFileSync(content, path, constants.COPYFILE_FICLONE);
  chmodSync(path, mode);
  return true;
}
