import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { LIMITS, NoReportError, type ReportFile, unpackedLimit, unpacksTooFar } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';
import { candidatesAmong, isTestOutput } from './candidates.ts';
import { diskEntry, folderTree } from './folder.ts';
import { matchGlob } from './glob.ts';
import { failedFile, type Identity, reportFile, unreadable } from './report-files.ts';
import { type Entry, headOf, type Tree } from './tree.ts';
import { openZip } from './zip.ts';

/** The zips that the search is inside of. They share one allowance, or nesting would multiply it. */
type Enclosure = Readonly<{ depth: number; spend(bytes: number): void }>;

/**
 * The files that may be reports at these files, folders, globs and zips, in the order of the paths. A path that
 * cannot be opened gives a file that rejects when it is read, so one bad shard does not hide the others.
 */
export async function findReports(paths: readonly string[], options: { cwd?: string } = {}): Promise<ReportFile[]> {
  const cwd = options.cwd ?? process.cwd();
  const bySource: ReportFile[][] = [];
  for (const source of new Set(paths)) {
    const identity: Identity = { name: source, source, origin: 'named' };
    const files = await orFailure(identity, () => atSource(identity, cwd));
    bySource.push(
      files.length > 0 ? files : [failedFile({ ...identity, origin: 'nothing' }, new NoReportError(source))],
    );
  }
  return bySource.flat();
}

const orFailure = (identity: Identity, search: () => Promise<ReportFile[]>): Promise<ReportFile[]> =>
  search().catch((error) => [failedFile(identity, unreadable(identity.name, error))]);

async function atSource(identity: Identity, cwd: string): Promise<ReportFile[]> {
  const exists = (path: string) => stat(resolve(cwd, path)).then(Boolean, () => false);
  // A name that exists is taken literally, though it holds brackets or a backslash.
  if (await exists(identity.source)) return atPath(identity, resolve(cwd, identity.source));
  const pattern = identity.source.replaceAll('\\', '/');
  if (!/[*?[{]/.test(pattern) || (await exists(pattern))) return atPath(identity, resolve(cwd, pattern));

  const files: ReportFile[][] = [];
  for (const name of await matchGlob(pattern, cwd)) {
    const match: Identity = { ...identity, name, origin: 'found' };
    files.push(await orFailure(match, () => atPath(match, resolve(cwd, name))));
  }
  return files.flat();
}

async function atPath(identity: Identity, path: string): Promise<ReportFile[]> {
  const stats = await stat(path);
  if (stats.isDirectory()) return inTree(identity, folderTree(path, identity.name));
  if (!stats.isFile()) {
    throw new UserError(say.reports.notAFile(identity.name), say.reports.saveToFile);
  }
  const entry = diskEntry(path, stats.size);
  if (await isZip(entry)) return inZip(identity, entry);
  return [reportFile(identity, entry, folderTree(dirname(path), identity.name), basename(path))];
}

async function inTree(parent: Identity, tree: Tree, enclosure?: Enclosure): Promise<ReportFile[]> {
  const files: ReportFile[][] = [];
  for (const path of candidatesAmong(await tree.list())) {
    const identity: Identity = { ...parent, name: `${parent.name.replace(/[\\/]$/, '')}/${path}`, origin: 'found' };
    const entry = await tree.entry(path);
    if (!entry) continue;
    if (!/\.zip$/i.test(path)) files.push([reportFile(identity, entry, tree, path)]);
    else if (!isTestOutput(identity.name))
      files.push(await orFailure(identity, () => inZip(identity, entry, enclosure)));
  }
  return files.flat();
}

async function inZip(identity: Identity, entry: Entry, outer = outermost(identity.name, entry)): Promise<ReportFile[]> {
  if (outer.depth >= LIMITS.zipDepth) {
    throw new UserError(say.reports.zipsTooDeep(identity.name, LIMITS.zipDepth), say.reports.unpackFirst);
  }
  return inTree(identity, await openZip(entry, identity.name, outer.spend), { ...outer, depth: outer.depth + 1 });
}

function outermost(name: string, zip: Entry): Enclosure {
  const limit = unpackedLimit(zip.size);
  let unpacked = 0;
  return {
    depth: 0,
    spend(bytes) {
      unpacked += bytes;
      if (unpacked > limit) throw unpacksTooFar(name, limit);
    },
  };
}

/** The signature of a first entry, or of an empty zip. */
const isZip = async (entry: Entry): Promise<boolean> =>
  ['504b0304', '504b0506'].includes(Buffer.from(await headOf(entry, 4)).toString('hex'));
