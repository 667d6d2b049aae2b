// Small reports and repositories, each made after a public bug report. Its expect.json says what is right.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, faultline, scratch } from '../support/cli.ts';

const CASES = join(import.meta.dirname, '../fixtures/cases');

test.each(readdirSync(CASES))('%s', (name) => {
  const cwd = scratch();
  cpSync(join(CASES, name), cwd, { recursive: true });
  if (existsSync(join(cwd, 'repo.bundle')))
    execFileSync('git', ['clone', 'repo.bundle', 'repo'], { cwd, stdio: 'pipe' });
  const want = JSON.parse(readFileSync(join(cwd, 'expect.json'), 'utf8'));

  const { clusters, totals } = analyze(want.args, { cwd });
  const comment = faultline(['analyze', ...want.args, '--format', 'markdown'], { cwd }).stdout;

  expect(clusters.length).toBeGreaterThan(0);
  expect(totals).toMatchObject(want.totals ?? {});
  if (want.clusters) expect(clusters).toHaveLength(want.clusters);
  for (const { verdict } of clusters) {
    if (want.verdicts) expect(want.verdicts).toContain(verdict);
    if (want.notVerdicts) expect(want.notVerdicts).not.toContain(verdict);
  }
  for (const text of want.mentions ?? []) expect(comment).toContain(text);
  for (const text of want.omits ?? []) expect(comment).not.toContain(text);
});
