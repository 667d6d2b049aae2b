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
type Work = (env: Record<string, string>) => Ended | Promise<Ended>;

/** With nothing else of this environment: `NODE_EXTRA_CA_CERTS` alone can triple the time that Node takes to start. */
export const node =
  (...args: string[]): Work =>
  (env) => {
    const [cwd, start] = [scratch(), performance.now()];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd,
      env: { PATH: process.env.PATH, ...env },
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

const medianOf = (runs) => ({
  ...runs[0],
  seconds: median(runs.map(({ seconds }) => seconds)),
  cpu: median(runs.map(({ cpu }) => cpu)),
  megabytes: median(runs.map(({ megabytes }) => megabytes)),
});

/** Medians of runs that take turns, so that a busy spell of the machine slows all of them alike. */
export async function measure(works: Work[]) {
  const usageFile = join(scratch(), 'usage.json');
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(PROBE)}`, BENCH_USAGE_FILE: usageFile };
  const runs = works.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const result = await work(env);
      const usage = JSON.parse(readFileSync(usageFile, 'utf8'));
      runs[index].push({ seconds: result.seconds, result, ...usage });
    }
  }
  return runs.map(medianOf);
}
