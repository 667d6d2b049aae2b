import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';
import { scratch } from '../test/support/cli.ts';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const PROBE = fileURLToPath(new URL('probe.cjs', import.meta.url));

type Ended = { seconds: number };

/** Starts one process with these variables, and gives its result and its own time once it has ended. */
export type Work = (env: Record<string, string>) => Ended | Promise<Ended>;

/** With nothing else of this environment: `NODE_EXTRA_CA_CERTS` alone can triple the time of `node -e 0`. */
export const node =
  (...args: string[]): Work =>
  (env) => {
    const [cwd, start] = [scratch(), performance.now()];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd,
      env: { PATH: process.env.PATH, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME, ...env },
      maxBuffer: 1 << 30,
    });
    if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}: ${stderr}`);
    return { stdout, seconds: (performance.now() - start) / 1000 };
  };

export const cli = (...args: string[]) => node(join(inject('bundle'), 'cli.js'), ...args);
export const analyze = (...args: string[]) => cli('analyze', ...args, '--format', 'json');
export const floor = (...files: string[]) =>
  node('-e', 'for (const file of process.argv.slice(1)) JSON.parse(fs.readFileSync(file, "utf8"))', ...files);

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const medianOf = (runs) => ({
  ...runs[0],
  seconds: median(runs.map(({ seconds }) => seconds)),
  cpu: median(runs.map(({ cpu }) => cpu)),
  megabytes: median(runs.map(({ megabytes }) => megabytes)),
});

/**
 * Medians of runs that take turns, so that a busy spell of the machine slows all of them alike. The probe gives CPU time
 * and memory, but loading it would pad a floor as small as `node -e 0`.
 */
export async function measure(works: Work[], { rounds = ROUNDS, probed = true } = {}) {
  const usageFile = join(scratch(), 'usage.json');
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(PROBE)}`, BENCH_USAGE_FILE: usageFile };
  const runs = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      const result = await work(probed ? env : {});
      const usage = probed ? JSON.parse(readFileSync(usageFile, 'utf8')) : {};
      runs[index].push({ seconds: result.seconds, result, ...usage });
    }
  }
  return runs.map(medianOf);
}
