import type { TriageDocument } from '../document/schema.ts';
import type { Repository } from '../domain/repository.ts';
import type { TestResult } from '../domain/result.ts';
import { roleOf } from '../domain/roles.ts';
import type { Run, Test } from '../domain/run.ts';
import { runTests, type TestRunner } from '../experiments/test-runner.ts';
import { mapTexts, redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { fileFinder } from '../text/paths.ts';
import type { TriageInputs } from '../triage/inputs.ts';
import { triage } from '../triage/triage.ts';
import { problemOf } from './obstacles.ts';
import type { Snapshot, Workspace } from './ports.ts';

/** How the tests stand on one snapshot. All of its texts are redacted. */
export type TestState = Readonly<{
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
  redact<T>(value: T): Redacted<T>;
}>;

type TestStateOrProblem = TestState | Readonly<{ problem: string }>;

export type TestSetup = Readonly<{
  workspace: Workspace;
  testRunner: TestRunner;
  hasBase: boolean;
  inputs: Pick<TriageInputs, 'pullRequest' | 'configFile' | 'secrets'>;
}>;

export const labelOf = ({ file, suite, title, project }: Pick<Test, 'file' | 'suite' | 'title' | 'project'>): string =>
  `${[file, ...suite, title].join(' › ')}${project ? ` [${project}]` : ''}`;

export const isGreen = ({ triage, succeeded }: TestState): boolean => succeeded && triage.run.status === 'passed';

export const failedIn = ({ results }: TestState): string[] =>
  [...results].filter(([, { outcome }]) => outcome === 'failed').map(([label]) => label);

function whyUnusable({ tests, errors, rootDirs }: Run, root: string): string | undefined {
  const ran = tests.some(({ outcome }) => outcome !== 'skipped');
  if (!ran && errors.every(({ message }) => message.includes('No tests found'))) return 'no test ran';
  return rootDirs.some((folder) => !`${folder}/`.startsWith(`${root}/`))
    ? 'the test command names tests by an absolute path, so it ran yours and not the copy that is being repaired'
    : undefined;
}

/** Runs the tests of these files, or else all, and triages the result. */
export async function testSnapshot(
  { workspace, testRunner, hasBase, inputs }: TestSetup,
  snapshot: Snapshot,
  files?: readonly string[],
): Promise<TestStateOrProblem> {
  const { secrets = [] } = inputs;
  const commit = await workspace.commitOf(snapshot);
  const answer = await runTests(testRunner, { commit, edits: new Map(), scope: 'as-configured', files });
  if ('stop' in answer) throw answer.error ?? new Error(String(answer.stop));
  if ('problem' in answer) return { problem: problemOf(answer.problem, secrets) };
  const { run, root, subfolder, succeeded, outsideServer } = answer;
  const problem = whyUnusable(run, root);
  if (problem) return { problem };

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

export const filesOfTests = ({ results }: TestState, labels: readonly string[]): string[] => [
  ...new Set(labels.flatMap((label) => results.get(label)?.file ?? [])),
];

/**
 * Gives failed tests a second run on the same code: their files, and if one of them passes there, the whole suite,
 * since a test may fail only after another file's. `flaky` are those that pass in that one too.
 */
export async function lookAgain(
  setup: TestSetup,
  first: TestState,
  doubted: readonly string[],
): Promise<Readonly<{ state: TestState; flaky: readonly string[] }>> {
  const passingIn = (run: TestStateOrProblem) =>
    'problem' in run ? [] : doubted.filter((label) => /^(passed|flaky)$/.test(run.results.get(label)?.outcome ?? ''));
  const unchanged = { state: first, flaky: [] };
  if (passingIn(await testSnapshot(setup, first.snapshot, filesOfTests(first, doubted))).length === 0) return unchanged;
  const second = await testSnapshot(setup, first.snapshot);
  if ('problem' in second) return unchanged;
  const newlyFailed = failedIn(second).filter((label) => first.results.get(label)?.outcome === 'passed');
  return { state: second, flaky: [...passingIn(second), ...newlyFailed] };
}
