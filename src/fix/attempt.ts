import type { Progress } from '../domain/progress.ts';
import { UserError } from '../domain/user-error.ts';
import { shortHash } from '../text/hash.ts';
import { clip } from '../text/text.ts';
import { accountIn } from './account.ts';
import { batchesOf } from './batches.ts';
import { promptFor } from './brief.ts';
import { causesIn, isAbout, type OpenCause } from './causes.ts';
import { hashOfFailures } from './compare.ts';
import type { EditVerifier, Judgement } from './edit-verifier.ts';
import { testEditsIn, weakenedBy } from './guard.ts';
import { likelyFiles } from './likely-files.ts';
import { patched } from './patching.ts';
import type { Records, Work, Worker, Workspace } from './ports.ts';
import type { Session, TriedEdit } from './session.ts';
import type { TestState } from './test-state.ts';

const LONGEST_DIFF = 1_500;

export type FixLoop = Readonly<{
  verifier: EditVerifier;
  workspace: Workspace;
  /** Without one, only Faultline's own patches are tried. */
  worker?: Worker;
  records: Records;
  session: Session;
  debug: boolean;
  progress: Progress;
  onTrial(trial: TriedEdit): void;
}>;

type Offer = Pick<Work, 'snapshot' | 'problem' | 'timedOut'> & Pick<TriedEdit, 'by' | 'batch' | 'offer' | 'account'>;

const offerOf = ({ cluster }: OpenCause) => cluster.fix && shortHash(cluster.fix.diff, 12);

export const workable = (state: TestState, session: Session): OpenCause[] =>
  causesIn(state, session).filter(({ advice }) => !advice);

/** The causes for which Faultline has a patch of its own that it has not tried. */
export const patchable = (state: TestState, session: Session): OpenCause[] =>
  workable(state, session).filter(
    (cause) =>
      cause.cluster.fix && cause.leeway === 'update' && !session.trials.some(({ offer }) => offer === offerOf(cause)),
  );

export const save = ({ records, session }: FixLoop): void =>
  records.saveSession(`${JSON.stringify(session, null, 2)}\n`);

const stemOf = ({ attempts }: Session, { cluster }: OpenCause, by: TriedEdit['by']) =>
  `attempt-${attempts + 1}-${by}-${cluster.id.replace(/\W+/g, '-')}`;

function unfinished({ snapshot, problem, timedOut, by }: Offer, from: TestState): Judgement | undefined {
  const who = by === 'patch' ? 'The patch does not apply:' : `The ${by === 'model' ? 'model' : 'worker'}`;
  if (timedOut) return { outcome: 'timed-out', reason: `${who} ${problem}.` };
  // An agent may exit with an error after a sound edit, as when it runs out of turns. The tests decide then.
  if (snapshot !== from.snapshot) return undefined;
  return { outcome: problem ? 'failed' : 'no-change', reason: `${who} ${problem ?? 'changed no file'}.` };
}

async function settle(loop: FixLoop, cause: OpenCause, from: TestState, offer: Offer): Promise<void> {
  const { verifier, workspace, records, session } = loop;
  const { snapshot: to, by, batch, account } = offer;
  const [changes, diff] = await Promise.all([workspace.changes(from.snapshot, to), workspace.diff(from.snapshot, to)]);
  // Before it is judged, so that a kill cannot lose the worker's edit.
  const file = `${stemOf(session, cause, by)}.patch`;
  const patch = diff ? records.savePatch(file, diff) : undefined;
  const judged =
    unfinished(offer, from) ??
    (await verifier.judge({ cause, from: from.snapshot, to, changes, isOwnPatch: by === 'patch' }));
  if (judged.delivered) records.savePatch(file, judged.delivered);
  const trial: TriedEdit = {
    attempt: session.attempts + 1,
    cause: { id: cause.cluster.id, title: cause.cluster.title, tests: [...cause.tests] },
    by,
    batch,
    offer: offer.offer,
    outcome: judged.outcome,
    reason: from.redact(judged.reason),
    account,
    files: changes.map(({ path }) => path),
    editsTests: testEditsIn(changes, from).length > 0,
    diff: clip(from.redact(diff.replace(/^(diff --git|index) .*\n/gm, '')), LONGEST_DIFF),
    patch,
    fixed: [...(judged.fixed ?? [])],
    failures: judged.failures ?? hashOfFailures(from),
  };
  session.trials.push(trial);
  save(loop);
  loop.onTrial(trial);
}

async function assign(loop: FixLoop, worker: Worker, cause: OpenCause, state: TestState): Promise<Work> {
  const { session, records, debug } = loop;
  const { snapshot, redact, subfolder } = state;
  const files = await likelyFiles(cause.cluster, state);
  const earlier = session.trials.filter((trial) => isAbout(trial, cause));
  const testCommand = worker.kind === 'agent' ? session.testCommand : undefined;
  const prompt = redact(promptFor({ cause, files, earlier, testCommand, subfolder }));
  const stem = stemOf(session, cause, worker.kind);
  if (debug) records.saveLog(`${stem}.prompt.md`, prompt);
  const assignment = { snapshot, prompt, files, attempt: session.attempts + 1, causeId: cause.cluster.id };
  const work = await worker.work({ ...assignment, redacted: redact });
  if (debug && work.prompt !== prompt) records.saveLog(`${stem}.prompt.md`, work.prompt);
  if (debug) records.saveLog(`${stem}.output.txt`, redact(work.output));
  return work;
}

async function runBatch(loop: FixLoop, worker: Worker, causes: readonly OpenCause[], from: TestState, batch: number) {
  const title = causes.length > 1 ? `${causes.length} workers are at work` : 'A worker is at work';
  // No test runs until all are done, since a worker may start the app on the same port.
  const done = await loop.progress.stage(title, () =>
    Promise.all(causes.map(async (cause) => ({ cause, work: await assign(loop, worker, cause, from) }))),
  );
  // An agent can write to the checkout itself. That cannot be told from the user's edit, so it is not undone.
  const meanwhile = await loop.workspace.changes(from.snapshot, await loop.workspace.snapshot());
  const weakened = worker.kind === 'agent' && weakenedBy(meanwhile, from);
  for (const { cause, work } of done)
    await settle(loop, cause, from, { ...work, by: worker.kind, batch, account: accountIn(from.redact(work.reply)) });
  if (weakened) {
    throw new UserError(
      `While a worker ran, an edit was made in your checkout itself, and a pass would now prove less. ${weakened}`,
      'If the edit is not yours, take it back and keep the agent in its own folder. Then run again with --resume.',
    );
  }
}

/**
 * Gives each cause one try: Faultline's patch, and a worker if that leaves it open. The causes are worked out anew after
 * each step, since one fix can end several. An interrupted attempt goes on where it was.
 */
export async function runAttempt(loop: FixLoop, start: TestState): Promise<TestState> {
  const { verifier, workspace, worker, session } = loop;
  for (let state = start; ; state = await verifier.refresh()) {
    const [stale] = patchable(state, session);
    if (stale) {
      const result = await patched(workspace, state.snapshot, stale.cluster.fix?.diff ?? '');
      const account = { rootCause: stale.cluster.diagnosis.summary };
      await settle(loop, stale, state, { ...result, by: 'patch', offer: offerOf(stale), account });
      continue;
    }
    const worked = session.trials.filter(({ attempt, by }) => attempt > session.attempts && by !== 'patch');
    const waiting = workable(state, session).filter((cause) => !worked.some((trial) => isAbout(trial, cause)));
    const [next] = await batchesOf(waiting, state);
    if (!worker || !next) return state;
    await runBatch(loop, worker, next, state, (worked.at(-1)?.batch ?? 0) + 1);
  }
}
