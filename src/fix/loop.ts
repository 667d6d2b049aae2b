import { patchable, runAttempt, save, type Workshop, workable } from './attempt.ts';
import { isAbout } from './causes.ts';
import type { Session, Trial } from './session.ts';
import { isGreen, type Standing } from './test-state.ts';

export type StopReason = 'passed' | 'advice-only' | 'no-worker' | 'repeated' | 'max-attempts' | 'user';
export type Choice = 'continue' | 'unattended' | 'stop';
export type Ending = Readonly<{ reason: StopReason; standing: Standing }>;

export type Supervisor = Readonly<{
  maxAttempts: number;
  onAttempt(attempt: number, standing: Standing): void;
  /** After an attempt that left failures. Absent when nobody is there to answer. */
  ask?(standing: Standing): Promise<Choice>;
}>;

/** The last attempt kept nothing, and each of its tries ended as an earlier one had, with the same failures. */
function repeats(session: Session, standing: Standing): boolean {
  const { trials, attempts } = session;
  const last = trials.filter(({ attempt }) => attempt === attempts);
  const isEcho = ({ cause, outcome, reason, failures }: Trial) =>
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
    workable(standing, session).every((cause) => last.some((trial) => isAbout(trial, cause)))
  );
}

function reasonToStop({ session, worker }: Workshop, standing: Standing, maxAttempts: number): StopReason | undefined {
  if (isGreen(standing)) return 'passed';
  if (workable(standing, session).length === 0) return 'advice-only';
  if (!worker && patchable(standing, session).length === 0) return 'no-worker';
  if (session.attempts >= maxAttempts) return 'max-attempts';
  return repeats(session, standing) ? 'repeated' : undefined;
}

/** Runs the tests, and attempts repairs until there is a reason to stop. */
export async function runLoop(shop: Workshop, supervisor: Supervisor): Promise<Ending> {
  const { bench, session } = shop;
  const { maxAttempts } = supervisor;
  let { ask } = supervisor;
  let standing = await bench.refresh();
  for (let isAnswered = true; ; ) {
    const reason = reasonToStop(shop, standing, maxAttempts);
    if (reason) return { reason, standing };
    if (ask && !isAnswered) {
      const choice = await ask(standing);
      if (choice === 'stop') return { reason: 'user', standing };
      if (choice === 'unattended') ask = undefined;
      isAnswered = true;
      // The question is the moment at which a person edits a file.
      standing = await bench.refresh();
      continue;
    }
    save(shop);
    supervisor.onAttempt(session.attempts + 1, standing);
    standing = await runAttempt(shop, standing);
    session.attempts++;
    save(shop);
    isAnswered = false;
  }
}
