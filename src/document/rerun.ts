import type { Attachment, Runner, Test } from '../domain/run.ts';
import { stripAnsi } from '../text/text.ts';

/** The folder of the repository that a test's runner starts in, when that is not the root, and the test's file from there. */
export type Home = Readonly<{ folder: string; file: string }>;

const CONFIG_FILES: Readonly<Partial<Record<Runner, RegExp>>> = {
  playwright: /(^|\/)playwright\.config\.[cm]?[jt]s$/,
  vitest: /(^|\/)vite(st)?\.config\.[cm]?[jt]s$/,
  jest: /(^|\/)jest\.config\.([cm]?[jt]s|json)$/,
};
const MOST_FILTERS = 5;
const PACKAGE_FILE = /(^|\/)package\.json$/;

/** A test is run from the nearest folder above it with the runner's config file or, if there is none, with a package. */
export function homeFinder(files: readonly string[], runner: Runner): (file: string | undefined) => Home | undefined {
  const prefixesOf = (name: RegExp | undefined) =>
    files
      .filter((file) => name?.test(file))
      .map((file) => file.slice(0, file.lastIndexOf('/') + 1))
      .sort((a, b) => b.length - a.length);
  const prefixes = [...prefixesOf(CONFIG_FILES[runner]), ...prefixesOf(PACKAGE_FILE)];
  return (file) => {
    const prefix = prefixes.find((candidate) => file?.startsWith(candidate));
    return file && prefix ? { folder: prefix.slice(0, -1), file: file.slice(prefix.length) } : undefined;
  };
}

const shellWord = (word: string) =>
  /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** Matches the title, yet holds nothing that a terminal would obey or that would be read as a flag. */
const titlePattern = (title: string): string =>
  stripAnsi(title, '\0')
    .replace(/^-|[.*+?^${}()|[\]\\]/g, '\\$&')
    .replace(/[\t\n\r\u2028\u2029]/g, '\\s')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}]+/gu, '.*');

/** Playwright and Jest search the absolute path for a regular expression. A dot matches itself, and reads better bare. */
const filePattern = (file: string): string => file.replace(/^(\.\.\/)+/, '').replace(/^-|[*+?^${}()|[\]\\]/g, '\\$&');

function argumentsOf({ file, line, title, project }: Test, runner: Runner, home: Home | undefined): string[] {
  const byTitle = titlePattern(title);
  if (runner === 'vitest') return ['run', home?.file ?? file, '-t', byTitle];
  if (runner === 'jest') return [filePattern(home?.file ?? file), '-t', byTitle];
  return [
    'test',
    ...(line ? [`${filePattern(file)}:${line}`] : [filePattern(file), '-g', byTitle]),
    ...(project ? [`--project=${project}`] : []),
  ];
}

function commandOf(runner: Runner, args: readonly string[], home: Home | undefined): string {
  const command = ['npx', runner, ...args.map(shellWord)].join(' ');
  return home ? `cd ${shellWord(home.folder.replace(/^[-+]/, './$&'))} && ${command}` : command;
}

/** A shell command that runs the test, from the repository's root. */
export function rerunOf(test: Test, runner: Runner, home?: Home): string | undefined {
  return runner === 'unknown' ? undefined : commandOf(runner, argumentsOf(test, runner, home), home);
}

/** A shell command that stores these tests' snapshots anew. It names as few other tests as a short command can. */
export function snapshotUpdateOf(tests: readonly Test[], runner: Runner, home?: Home): string | undefined {
  const [first] = tests;
  if (!first || runner === 'unknown') return undefined;
  if (runner !== 'playwright') return commandOf(runner, [...argumentsOf(first, runner, home), '-u'], home);
  const filters = [
    tests.map(({ file, line }) => (line ? `${filePattern(file)}:${line}` : filePattern(file))),
    tests.map(({ file }) => filePattern(file)),
  ].find((all) => new Set(all).size <= MOST_FILTERS);
  const projects = tests.flatMap(({ project }) => (project ? `--project=${project}` : []));
  // Last, because it takes the next word for its mode.
  return commandOf(runner, ['test', ...new Set(filters), ...new Set(projects), '--update-snapshots'], home);
}

/** A shell command that opens the trace, from the folder in which the report was read or its artifact is unpacked. */
export function showTraceOf({ path, report = '' }: Attachment): string | undefined {
  if (!path) return undefined;
  const show = (file: string) => `npx playwright show-trace ${shellWord(file.replace(/^-/, './-'))}`;
  // The runner's own path means nothing on another machine, but its end does.
  if (/^(\/|[a-z]:)/i.test(path)) return show(/\btest-results\/.*/.exec(path)?.[0] ?? path);
  if (/^https?:/.test(path)) return show(path);
  const folder = report.replace(/[^/]*$/, '');
  if (!/\.zip\/$/i.test(folder)) return show(folder + path);
  const words = [folder.slice(0, -1), path].map((word) => shellWord(word.replace(/^-/, './-')));
  return `unzip -n ${words.join(' ')} && ${show(path)}`;
}
