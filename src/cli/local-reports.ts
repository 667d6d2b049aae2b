// Reports that lie in the checkout, for a command that was given none, and for links to them.
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { candidatesAmong, isTestOutput } from '../adapters/files/candidates.ts';
import { findReports } from '../adapters/files/find-reports.ts';
import { git } from '../adapters/git/run-git.ts';
import { UserError } from '../domain/user-error.ts';
import { decodeText } from '../reports/decode.ts';
import { recognise } from '../reports/formats.ts';
import type { Reading } from '../reports/read-run.ts';
import { tell } from './terminal.ts';

/** As deep as `apps/web/e2e/reports/html/index.html`. */
const DEEPEST = 6;
const SNIFFED_BYTES = 8192;
/** The reporters of one run write their files one after another. */
const ONE_RUN_MS = 5000;

async function startsOf(path: string): Promise<string[]> {
  const files = await findReports([path]);
  return Promise.all(files.map((file) => file.head(SNIFFED_BYTES).then(decodeText, () => '')));
}

/** The newest report under the folder. A file that is committed is a fixture, not a result. */
export async function latestReports(folder: string): Promise<string[]> {
  const [found, tracked] = await Promise.all([
    glob('**/*.{json,xml,zip,html}', {
      cwd: folder,
      deep: DEEPEST,
      ignore: '**/node_modules/**',
      followSymbolicLinks: false,
    }),
    git(folder, ['ls-files', '-z']).catch(() => ''),
  ]);
  const isTracked = new Set(tracked.split('\0'));
  const files = await Promise.all(
    candidatesAmong(found)
      .filter((path) => !isTracked.has(path) && !(path.endsWith('.zip') && isTestOutput(path)))
      .map(async (path) => ({ path: join(folder, path), at: (await stat(join(folder, path))).mtimeMs })),
  );
  const reports: { path: string; at: number; richness: number }[] = [];
  for (const file of files.sort((a, b) => b.at - a.at)) {
    if (reports[0] && reports[0].at - file.at > ONE_RUN_MS) break;
    const [richness] = (await startsOf(file.path)).flatMap((text) => recognise(text)?.format.richness ?? []);
    if (richness !== undefined) reports.push({ ...file, richness });
  }
  // One file for each format: two of a kind, however close in time, are two runs.
  const chosen = reports.filter(
    (one, index) => reports.findIndex(({ richness }) => richness === one.richness) === index,
  );
  if (!chosen[0]) {
    throw new UserError(
      `No report was given, and none was found under "${folder}".`,
      'Run the tests with the html, json or blob reporter, or use "faultline run -- npx playwright test".',
    );
  }
  const paths = chosen.map(({ path }) => path);
  tell([`Reading the latest report: ${paths.join(', ')}, from ${new Date(chosen[0].at).toLocaleString('sv')}.`]);
  return paths;
}

/** From the file that is being written to the run's only HTML report, as an address. */
export function pathToHtmlReport({ reports }: Reading, output: string | undefined): string | undefined {
  const [page, ...others] = reports
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.html') && existsSync(name));
  if (!page || others.length > 0) return undefined;
  return `./${relative(dirname(output ?? '.'), page)
    .split(sep)
    .map(encodeURIComponent)
    .join('/')}`;
}
