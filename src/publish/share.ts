// GitHub has no way to write only what is unchanged. So each step reads, writes, and reads again until nothing is amiss.
import { join, type Standing } from './standing.ts';

/** Each further round needs yet another job that finishes in the same second. */
const MOST_ROUNDS = 5;

/** Somewhere that shows the standing results, and that other jobs write too. */
export interface SharedOutput {
  read(): Promise<Standing>;
  /** Shows these results unless the last `read` found them shown, and says whether it wrote. */
  update(standing: Standing): Promise<boolean>;
}

/**
 * Adds this step's result to the outputs, in their order, and returns what then stands. The check run must come first:
 * a new one overwrites nothing, so whoever writes last finds every other job's result there.
 */
export async function share(outputs: readonly SharedOutput[], add: (found: Standing) => Standing): Promise<Standing> {
  const read = () => Promise.all(outputs.map((output) => output.read()));
  let standing = add(join(...(await read())));
  for (let round = 1; ; round++) {
    let wrote = false;
    for (const output of outputs) if (await output.update(standing)) wrote = true;
    if (!wrote || round === MOST_ROUNDS) return standing;
    standing = join(standing, ...(await read()));
  }
}
