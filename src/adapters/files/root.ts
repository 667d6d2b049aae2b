import { constants } from 'node:fs';
import { type FileHandle, open, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { UserError } from '../../domain/user-error.ts';

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** The real path of the folder that the MCP server is confined to. */
export async function openRoot(folder: string): Promise<string> {
  const refuse = (why: string) =>
    new UserError(`--root "${folder}" ${why}.`, 'Name the folder that holds your test reports, such as the checkout.');
  const root = await realpath(folder).catch((error) => {
    throw refuse(codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be opened (${codeOf(error)})`);
  });
  if (!(await stat(root)).isDirectory()) throw refuse('is not a folder');
  return root;
}

export function isInside(root: string, path: string): boolean {
  const inside = relative(root, path);
  return inside.split(sep)[0] !== '..' && !isAbsolute(inside);
}

/** Does not follow a link or wait on a pipe, though one took the file's place a moment ago. */
export const openDirectly = (path: string): Promise<FileHandle> =>
  open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
