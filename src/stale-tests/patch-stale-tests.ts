import type { Cluster } from '../document/schema.ts';
import type { Change } from '../domain/change.ts';
import { factsOf } from '../domain/failure.ts';
import type { Repository } from '../domain/ports.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { Source } from '../source/load.ts';
import { quote } from '../text/text.ts';
import { pathOf } from '../text/urls.ts';
import type { Subject, Workbench } from '../triage/subject.ts';
import { type Knowledge, redraft, type Sighting } from './draft.ts';
import { wordsIn } from './edits.ts';
import { intendedAmong, renamesOf, suspectsOf } from './intended.ts';
import { type Patch, patchOf, type Withheld } from './patch-of.ts';
import type { Rename } from './renames.ts';
import { framesOf, sceneOf, type TestCode, testCode, testFilesOf } from './test-code.ts';

/** Each run can show one more stale value of each test. */
const MOST_RUNS = 4;
const RUNS_IN_ORDER = /\.serial\b|mode: *['"]serial/;

type Bench = Workbench &
  Readonly<{ repository: Repository; change: Change; source: Source; secrets: readonly string[] }>;
type Draft = Readonly<{ code: TestCode; patch: Patch }>;
type Outcome = Readonly<{ fix?: Cluster['fix']; note?: string }>;

const sightingsOf = ({ cause }: Subject): Sighting[] =>
  cause.cases.flatMap(({ finding, alike }) =>
    [finding, ...alike].map((failure) => ({ failure, capture: finding.capture })),
  );

/** Only a verdict that rests on a rename, with no test beside it that the rules take for a regression. */
const isStale = ({ cause, cluster }: Subject) =>
  cluster.verdict === 'drift' &&
  suspectsOf(cause).length > 0 &&
  cause.cases.every(({ ruling }) => ruling.verdict !== 'regression');

/** Of a large suite, the graph has only the specs that were examined. */
async function codeOf(subjects: readonly Subject[], { repository, source }: Bench): Promise<TestCode> {
  const texts = testFilesOf(source.graph);
  const specs = subjects.flatMap(sightingsOf).flatMap(({ failure: { test } }) => (test && source.fileOf(test)) ?? []);
  const unread = [...new Set(specs)].filter((file) => source.graph.linesOf(file).length === 0);
  for (const [file, text] of await repository.readFiles(unread)) texts.set(file, text.replaceAll('\r\n', '\n'));
  return testCode(texts);
}

/** Runs the tests with the patch, and adds to it for as long as they fail on further renames. */
async function verified(
  first: Draft,
  sightings: readonly Sighting[],
  extend: (code: TestCode, sightings: readonly Sighting[]) => Promise<Draft | Withheld | undefined>,
  bench: Bench & Required<Pick<Bench, 'lab'>>,
): Promise<Outcome> {
  const { tryOut } = await import('./verify.ts');
  const { source } = bench;
  const tests = sightings.flatMap(({ failure }) => failure.test ?? []);
  const inOrder = tests.some((test) => RUNS_IN_ORDER.test(first.code.texts.get(source.fileOf(test) ?? '') ?? ''));
  const setting = { scope: inOrder ? 'file' : 'test', address: sightings[0]?.capture.trace?.url } as const;
  const siteOf = ({ failure }: Sighting) => JSON.stringify([failure.test?.title, framesOf(failure, source)]);
  const sites = new Set(sightings.map(siteOf));

  for (let draft = first, runs = 1; ; runs++) {
    const { diff, files } = draft.patch;
    const trial = await tryOut(tests, { ...setting, edits: files }, bench);
    if ('unsettled' in trial)
      return { fix: { diff, verified: false }, note: `The patch could not be tried: ${trial.unsettled}` };
    const [failed] = trial.failures;
    if (!failed) return { fix: { diff, verified: true } };
    const next = runs < MOST_RUNS ? await extend(draft.code, trial.failures) : undefined;
    if (next && 'patch' in next && next.patch.diff !== diff) {
      draft = next;
      continue;
    }
    const stuck = trial.failures.find((sighting) => sites.has(siteOf(sighting)));
    const { symptom, test } = (stuck ?? failed).failure;
    const [title, error] = [quote(test?.title ?? ''), quote(symptom.locator ?? symptom.headline)];
    return stuck
      ? { note: `A patch for the rename was tried and withdrawn: ${title} still fails there, at ${error}.` }
      : { fix: { diff, verified: false }, note: `With the patch ${title} gets further, and then fails at ${error}.` };
  }
}

async function mend(
  subject: Subject,
  code: TestCode,
  change: Readonly<{ renames: readonly Rename[]; accused: ReadonlySet<string> }>,
  bench: Bench,
): Promise<Outcome> {
  const { repository, source, secrets, lab, pullRequest, progress } = bench;
  const sightings = sightingsOf(subject);
  const suspects = suspectsOf(subject.cause);
  const scenes = sightings.map(({ failure }) => sceneOf(failure, source, code));
  const deadEnds = subject.cause.cases
    .flatMap(({ finding }) => factsOf(finding, 'request'))
    .flatMap(({ status, url }) => (status === 404 ? pathOf(url) : []));
  const relevant = change.renames.filter(
    (rename) =>
      !deadEnds.includes(rename.to) && scenes.some((scene) => scene.says(wordsIn(rename.from).map((word) => [word]))),
  );
  const description = `${pullRequest?.title ?? ''}\n${pullRequest?.body ?? ''}`;
  const knowledge: Knowledge = {
    source,
    renames: await intendedAmong(relevant, suspects, { ...bench, description, accused: change.accused }),
    lostRoles: suspects.flatMap(({ links }) => links.flatMap(({ replaced }) => replaced?.from ?? [])),
  };
  const extend = async (from: TestCode, failures: readonly Sighting[]): Promise<Draft | Withheld | undefined> => {
    const next = redraft(from, failures, knowledge);
    const patch = next && (await patchOf(code, next, repository, secrets));
    return next && patch && ('diff' in patch ? { code: next, patch } : patch);
  };

  const draft = await extend(code, sightings);
  if (draft && 'secretIn' in draft)
    return {
      note: `No patch is given, since it would show a password or key that stands in ${quote(draft.secretIn)}.`,
    };
  if (!draft || !lab) return { fix: draft && { diff: draft.patch.diff, verified: false } };
  const verify = () => verified(draft, sightings, extend, { ...bench, lab });
  return progress ? progress.stage('Trying the patch for a stale test', verify) : verify();
}

/** Gives each cluster of stale tests the patch that brings them up to date, where the evidence decides what that is. */
export async function withPatches(subjects: readonly Subject[], workbench: Workbench): Promise<readonly Subject[]> {
  const { repository, change, source, secrets = [] } = workbench;
  const stale = subjects.filter(isStale);
  if (!repository || !change || !source || stale.length === 0) return subjects;
  const bench = { ...workbench, repository, change, source, secrets };
  const code = await codeOf(stale, bench);
  const renames = renamesOf(change, source);
  const accused = new Set(
    subjects.flatMap(({ cluster, cause }) =>
      cluster.verdict === 'regression' ? cause.cases.flatMap(({ candidates }) => candidates[0]?.hunk.id ?? []) : [],
    ),
  );

  const mended: Subject[] = [];
  for (const subject of subjects) {
    const { cause, cluster } = subject;
    const { fix, note } = stale.includes(subject)
      ? await mend(subject, code, { renames, accused }, bench)
      : ({} as Outcome);
    const notes = note ? [{ kind: 'fix', summary: redactDeep(note, secrets) }] : [];
    mended.push({ cause, cluster: { ...cluster, ...(fix && { fix }), evidence: [...notes, ...cluster.evidence] } });
  }
  return mended;
}
