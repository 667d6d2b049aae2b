import { causesOf } from '../clusters/causes.ts';
import { byUrgency, type Surroundings, toCluster } from '../document/cluster.ts';
import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from '../document/limits.ts';
import type { ModelUsage } from '../document/model-schema.ts';
import { homeFinder } from '../document/rerun.ts';
import type { Cluster } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import { type Failure, identityOf } from '../domain/failure.ts';
import type { Progress, Repository } from '../domain/ports.ts';
import type { Run } from '../domain/run.ts';
import { findingsOf, withOutagesIn } from '../evidence/gather.ts';
import type { EvidenceReader } from '../evidence/reader.ts';
import { screenshotOf } from '../evidence/screenshot.ts';
import { readBaseline, signatureOf } from '../history/baseline.ts';
import { loadConfig } from '../patterns/load-config.ts';
import { redactDeep } from '../redaction/deep.ts';
import { experimentsFailed } from '../redaction/error-reason.ts';
import { loadSource, type Source } from '../source/load.ts';
import { changeWithinLimit } from '../source/text-limits.ts';
import { withoutDiffSecrets } from '../suspects/diff-secrets.ts';
import type { Investigation } from '../suspects/find-suspects.ts';
import { clip, plural } from '../text/text.ts';
import { judge } from '../verdicts/judge.ts';
import { OptionalStages } from './optional.ts';
import type { Subject, Workbench } from './subject.ts';
import type { TriageInputs } from './triage.ts';

// Each costs the action API calls.
const MOST_CONTEXTS = 3;
const MOST_CONTEXT_FILES = 12;

type FailedRun = Readonly<{ run: Run; failures: readonly Failure[]; reader: EvidenceReader }> &
  Awaited<ReturnType<typeof lookUp>>;
export type Diagnosis = Readonly<{ clusters: Cluster[]; change?: Change; notes: string[]; modelUsage?: ModelUsage }>;

async function contextsOf(
  causes: readonly Cause[],
  repository: Repository,
  { implicatedBy }: Investigation,
  hasChange: boolean,
) {
  const older = causes.filter(
    ({ cases: [{ onBase, ruling }] }) =>
      (onBase === 'fails' || !hasChange) && /^(regression|drift|unknown)$/.test(ruling.verdict),
  );
  const contexts = new Map<Cause, Awaited<ReturnType<Repository['lastCommitTouching']>>>();
  for (const cause of older.slice(0, MOST_CONTEXTS)) {
    const files = implicatedBy(cause.cases[0].finding).slice(0, MOST_CONTEXT_FILES);
    if (files.length > 0) contexts.set(cause, await repository.lastCommitTouching(files));
  }
  return contexts;
}

function placeIn(source: Source | undefined, { symptom, test }: Failure): ReturnType<Surroundings['placeOf']> {
  for (const { file, line } of symptom.frames) {
    const known = source?.fileFor(file);
    if (known && line > 0) return { file: known, line };
  }
  const file = test && source?.fileOf(test);
  return file ? { file, line: test.line || 1 } : undefined;
}

function notesOn(
  source: Source | undefined,
  change: Change | undefined,
  investigation: Investigation | undefined,
): string[] {
  if (!source) return ['There was no repository to read, so no failure could be tied to a commit.'];
  const unread = change?.files.filter(
    ({ path, patch, status }) => patch === undefined && status !== 'renamed' && source.graph.roleOf(path) === 'code',
  ).length;
  return [
    change ? '' : 'There was no base to compare with, so no failure could be tied to a commit.',
    source.skipped
      ? `The repository is large: ${plural(source.skipped, 'source file')} far from the change went unread.`
      : '',
    unread ? `The diff of ${plural(unread, 'source file')} was too large to read.` : '',
    investigation?.uninvestigated
      ? `The ${investigation.uninvestigated} rarest kinds of failure were not held against the change.`
      : '',
  ].filter(Boolean);
}

/** What a diagnosis needs from outside the reports. It takes git or GitHub a while, so it is asked for first. */
export async function lookUp({ baseline = [], configFile, memory, repository, secrets = [] }: TriageInputs) {
  const [change, config, onBaseOf] = await Promise.all([
    repository?.change(),
    loadConfig(configFile, repository),
    readBaseline(baseline, secrets).then((inBaseline) => memory?.recall(inBaseline) ?? inBaseline),
    repository?.listFiles(),
  ]);
  return { change: change && changeWithinLimit(change), config, onBaseOf };
}

/** A mask can be longer than the secret that it replaces. */
function redacted(unredacted: Cluster, secrets: readonly string[]): Cluster {
  const cluster = redactDeep(unredacted, secrets);
  const summary = clip(cluster.diagnosis.summary, LONGEST_SUMMARY);
  const rootCause = clip(cluster.diagnosis.rootCause, LONGEST_ROOT_CAUSE);
  return { ...cluster, diagnosis: { ...cluster.diagnosis, summary, rootCause } };
}

/** Adds the patches for stale tests, then a model's prose. Neither part is loaded unless it has work. */
async function completed(subjects: readonly Subject[], bench: Workbench, optional: OptionalStages) {
  const { consultant } = bench;
  const withPatches = subjects.some(({ cluster }) => cluster.verdict === 'drift')
    ? await optional.run(
        (reason) => `No patches for stale tests could be drafted: ${reason}.`,
        async () => (await import('../stale-tests/patch-stale-tests.ts')).withPatches(subjects, bench),
      )
    : undefined;
  const patched = withPatches ?? subjects;
  const consulted =
    consultant &&
    (await optional.run(
      (reason) => `The model could not be asked: ${reason}.`,
      async () => (await import('../llm/consult.ts')).consult(patched, consultant, bench),
    ));
  return consulted ?? { subjects: patched, notes: [], usage: undefined };
}

/** From failures to diagnosed clusters. This is the only place that knows the order of the stages. */
export async function diagnose(failed: FailedRun, inputs: TriageInputs, progress: Progress): Promise<Diagnosis> {
  const { run, failures, change } = failed;
  const { lab, memory, pause, repository, pullRequest, secrets = [] } = inputs;
  const unplaced = await progress.stage('Reading the evidence', () => findingsOf(failed));
  const examined = unplaced.flatMap(({ finding }) => finding.test ?? []);
  const source =
    repository && (await progress.stage('Reading the repository', () => loadSource(repository, run, change, examined)));
  const found = withOutagesIn(unplaced, source?.graph);
  if (pause) void memory?.prepare(run, pause);

  const investigation = await (repository &&
    source &&
    progress.stage('Looking for suspects', async () => {
      const { investigate } = await import('../suspects/find-suspects.ts');
      return investigate({
        found,
        repository,
        source,
        change,
        description: `${pullRequest?.title ?? ''}\n${pullRequest?.body ?? ''}`,
      });
    }));
  const cases = investigation?.cases ?? found.map((entry) => ({ ...entry, candidates: [], seeksUnknownText: false }));
  const byRules = causesOf(cases.map(judge));
  const settled = (await memory?.settle(byRules)) ?? byRules;
  const optional = new OptionalStages(secrets);
  const proof =
    lab &&
    repository &&
    source &&
    change &&
    (await optional.run(experimentsFailed, async () => {
      const { prove } = await import('../experiments/prove.ts');
      return prove(settled, { lab, repository, change, roleOf: source.graph.roleOf, secrets, progress });
    }));
  const { causes: proven, notes } = proof ?? { causes: settled, notes: [] };
  const causes = proven.map(withoutDiffSecrets);
  memory?.revise(causes);
  const contexts =
    repository && investigation && (await contextsOf(causes, repository, investigation, change !== undefined));

  // A finding's symptom may be enriched from its trace, and a baseline's is not.
  const reported = new Map(failures.map((failure) => [identityOf(failure), failure.symptom]));
  const homeOf = homeFinder((await repository?.listFiles()) ?? [], run.runner);
  const surroundings: Surroundings = {
    runner: run.runner,
    testsInRun: run.tests.length,
    signatureOf: (failure) => signatureOf(reported.get(identityOf(failure)) ?? failure.symptom),
    placeOf: (failure) => placeIn(source, failure),
    homeOf: (test) => homeOf(source?.fileOf(test)),
  };
  const subjects = causes
    .map((cause) => ({ cause, cluster: redacted(toCluster(cause, surroundings, contexts?.get(cause)), secrets) }))
    .sort((a, b) => byUrgency(a.cluster, b.cluster));
  for (const { id, cases } of causes) inputs.screenshots?.set(id, () => screenshotOf(cases[0].finding.attempt));
  const final = await completed(subjects, { ...inputs, change, source }, optional);
  return {
    clusters: final.subjects.map(({ cluster }) => cluster).sort(byUrgency),
    change,
    notes: [...notesOn(source, change, investigation), ...notes, ...optional.notes, ...final.notes],
    modelUsage: final.usage,
  };
}
