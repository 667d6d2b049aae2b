import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../domain/report-file.ts';
import { ToolError } from '../../domain/tool-error.ts';
import { codeOf, isInside, openDirectly } from './root.ts';

const FOLDERS = ['.faultline', 'snapshots'];

// Gzipped, which also keeps a snapshot from being taken for a report when its folder is searched.
const fileName = (reportId: string) => `${reportId}.json.gz`;

/** From the root. */
export const snapshotPath = (reportId: string): string => [...FOLDERS, fileName(reportId)].join('/');

const unlessExists = (error: unknown) => (codeOf(error) === 'EEXIST' ? undefined : Promise.reject(error));

/** A level at a time, so that nothing is created behind a link that leaves the root. */
async function folderIn(root: string, { create }: Readonly<{ create: boolean }>): Promise<string> {
  let folder = root;
  for (const name of FOLDERS) {
    if (create) await mkdir(join(folder, name)).catch(unlessExists);
    folder = await realpath(join(folder, name));
    if (isInside(root, folder)) continue;
    throw new ToolError(
      'PATH_OUTSIDE_ROOT',
      `The folder for snapshots, "${FOLDERS.join('/')}", leads out of the server's root.`,
      'Remove the link.',
    );
  }
  return folder;
}

export const damagedSnapshot = (reportId: string, cause: string): ToolError =>
  new ToolError(
    'REPORT_UNAVAILABLE',
    `The snapshot "${snapshotPath(reportId)}" ${cause}.`,
    'Restore it, or delete it and import the report again.',
  );

/** Undefined when there is none. */
export async function readSnapshot(root: string, reportId: string): Promise<Buffer | undefined> {
  try {
    const handle = await openDirectly(join(await folderIn(root, { create: false }), fileName(reportId)));
    try {
      const stats = await handle.stat();
      if (stats.isFile() && stats.size <= LIMITS.reportBytes) return await handle.readFile();
      throw damagedSnapshot(reportId, 'is not a file that Faultline wrote');
    } finally {
      await handle.close();
    }
  } catch (error) {
    if (error instanceof ToolError) throw error;
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw damagedSnapshot(reportId, codeOf(error) === 'ELOOP' ? 'is a link' : `cannot be read (${codeOf(error)})`);
  }
}

/** Unlike a rename, a link never replaces a file. Some file systems have no links. */
const publish = (partial: string, path: string): Promise<void> =>
  link(partial, path)
    .catch(unlessExists)
    .catch(() => (existsSync(path) ? undefined : rename(partial, path)));

/** The snapshot appears whole or not at all. If another import stored one first, that one stays. */
export async function writeSnapshot(root: string, reportId: string, bytes: Uint8Array): Promise<void> {
  try {
    const folder = await folderIn(root, { create: true });
    await writeFile(join(folder, '.gitignore'), '*\n', { flag: 'wx' }).catch(unlessExists);
    const partial = join(folder, `${randomUUID()}.partial`);
    try {
      await writeFile(partial, bytes, { flag: 'wx', mode: 0o600, flush: true });
      await publish(partial, join(folder, fileName(reportId)));
    } finally {
      await rm(partial, { force: true });
    }
  } catch (error) {
    if (error instanceof ToolError) throw error;
    throw new ToolError(
      'STORAGE_FAILED',
      `The snapshot "${snapshotPath(reportId)}" cannot be written (${codeOf(error)}).`,
      'Check that the server may write under its root, and that the disk is not full.',
    );
  }
}
