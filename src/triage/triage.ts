// The engine's front door, and the only place that knows the order of the stages. docs/design.md has the picture.

import { causesOf } from '../clusters/causes.ts';
import { mostUrgentFirst } from '../clusters/urgency.ts';
import { causeWriter, listedFailures } from '../document/cause.ts';
import { toDocument } from '../document/document.ts';
import { listFailures } from '../document/no-triage.ts';
import { homeFinder } from '../document/rerun.ts';
import { detailsOf } from '../document/run-details.ts';
import type { TriageDocument } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import { NO_PROGRESS } from '../domain/progress.ts';
import type { TestResult } from '../domain/result.ts';
import type { Attempt, Run } from '../domain/run.ts';
import type { RunDetails } from '../domain/run-details.ts';
import { failuresOf } from '../evidence/failures.ts';
import { gatherEvidence, withOutagesIn } from '../evidence/gather.ts';
import { EvidenceReader } from '../evidence/reader.ts';
import { resultsOf } from '../evidence/results.ts';
import type { Examine } from '../experiments/new-evidence.ts';
import { repeatNewTests } from '../experiments/new-tests.ts';
import { prove } from '../experiments/prove.ts';
import type { Health } from '../health/health.ts';
import { readBaseHistory } from '../history/base-history.ts';
import { type RunRecord, recordRun } from '../history/record-run.ts';
import { consult, withProposals } from '../llm/consultation.ts';
import { readOwners } from '../owners/codeowners.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { loadCodebase } from '../source/codebase.ts';
import { patchStaleTests } from '../stale-tests/patch-stale-tests.ts';
import { withoutDiffSecrets } from '../suspects/diff-secrets.ts';
import { findSuspects } from '../suspects/find-suspects.ts';
import { judge } from '../verdicts/judge.ts';
import type { TriageInputs } from './inputs.ts';
import { readHealth, readSettings, type Settings } from './settings.ts';
import { proofsOf, type ShardProofs, withShardProofs } from './shard-proofs.ts';

export type Triage = Readonly<{
  document: Redacted<TriageDocument>;
  /** With `history`: what to store. */
  record?: RunRecord;
  /** With `history` and `quarantine`, for a run of the base branch. */
  health(): Promise<Redacted<Health> | undefined>;
  /** For the HTML report. */
  details(): Promise<Redacted<RunDetails>>;
  /** What the experiments showed, for a shard's digest. */
  proofs: ShardProofs;
  /** Every test, for an output that lists those that passed too. */
  results(): Redacted<TestResult>[];
  /** Knows the passwords that the run's traces show being typed, for a caller that shows more of the run. */
  reader: EvidenceReader;
}>;

/** Throws a UserError when the config or a baseline is broken. Experiments, patches and a model fail only to a note. */
export async function triage(run: Run, inputs: TriageInputs = {}): Promise<Triage> {
  const { secrets = [], language = 'en', repository, noTriage, allowEmpty } = inputs;
  const wording = { secrets, language };
  const reader = new EvidenceReader(secrets);
  const failures = failuresOf(run, secrets);
  const settings = await readSettings(run, failures.length > 0, inputs);

  const diagnosis =
    noTriage || failures.length === 0
      ? { causes: [], change: undefined, ...listFailures(run, failures, secrets), homeOf: undefined, notes: [] }
      : await diagnose(run, failures, reader, settings, inputs);
  const repeated = await repeatNewTests(run, { repository, openRunner: inputs.runnerForNewTests, secrets });
  const record = inputs.history && !noTriage ? recordRun(inputs.history, run, failures, diagnosis, secrets) : undefined;
  const parts = {
    ...diagnosis,
    notes: [...diagnosis.notes, ...settings.notes, ...repeated.notes, ...(record?.notes ?? [])],
    sinceLastPush: record?.sinceLastPush,
    addedQuarantine: settings.quarantine?.added,
    repeatedTests: repeated.tests ?? (run.repeated && [...run.repeated]),
    noTriage,
    allowEmpty,
  };
  return {
    document: toDocument(run, parts, wording),
    record,
    health: async () => record && (await readHealth(record.history, settings, inputs)),
    details: () => detailsOf({ run, causes: diagnosis.listed, homeOf: diagnosis.homeOf, reader, secrets }),
    proofs: proofsOf(diagnosis.causes, diagnosis.change),
    results: () => resultsOf(run, failures, reader),
    reader,
  };
}

async function diagnose(
  run: Run,
  failures: readonly Failure[],
  reader: EvidenceReader,
  { config, quarantine }: Settings,
  inputs: TriageInputs,
) {
  const { repository, pullRequest, history, testRunner, consultant } = inputs;
  const { secrets = [], language = 'en', progress = NO_PROGRESS } = inputs;
  const description = `${pullRequest?.title ?? ''}\n${pullRequest?.body ?? ''}`;
  const [change, ownersOf, base] = await Promise.all([
    repository?.change(),
    readOwners(repository),
    readBaseHistory(inputs.baseline ?? [], history, secrets),
  ]);

  // Read: what each failure shows, the code, and the hunks that could explain it.
  const gather = (some: readonly Failure[], passed?: readonly Attempt[]) =>
    gatherEvidence({ run, failures: some, config, reader, onBaseOf: base.onBaseOf, passed });
  const cases = await progress.stage('Reading the evidence', () => gather(failures));
  const codebase =
    repository && (await progress.stage('Reading the repository', () => loadCodebase(repository, change, run, cases)));
  const suspects = await findSuspects(withOutagesIn(cases, codebase?.source.graph), codebase, description, progress);

  // Decide: the rules, then people and the past, then experiments. A model may say what those try first.
  const past = await base.applyTo(causesOf(suspects.cases.map(judge)));
  const shards = withShardProofs(
    past.causes,
    change && codebase && { change, roleOf: (file) => codebase.source.graph.roleOf(file) },
  );
  const material = { ...codebase, testRunner, history, description, language, secrets, progress };
  const model = consult(consultant, past.causes, material);
  const topicsOf = (all: readonly Cause[], write: ReturnType<typeof causeWriter>) =>
    all.map((cause) => ({ cause, cluster: write(cause, 'en'), past: past.of(cause) }));
  const known = { run, codebase, pastOf: past.of, ownersOf, quarantine: quarantine?.given(base.failsAnew), secrets };
  if (testRunner && change && inputs.beforeExperiments) {
    const clusters = mostUrgentFirst(past.causes.map(withoutDiffSecrets)).map((c) => causeWriter(known)(c, language));
    const parts = {
      clusters,
      change,
      notes: suspects.notes,
      addedQuarantine: quarantine?.added,
      allowEmpty: inputs.allowEmpty,
    };
    await inputs.beforeExperiments(toDocument(run, parts, { secrets, language }));
  }
  const proposed = await model.propose(() =>
    topicsOf(mostUrgentFirst(shards.open.map(withoutDiffSecrets)), causeWriter(known)),
  );
  const examine: Examine = async (traced, passed) => {
    const again = withOutagesIn(await gather(traced, passed), codebase?.source.graph);
    return (await findSuspects(again, codebase, description, NO_PROGRESS)).cases.map(judge);
  };
  const proof = await prove(withProposals(shards.open, proposed), { ...known, testRunner, examine, progress });
  const decided = [...shards.proven, ...proof.causes];
  const causes = mostUrgentFirst(decided.map(withoutDiffSecrets));

  // Help: where an old failure began, patches for stale tests, and a model's account.
  const contexts = await suspects.lastCommitsFor(decided);
  const stale = await patchStaleTests(causes, { codebase, testRunner, secrets, progress });
  const write = causeWriter({ ...known, contexts, patches: stale.patches });
  const llm = await model.explain(() => topicsOf(causes, write));

  const homeOf = homeFinder(codebase?.files ?? [], run.runner);
  return {
    causes,
    listed: causes.map((cause) => ({ id: cause.id, failures: listedFailures(cause) })),
    homeOf: ({ test }: Failure) => homeOf(test && codebase?.source.fileOf(test)),
    clusters: causes.map((cause) => write(cause, language, llm.explanations.get(cause.id))),
    change,
    modelUsage: llm.usage,
    replies: llm.replies,
    notes: [...suspects.notes, ...proof.notes, ...stale.notes, ...llm.notes, ...past.notes],
  };
}
