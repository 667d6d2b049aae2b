import { expect, test } from 'vitest';
import { outdatedAmong, uploadsOf } from '../../src/adapters/github/artifact-attempts.ts';

const MINUTE = 60_000;
const starts = [{ attempt: 2, start: 10 * MINUTE }];
const artifactsOf = (minutes) => minutes.map(([name, minute], id) => ({ id, name, createdAt: minute * MINUTE }));
const period = (name, from, to) => ({ name, start: from * MINUTE, end: to * MINUTE });
const job = (name, from, to, step = 'Upload the report') => ({
  ...period(name, from, to),
  steps: [period(step, to - 1, to)],
});

test.each([
  [
    'the attempt',
    [
      ['r-1', 1],
      ['r-2', 11],
    ],
    ['r-', 'r-'],
  ],
  [
    'the shard, then the attempt',
    [
      ['r-1-1', 1],
      ['r-2-1', 1],
      ['r-2-2', 11],
    ],
    ['r-1-', 'r-2-', 'r-2-'],
  ],
  [
    'the attempt, then the shard',
    [
      ['r-1-1', 1],
      ['r-1-2', 1],
      ['r-2-2', 11],
    ],
    ['r--1', 'r--2', 'r--2'],
  ],
  [
    'the job',
    [
      ['r-1', 1],
      ['r-2', 1],
      ['r-2', 11],
    ],
    ['r-1', 'r-2', 'r-2'],
  ],
])('numbers in names that are %s', (_, minutes, jobNames) => {
  expect(uploadsOf(artifactsOf(minutes), { latest: 2, starts, jobs: [] }).map(({ jobName }) => jobName)).toEqual(
    jobNames,
  );
});

test.each([
  ['its job ran again', [['a', 4.5]], [job('a', 0, 5), job('a', 10, 15)], ['a']],
  ['only the triage ran again', [['a', 4.5]], [job('a', 0, 5), job('triage', 6, 7), job('triage', 10, 11)], []],
  ['its job is listed again but did not run', [['a', 4.5]], [job('a', 0, 5), job('a', 0, 5)], []],
  ['a job beside it ran again', [['a', 4.5]], [job('a', 0, 5), job('lint', 0, 5, 'Lint'), job('lint', 10, 12)], []],
  [
    'the other shard ran again',
    [
      ['a', 4.5],
      ['b', 14.5],
    ],
    [job('a', 0, 5), job('b', 0, 5), job('b', 10, 15)],
    [],
  ],
  [
    'both ran again',
    [
      ['a', 4.5],
      ['b', 14.5],
    ],
    [job('a', 0, 5), job('a', 10, 15), job('b', 10, 15)],
    ['a'],
  ],
  ['the jobs are unknown, and nothing is new', [['a-attempt-1', 4]], [], ['a-attempt-1']],
  [
    'the jobs are unknown, and another report is new',
    [
      ['a-attempt-1', 4],
      ['b-attempt-2', 14],
    ],
    [],
    [],
  ],
])("an earlier attempt's report when %s", (_, minutes, jobs, outdated) => {
  const attempts = { latest: 2, starts, jobs };
  expect(outdatedAmong(uploadsOf(artifactsOf(minutes), attempts), attempts).map(({ name }) => name)).toEqual(outdated);
});
