import type { Hunk } from '../domain/change.ts';

const LFS_ID = /^oid sha256:[0-9a-f]{64}$/;

export const isLockFile = (path: string): boolean =>
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/.test(path);

/** Undone by taking the base's file: a move, a binary or very large file, a lock file, a file in Git LFS. */
export const isWholeFile = ({ file, added, removed }: Hunk): boolean =>
  added.length + removed.length === 0 || isLockFile(file) || [...added, ...removed].some((line) => LFS_ID.test(line));

/** A suspect may be a part of a hunk of the diff. */
export const overlap = (a: Hunk, b: Hunk): boolean =>
  a.file === b.file &&
  (isWholeFile(a) || isWholeFile(b)
    ? isWholeFile(a) && isWholeFile(b)
    : a.start <= b.start + b.added.length && b.start <= a.start + a.added.length);
