import type { TriageDocument } from '../document/schema.ts';
import type { Repository } from '../domain/repository.ts';
import type { TestResult } from '../domain/result.ts';
import { roleOf } from '../domain/roles.ts';
import type { Run, Test } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import { mapTexts, redactDeep } from '../redaction/deep.ts';
import { readRun } from '../reports/read-run.ts';
import { fileFinder } from '../text/paths.ts';
import type { TriageInputs } from '../triage/inputs.ts';
import { triage } from '../triage/triage.ts';
import type { Snapshot, Suite, SuiteRun, Workspace } from './ports.ts';

/** How the tests stand on one snapshot. All of its texts are redacted. */
export type Standing = Readonly<{
  snapshot: Snapshot;
  repository: Repository;
  triage: TriageDocument;
  /** By label. */
  results: ReadonlyMap<string, TestResult>;
  /** The tests that the runner itself ran more than once. */
  retried: ReadonlySet<string>;
  succeeded: boolean;
  outsideServer?: string;
  /** All of the change is known, and it leaves the app alone. */
  editsOnlyTests: boolean;
  /** The repository's path for a report's. */
  specOf(file: string): string | undefined;
  /** Playwright's `testDir`, from the repository's root, unless it is a whole project, which holds its app too. */
  testFolders: readonly string[];
  /** Where the test command runs, from the repository's root. */
  subfolder: string;
  /** Also masks the passwords that the run's traces show being typed. */
  redact<T>(value: T): T;
}>;

type Observation = Standing | Readonly<{ problem: string }>;

export type Observatory = Readonly<{
  workspace: Workspace;
  suite: Suite;
  hasBase: boolean;
  inputs: Pick<TriageInputs, 'pullRequest' | 'configFile' | 'secrets'>;
}>;

export const labelOf = ({ file, suite, title, project }: Pick<Test, 'file' | 'suite' | 'title' | 'project'>): string =>
  `${[file, ...suite, title].join(' › ')}${project ? ` [${project}]` : ''}`;

export const isGreen = ({ triage, succeeded }: Standing): boolean => succeeded && triage.run.status === 'passed';

export const failedIn = ({ results }: Standing): string[] =>
  [...results].filter(([, { outcome }]) => outcome === 'failed').map(([label]) => label);

function whyUnusable({ tests, errors, rootDirs }: Run, { root }: SuiteRun): string | undefined {
  const ran = tests.some(({ outcome }) => outcome !== 'skipped');
  if (!ran && errors.every(({ message }) => message.includes('No tests found'))) return 'no test ran';
  return rootDirs.some((folder) => !`${folder}/`.startsWith(`${root}/`))
    ? 'the test command names tests by an absolute path, so it ran yours and not the copy that is being repaired'
    : undefined;
}

/** Runs the tests of these files, or else all, and triages the result. */
export async function observe(
  { workspace, suite, hasBase, inputs }: Observatory,
  snapshot: Snapshot,
  files?: readonly string[],
): Promise<Observation> {
  const answer = await suite.run(snapshot, files);
  if ('problem' in answer) return answer;
  const { reports, root, subfolder, succeeded, outsideServer } = answer;
  const run = await readRun(reports).catch((error: unknown) =>
    error instanceof UserError ? undefined : Promise.reject(error),
  );
  const problem = run && whyUnusable(run, answer);
  if (!run || problem) return { problem: problem ?? 'the report cannot be read' };

  const { secrets = [] } = inputs;
  const repository = await workspace.repositoryAt(snapshot);
  const { document, results, reader } = await triage(run, { ...inputs, repository });
  // A worker that was shown the worktree's path might edit there, and not in its own.
  const relative = <T>(value: T) =>
    mapTexts(value, (text) => text.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, ''));
  const folders = run.rootDirs.map((folder) => folder.slice(root.length + 1));
  const change = await repository.change();
  const all = await repository.listFiles();
  const fileFor = fileFinder(all);
  const isProject = (folder: string) => folder === subfolder || all.includes(`${folder}/package.json`);
  return {
    snapshot,
    repository,
    triage: relative(document),
    results: new Map(relative(results()).map((result) => [labelOf(result), result])),
    retried: new Set(run.tests.filter(({ attempts }) => attempts.length > 1).map(labelOf)),
    succeeded,
    outsideServer,
    editsOnlyTests: hasBase && change?.files.every(({ path }) => /^(test|inert)$/.test(roleOf(path))) === true,
    specOf: (file) => fileFor(`${folders[0] ?? ''}/${file}`),
    testFolders: folders.filter((folder) => !isProject(folder)),
    subfolder,
    redact: (value) => reader.withoutTypedSecrets(redactDeep(value, secrets)),
  };
}

export const filesOfTests = ({ results }: Standing, labels: readonly string[]): string[] => [
  ...new Set(labels.flatMap((label) => results.get(label)?.file ?? [])),
];

/**
 * Gives failed tests a second run on the same code: their files, and if one of them passes there, the whole suite,
 * since a test may fail only after another file's. `flaky` are those that pass in that one too.
 */
export async function lookAgain(
  observatory: Observatory,
  first: Standing,
  doubted: readonly string[],
): Promise<Readonly<{ standing: Standing; flaky: readonly string[] }>> {
  const passingIn = (run: Observation) =>
    'problem' in run ? [] : doubted.filter((label) => /^(passed|flaky)$/.test(run.results.get(label)?.outcome ?? ''));
  const unchanged = { standing: first, flaky: [] };
  if (passingIn(await observe(observatory, first.snapshot, filesOfTests(first, doubted))).length === 0)
    return unchanged;
  const second = await observe(observatory, first.snapshot);
  if ('problem' in second) return unchanged;
  const newlyFailed = failedIn(second).filter((label) => first.results.get(label)?.outcome === 'passed');
  return { standing: second, flaky: [...passingIn(second), ...newlyFailed] };
}
