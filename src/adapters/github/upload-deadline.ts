import { setTimeout as sleep } from 'node:timers/promises';

/** `@actions/artifact` would retry for a minute and a half. */
const DEADLINE_SECONDS = 15;

async function giveUp(): Promise<never> {
  await sleep(DEADLINE_SECONDS * 1000, undefined, { ref: false });
  throw new Error(`no success within ${DEADLINE_SECONDS} s`);
}

/** An upload that is given up goes on retrying, so the process has to be ended afterwards. */
export const withinDeadline = <T>(upload: Promise<T>): Promise<T> => Promise.race([upload, giveUp()]);
