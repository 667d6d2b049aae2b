import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzip, gzip } from '../src/adapters/files/gzip.ts';
import { HISTORY_LIMITS, type PastRun, RESULT_MARKS } from '../src/history/history.ts';
import { readRecord } from '../src/history/record.ts';
import { packRecord } from '../src/history/stored.ts';
import { hex, seeded } from './causes.ts';

const HOUR_MS = 3_600_000;

export function recordIn(folder: string) {
  const bytes = readFileSync(join(folder, readdirSync(folder)[0]));
  return { size: bytes.length, history: readRecord(folder, gunzip(bytes, HISTORY_LIMITS.unpackedBytes)) };
}

/**
 * Writes a record of many runs, each with as many failures and signatures as the one run recorded in `source`. Every
 * run fails in other tests and with other signatures, so none compresses against another.
 */
export async function writeLongHistory(source: string, folder: string, count: number) {
  const { history } = recordIn(source);
  const [real] = history.runs;
  const random = seeded(count);
  const runs = Array.from({ length: count }, (_, index): PastRun => {
    const marks = Array(history.tests.length).fill(RESULT_MARKS.passed);
    const failOne = () => {
      let position = 0;
      while (position === 0 || marks[position] !== RESULT_MARKS.passed) position = random(marks.length);
      marks[position] = RESULT_MARKS.failed;
      return position;
    };
    const failures = real.failures.map(({ cause, tests }) => ({
      signature: `1:${hex(random, 12)}`,
      cause,
      tests: tests.map(failOne).sort((a, b) => a - b),
    }));
    const at = new Date(Date.parse(real.at) - (count - index) * HOUR_MS).toISOString();
    return { ...real, id: `run-${index}`, at, commit: hex(random, 40), results: marks.join(''), failures };
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'faultline-history.json.gz'), await packRecord({ ...history, runs }, real.at, gzip));
}
