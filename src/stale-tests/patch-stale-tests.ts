import type { Cause, StaleTestPatch } from '../domain/case.ts';
import { factsOf } from '../domain/failure.ts';
import type { Progress } from '../domain/progress.ts';
import type { TestRunner } from '../experiments/test-runner.ts';
import { type Message, say } from '../messages/message.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import type { Codebase } from '../source/codebase.ts';
import { quote } from '../text/text.ts';
import { pathOf } from '../text/urls.ts';
import { type CapturedFailure, type Knowledge, redraft } from './draft.ts';
import { wordsIn } from './edits.ts';
import { intendedAmong, renamesOf, staleCasesOf } from './intended.ts';
import { type Patch, patchOf, type Withheld } from './patch-of.ts';
import type { Rename } from './renames.ts';
import { framesOf, sceneOf, type TestCode, testCode, testFilesOf } from './test-code.ts';
import { tryOut } from './verify.ts';

/** Each run can show one more stale value of each test. */
const MOST_RUNS = 4;
const RUNS_IN_ORDER = /\.serial\b|mode: *['"]serial/;

type Setting = Readonly<{
  testRunner?: TestRunner;
  secrets: readonly string[];
  progress: Progress;
}>;
type Inputs = Setting & Required<Codebase>;
type Draft = Readonly<{ code: TestCode; patch: Patch }>;

const capturedFailuresOf = (cause: Cause): CapturedFailure[] =>
  cause.cases.flatMap(({ finding, alike }) =>
    [finding, ...alike].map((failure) => ({ failure, capture: finding.capture })),
  );

/** Only drift that the change explains, with no test beside it that the rules take for a regression. */
const isStale = (cause: Cause) =>
  cause.cases[0].ruling.verdict === 'drift' &&
  staleCasesOf(cause).length > 0 &&
  cause.cases.every(({ ruling }) => ruling.verdict !== 'regression');

/** Of a large suite, the graph has only the specs that were examined. */
async function codeOf(causes: readonly Cause[], { repository, source }: Inputs): Promise<TestCode> {
  const texts = testFilesOf(source.graph);
  const specs = causes
    .flatMap(capturedFailuresOf)
    .flatMap(({ failure: { test } }) => (test && source.fileOf(test)) ?? []);
  const unread = [...new Set(specs)].filter((file) => source.graph.linesOf(file).length === 0);
  for (const [file, text] of await repository.readFiles(unread)) texts.set(file, text.replaceAll('\r\n', '\n'));
  return testCode(texts);
}

/** Runs the tests with the patch, and adds to it for as long as they fail on further renames. */
async function verified(
  first: Draft,
  captured: readonly CapturedFailure[],
  extend: (code: TestCode, captured: readonly CapturedFailure[]) => Promise<Draft | Withheld | undefined>,
  inputs: Inputs & Required<Pick<Inputs, 'testRunner'>>,
): Promise<StaleTestPatch> {
  const { source } = inputs;
  const tests = captured.flatMap(({ failure }) => failure.test ?? []);
  const inOrder = tests.some((test) => RUNS_IN_ORDER.test(first.code.texts.get(source.fileOf(test) ?? '') ?? ''));
  const setting = { scope: inOrder ? 'file' : 'test', address: captured[0]?.capture.trace?.url } as const;
  const siteOf = ({ failure }: CapturedFailure) => JSON.stringify([failure.test?.title, framesOf(failure, source)]);
  const sites = new Set(captured.map(siteOf));

  for (let draft = first, runs = 1; ; runs++) {
    const { diff, files } = draft.patch;
    const result = await tryOut(tests, { ...setting, edits: files }, inputs);
    if ('unsettled' in result) return { fix: { diff, verified: false }, note: result.unsettled };
    const [failed] = result.failures;
    if (!failed) return { fix: { diff, verified: true } };
    const next = runs < MOST_RUNS ? await extend(draft.code, result.failures) : undefined;
    if (next && 'patch' in next && next.patch.diff !== diff) {
      draft = next;
      continue;
    }
    const stuck = result.failures.find((one) => sites.has(siteOf(one)));
    const { symptom, test } = (stuck ?? failed).failure;
    const [title, error] = [quote(test?.title ?? ''), quote(symptom.locator ?? symptom.headline)];
    return stuck
      ? { note: say.staleTests.withdrawn(title, error) }
      : { fix: { diff, verified: false }, note: say.staleTests.getsFurther(title, error) };
  }
}

async function mend(
  cause: Cause,
  code: TestCode,
  change: Readonly<{ renames: readonly Rename[]; accused: ReadonlySet<string> }>,
  inputs: Inputs,
): Promise<StaleTestPatch> {
  const { repository, source, secrets, testRunner, progress } = inputs;
  const captured = capturedFailuresOf(cause);
  const stale = staleCasesOf(cause);
  const scenes = captured.map(({ failure }) => sceneOf(failure, source, code));
  const deadEnds = cause.cases
    .flatMap(({ finding }) => factsOf(finding, 'request'))
    .flatMap(({ status, url }) => (status === 404 ? pathOf(url) : []));
  const relevant = change.renames.filter(
    (rename) =>
      !deadEnds.includes(rename.to) && scenes.some((scene) => scene.says(wordsIn(rename.from).map((word) => [word]))),
  );
  const knowledge: Knowledge = {
    source,
    renames: await intendedAmong(relevant, stale, { ...inputs, accused: change.accused }),
    lists: stale.flatMap(({ meant }) => meant.lists ?? []),
    markup: stale.flatMap(({ meant }) => meant.markup ?? []),
    lostRoles: stale.flatMap(({ suspect }) => suspect.links.flatMap(({ replaced }) => replaced?.from ?? [])),
  };
  const extend = async (
    from: TestCode,
    failures: readonly CapturedFailure[],
  ): Promise<Draft | Withheld | undefined> => {
    const next = redraft(from, failures, knowledge);
    const patch = next && (await patchOf(code, next, repository, secrets));
    return next && patch && ('diff' in patch ? { code: next, patch } : patch);
  };

  const draft = await extend(code, captured);
  if (draft && 'secretIn' in draft) return { note: say.staleTests.wouldShowSecret(quote(draft.secretIn)) };
  if (!draft || !testRunner) return { fix: draft && { diff: draft.patch.diff, verified: false } };
  const verify = () => verified(draft, captured, extend, { ...inputs, testRunner });
  return progress.stage('Trying the patch for a stale test', verify);
}

async function patchesFor(causes: readonly Cause[], inputs: Inputs): Promise<Map<string, StaleTestPatch>> {
  const stale = causes.filter(isStale);
  const patches = new Map<string, StaleTestPatch>();
  if (stale.length === 0) return patches;
  const code = await codeOf(stale, inputs);
  const renames = renamesOf(inputs.change, inputs.source);
  const accused = new Set(
    causes.flatMap(({ cases }) =>
      cases[0].ruling.verdict === 'regression' ? cases.flatMap(({ candidates }) => candidates[0]?.hunk.id ?? []) : [],
    ),
  );
  for (const cause of stale) patches.set(cause.id, await mend(cause, code, { renames, accused }, inputs));
  return patches;
}

/** By cause id, the patches that bring stale tests up to date, where the evidence decides what that is. */
export async function patchStaleTests(
  causes: readonly Cause[],
  { codebase, ...setting }: Setting & Readonly<{ codebase?: Codebase }>,
): Promise<Readonly<{ patches: ReadonlyMap<string, StaleTestPatch>; notes: readonly Message[] }>> {
  if (!codebase?.change) return { patches: new Map(), notes: [] };
  try {
    return { patches: await patchesFor(causes, { ...setting, ...codebase, change: codebase.change }), notes: [] };
  } catch (error) {
    const note = say.staleTests.failed(reasonOf(error, setting.secrets));
    return { patches: new Map(), notes: [note] };
  }
}
