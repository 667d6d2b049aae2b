import * as z from 'zod';
import { UserError } from '../domain/user-error.ts';

const VERSION = 1;

const OUTCOMES = [
  'kept',
  'no-change',
  'no-effect',
  'broke',
  'refused',
  'conflict',
  'timed-out',
  'failed',
  'not-needed',
] as const;

const account = z.object({ rootCause: z.string().optional(), fix: z.string().optional(), why: z.string().optional() });

/** One patch or one worker, on one cause. */
const trial = z.object({
  attempt: z.int().positive(),
  cause: z.object({ id: z.string(), title: z.string(), tests: z.array(z.string()) }),
  by: z.enum(['patch', 'agent', 'model']),
  /** Workers with the same attempt and batch ran at the same time. */
  batch: z.int().positive().optional(),
  /** A hash of Faultline's own patch, which is tried once. */
  offer: z.string().optional(),
  outcome: z.enum(OUTCOMES),
  reason: z.string(),
  account,
  files: z.array(z.string()),
  editsTests: z.boolean(),
  /** Redacted and cut short, for the next worker. */
  diff: z.string(),
  /** The file that holds all of it. */
  patch: z.string().optional(),
  fixed: z.array(z.string()),
  /** A hash of how the tests failed afterwards. */
  failures: z.string(),
});

const session = z.object({
  version: z.literal(VERSION),
  startedAt: z.string(),
  testCommand: z.string(),
  allowTestEdits: z.boolean().optional(),
  /** Finished ones. */
  attempts: z.int().nonnegative(),
  trials: z.array(trial),
  /** Tests that once showed a regression. A worker's edit to the app must not make one look like drift later. */
  regressions: z.array(z.string()),
  /** Tests that failed and then passed on the same code. */
  flaky: z.array(z.string()),
});

export type Account = z.infer<typeof account>;
export type TriedEdit = z.infer<typeof trial>;
export type EditOutcome = TriedEdit['outcome'];
export type Session = z.infer<typeof session>;

export const newSession = (startedAt: string, testCommand: string): Session => ({
  version: VERSION,
  startedAt,
  testCommand,
  attempts: 0,
  trials: [],
  regressions: [],
  flaky: [],
});

export function openSession(file: string, text: string): Session {
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(text);
  } catch {
    // Reported below, as any other damage.
  }
  if (typeof data?.version === 'number' && data.version > VERSION) {
    throw new UserError(
      `The session in "${file}" is of version ${data.version}, and this Faultline reads version ${VERSION}.`,
      'Update Faultline, or pass --fresh to start again.',
    );
  }
  const opened = session.safeParse(data);
  if (opened.success) return opened.data;
  throw new UserError(
    `The session in "${file}" is damaged.`,
    'Pass --fresh to start again. The fixes that it kept are in your files.',
  );
}
