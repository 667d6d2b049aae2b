import { type FixLoop, patchable, runAttempt, save, workable } from './attempt.ts';
import { isAbout } from './causes.ts';
import type { Session, TriedEdit } from './session.ts';
import { isGreen, type TestState } from './test-state.ts';

export type StopReason = 'passed' | 'advice-only' | 'no-worker' | 'repeated' | 'max-attempts' | 'user';
export type Choice = 'continue' | 'unattended' | 'stop';
export type Ending = Readonly<{ reason: StopReason; state: TestState }>;

export type Supervisor = Readonly<{
  maxAttempts: number;
  onAttempt(attempt: number, state: TestState): void;
  /** After an attempt that left failures. Absent when nobody is there to answer. */
  ask?(state: TestState): Promise<Choice>;
}>;

/** The last attempt kept nothing, and each of its tries ended as an earlier one had, with the same failures. */
function repeats(session: Session, state: TestState): boolean {
  const { trials, attempts } = session;
  const last = trials.filter(({ attempt }) => attempt === attempts);
  const isEcho = ({ cause, outcome, reason, failures }: TriedEdit) =>
    trials.some(
      (earlier) =>
        earlier.attempt < attempts &&
        earlier.cause.id === cause.id &&
        earlier.outcome === outcome &&
        earlier.failures === failures &&
        (outcome !== 'refused' || earlier.reason === reason),
    );
  return (
    last.every((trial) => trial.outcome !== 'kept' && isEcho(trial)) &&
    workable(state, session).every((cause) => last.some((trial) => isAbout(trial, cause)))
  );
}

function reasonToStop({ session, worker }: FixLoop, state: TestState, maxAttempts: number): StopReason | undefined {
  if (isGreen(state)) return 'passed';
  if (workable(state, session).length === 0) return 'advice-only';
  if (!worker && patchable(state, session).length === 0) return 'no-worker';
  if (session.attempts >= maxAttempts) return 'max-attempts';
  return repeats(session, state) ? 'repeated' : undefined;
}

/** Runs the tests, and attempts repairs until there is a reason to stop. */
export async function runLoop(loop: FixLoop, supervisor: Supervisor): Promise<Ending> {
  const { verifier, session } = loop;
  const { maxAttempts } = supervisor;
  let { ask } = supervisor;
  let state = await verifier.refresh();
  for (let isAnswered = true; ; ) {
    const reason = reasonToStop(loop, state, maxAttempts);
    if (reason) return { reason, state };
    if (ask && !isAnswered) {
      const choice = await ask(state);
      if (choice === 'stop') return { reason: 'user', state };
      if (choice === 'unattended') ask = undefined;
      isAnswered = true;
      // The question is the moment at which a person edits a file.
      state = await verifier.refresh();
      continue;
    }
    save(loop);
    supervisor.onAttempt(session.attempts + 1, state);
    state = await runAttempt(loop, state);
    session.attempts++;
    save(loop);
    isAnswered = false;
  }
}
