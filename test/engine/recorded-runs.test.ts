// Real failed runs whose causes were planted. Each stands for a kind of fault; truth.json is model-labelled.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { documentSchema } from '../../src/core/document/schema.ts';
import { analyze } from '../support/cli.ts';

const LINE_SLACK = 3;
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const namesOf = (tests) =>
  tests
    .map(({ title, project }) => `${title} [${project}]`)
    .sort()
    .join('\n');

describe.each(['shop', 'helpdesk'])('%s', (app) => {
  const fixtures = fileURLToPath(new URL(`../fixtures/${app}`, import.meta.url));
  const repo = mkdtempSync(join(tmpdir(), 'faultline-test-'));
  beforeAll(
    () => void execFileSync('git', ['clone', '--quiet', join(fixtures, 'repo.bundle'), repo], { stdio: 'ignore' }),
  );
  afterAll(() => rmSync(repo, { recursive: true, force: true }));

  test.each(readdirSync(join(fixtures, 'cases')))('%s gets its causes, verdicts, commits and hunks', (id) => {
    const folder = join(fixtures, 'cases', id);
    const { base, head, pr, baseline } = readJson(folder, 'case.json');
    const { causes } = readJson(folder, 'truth.json');
    const change = ['--repo', repo, '--base', base, '--head', head, '--pr-title', pr.title, '--pr-body', pr.body];
    const { clusters } = documentSchema.parse(
      analyze([join(folder, 'artifact'), ...change, ...(baseline ? ['--baseline', join(folder, baseline)] : [])]),
    );

    expect(clusters.map(({ tests }) => namesOf(tests)).sort()).toEqual(
      causes.map(({ tests }) => namesOf(tests)).sort(),
    );
    for (const cause of causes) {
      const { verdict, fromChange, suspects, evidence, diagnosis } = clusters.find(
        ({ tests }) => namesOf(tests) === namesOf(cause.tests),
      );
      expect([cause.verdict, ...(cause.alsoAccept ?? [])], cause.why).toContain(verdict);
      expect(fromChange, cause.why).toBe(cause.fromChange);
      expect(evidence).not.toEqual([]);
      expect(diagnosis.rootCause, 'says why, after what failed').toMatch(/\. [A-Z`]/);
      expect(suspects.slice(0, 1), cause.why).toMatchObject(
        cause.fromChange ? [{ commit: cause.commit, file: cause.file }] : [],
      );
      if (!cause.lines) continue;
      expect(suspects[0].lines[0], cause.why).toBeLessThanOrEqual(cause.lines[1] + LINE_SLACK);
      expect(suspects[0].lines[1], cause.why).toBeGreaterThanOrEqual(cause.lines[0] - LINE_SLACK);
    }
  });
});
