import { log } from './log.ts';

/** Runs a part that the triage and the comment can do without. Any failure of it, a bug included, only warns. */
export async function optional<T>(setback: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    log.warning(`${setback}: ${error instanceof Error ? error.message : error}`);
    if (error instanceof Error && error.stack) log.info(error.stack);
    return undefined;
  }
}
