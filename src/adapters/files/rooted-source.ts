import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep, win32 } from 'node:path';
import { LIMITS, megabytes, type ReportFile, tooLarge } from '../../domain/report-file.ts';
import { ToolError } from '../../domain/tool-error.ts';
import { UserError } from '../../domain/user-error.ts';
import { candidatesAmong } from './candidates.ts';
import { findReports } from './find-reports.ts';
import { folderTree } from './folder.ts';
import { unreadable } from './report-files.ts';
import { codeOf, isInside, openDirectly } from './root.ts';

/** Of a zip, or of all the files in a folder that may be reports. docs/mcp.md states it. */
const MOST_BYTES = 2048 * 1024 * 1024;

/** A report file, zip or folder under the root. `path` is relative to the root, with links followed. */
export type Source = Readonly<{ path: string; sha256: string; bytes: number; files(): Promise<ReportFile[]> }>;

type File = Readonly<{ name: string; real: string; size: number; stamp: string }>;
type Survey = Readonly<{ path: string; isFolder: boolean; files: readonly File[] }>;

const outside = (name: string) =>
  new ToolError(
    'PATH_OUTSIDE_ROOT',
    `"${name}" leads out of the server's root.`,
    'Pass a path that is relative to the root, and copy the report there if it lies elsewhere.',
  );

function inaccessible(name: string, error: unknown): unknown {
  if (!(error as NodeJS.ErrnoException).syscall) return error;
  const { problem, remedy } = unreadable(name, error);
  return new ToolError('SOURCE_NOT_FOUND', problem, remedy);
}

/** A missing file is judged by the folders above it, so that the answer does not tell what exists outside. */
async function realInside(root: string, path: string, name: string): Promise<string> {
  const real = await realpath(path).catch(async (error) => {
    if (dirname(path) !== path) await realInside(root, dirname(path), name);
    throw error;
  });
  if (isInside(root, real)) return real;
  throw outside(name);
}

async function locate(root: string, name: string) {
  const real = await realInside(root, resolve(root, name), name);
  const stats = await stat(real, { bigint: true });
  const stamp = [real, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join(' ');
  if (stats.isFile()) return { real, file: { name, real, size: Number(stats.size), stamp } };
  if (stats.isDirectory()) return { real };
  throw new ToolError(
    'SOURCE_NOT_REGULAR',
    `"${name}" is a pipe, a socket or a device.`,
    'Save the report to a file and import that.',
  );
}

const unlessDangling = (error: unknown) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error));

async function survey(root: string, given: string): Promise<Survey> {
  if (win32.isAbsolute(given) || !isInside(root, resolve(root, given))) throw outside(given);
  const { real, file } = await locate(root, given);
  const path = relative(root, real).replaceAll(sep, '/') || '.';
  if (file) return { path, isFolder: false, files: [file] };
  const files: File[] = [];
  for (const name of candidatesAmong(await folderTree(real, path).list())) {
    const found = await locate(root, join(path, name)).catch(unlessDangling);
    if (found?.file) files.push({ ...found.file, name });
  }
  return { path, isFolder: true, files };
}

function checkedSize({ path, files }: Survey): number {
  const large = files.find(({ real, size }) => size > LIMITS.reportBytes && !/\.zip$/i.test(real));
  if (large) {
    const { problem, remedy } = tooLarge(large.name, large.size);
    throw new ToolError('SOURCE_TOO_LARGE', problem, remedy);
  }
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MOST_BYTES) return bytes;
  throw new ToolError(
    'SOURCE_TOO_LARGE',
    `"${path}" is ${megabytes(bytes)}, over the limit of ${megabytes(MOST_BYTES)} for one import.`,
    'Unpack it and import only the report, or reduce each shard with "faultline digest".',
  );
}

async function hashOfFile({ real, size }: File): Promise<string> {
  const hash = createHash('sha256');
  const handle = await openDirectly(real);
  // With an end, since a file that keeps growing has none.
  for await (const chunk of handle.createReadStream({ end: size })) hash.update(chunk);
  return hash.digest('hex');
}

/** A file's own hash, or that of a folder's listing as `sha256sum` prints it. */
async function hashOf({ isFolder, files }: Survey): Promise<string> {
  if (!isFolder && files[0]) return hashOfFile(files[0]);
  const listing = createHash('sha256');
  for (const file of files) listing.update(`${await hashOfFile(file)}  ${file.name}\n`);
  return listing.digest('hex');
}

async function checkUnchanged(root: string, given: string, before: Survey): Promise<void> {
  const stampsOf = ({ path, files }: Survey) => [path, ...files.map(({ stamp }) => stamp)].join('\n');
  if ((await survey(root, given).then(stampsOf, () => undefined)) === stampsOf(before)) return;
  throw new ToolError(
    'SOURCE_CHANGED',
    `"${given}" changed while it was being read.`,
    'Wait until the test run has ended, and import it again.',
  );
}

/**
 * Runs `read` on a source under the root. Whatever that returns or throws is dropped if the source changed meanwhile,
 * so a result always belongs to the hash.
 */
export async function withSource<T>(root: string, given: string, read: (source: Source) => Promise<T>): Promise<T> {
  const fail = (error: unknown) => Promise.reject(error instanceof UserError ? error : inaccessible(given, error));
  const before = await survey(root, given).catch(fail);
  const bytes = checkedSize(before);
  const { path } = before;
  try {
    const sha256 = await hashOf(before).catch(fail);
    return await read({ path, sha256, bytes, files: () => findReports([path], { cwd: root }) });
  } finally {
    await checkUnchanged(root, given, before);
  }
}
