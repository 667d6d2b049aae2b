// The run that `run` starts: the team's command, with a reporter of ours added through the environment.
import { copyFileSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import type { ReportFile } from '../../domain/report-file.ts';
import type { EndedCommand } from '../../domain/server-output.ts';
import { LogReader } from '../../server-output/log-reader.ts';
import { inNaturalOrder } from '../files/candidates.ts';
import { findReports } from '../files/find-reports.ts';
import { type Ending, type Foreground, runInForeground, shellTextOf } from '../process/foreground.ts';
import { Project } from '../project/project.ts';
import { skipsCommands, stepsOf } from '../project/scripts.ts';

const USUAL_REPORTS = ['**/playwright-report/index.html', '**/blob-report/*.zip'];

export type WatchedRun = EndedCommand &
  Ending &
  Readonly<{
    /** Ours, and those at `paths`, which are relative to `cwd`. None is older than the command. */
    reports(paths: readonly string[], cwd: string): Promise<ReportFile[]>;
  }>;

/** Playwright's `--add-reporter` is new, and no flag gets through a script. Undefined if it cannot be set up. */
function installReporter(tempFolder: string): string | undefined {
  try {
    const folder = mkdtempSync(join(tempFolder, 'faultline-run-'));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
    copyFileSync(join(dirname(realpathSync(process.argv[1] ?? '')), 'reporter.js'), join(folder, 'reporter.cjs'));
    return folder;
  } catch {
    return undefined;
  }
}

/** For an entry of a zip, the zip's. */
function modifiedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch (error) {
    // A file that is missing must still be reported.
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? modifiedAt(dirname(path)) : Infinity;
  }
}

/** Outside a repository, only the command's own text is known. */
async function goesOnAfter(runs: number, { command, cwd }: Omit<Foreground, 'onLine'>): Promise<boolean> {
  const project = await Project.open(cwd).catch(() => new Project({ files: [], exists: () => false, read: () => '' }));
  return skipsCommands(stepsOf(shellTextOf(command), '.', project), Math.max(1, runs));
}

export async function watchRun(given: Omit<Foreground, 'onLine'>, tempFolder: string): Promise<WatchedRun> {
  const folder = installReporter(tempFolder);
  const env = {
    ...(folder && { PW_TEST_REPORTER: join(folder, 'reporter.cjs') }),
    // The HTML reporter would serve a red report, and never end.
    PLAYWRIGHT_HTML_OPEN: 'never',
    PW_TEST_HTML_REPORT_OPEN: 'never',
    ...given.env,
  };
  const reader = new LogReader();
  const onLine = (line: string) => reader.write(`${line}\n`, { start: Date.now(), end: Date.now() });
  const start = Date.now();
  const ending = await runInForeground({ ...given, env, onLine });

  const written = folder ? inNaturalOrder(await glob('*/report.jsonl', { cwd: folder }).catch(() => [])) : [];
  const goesOn = ending.code !== 0 && (await goesOnAfter(written.length, given).catch(() => false));

  const writtenAt = async (paths: readonly string[], cwd: string) =>
    (await findReports(paths, { cwd })).filter(({ name }) => modifiedAt(resolve(cwd, name)) >= start);
  async function reports(paths: readonly string[], cwd: string): Promise<ReportFile[]> {
    const ours = await findReports(written, { cwd: folder });
    if (ours.length > 0 || paths.length > 0) return [...ours, ...(await writtenAt(paths, cwd))];
    // The variable does not reach into a container, or through a task runner that filters the environment.
    const search = { cwd: given.cwd, deep: 6, followSymbolicLinks: false, ignore: ['**/node_modules/**'] };
    return writtenAt(inNaturalOrder(await glob(USUAL_REPORTS, search)), given.cwd);
  }
  return { ...ending, goesOn, log: reader.end(''), reports };
}
