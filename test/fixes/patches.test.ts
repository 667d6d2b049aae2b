// One pull request with a commit for each scene, run in a real browser, and triaged by the built CLI.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { freePort } from '../engine/project.ts';
import { analyze } from '../support/cli.ts';
import { gitBytes } from '../support/github/git.ts';
import { after, sceneProject, testsOf } from './scene-project.ts';
import { BESIDE_A_SECRET, FAULTS, RENAMES } from './scenes.ts';

const SLOW = 900_000;
const folder = mkdtempSync(join(tmpdir(), 'faultline-test-'));
let repo: ReturnType<typeof sceneProject>;
let document: ReturnType<typeof analyze>;

beforeAll(async () => {
  repo = sceneProject(folder, [...RENAMES, ...FAULTS, BESIDE_A_SECRET]);
  const run = repo.playwright('head', { env: { PORT: await freePort(), PATIENCE: '2500', TRACE: '1' } });
  document = analyze([run, '--repo', folder, '--base', 'main']);
}, SLOW);
beforeEach(() => void repo.git('checkout', '--quiet', '.'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const specOf = ({ id }) => `${id}.spec.ts`;
const clustersOf = (scene) => document.clusters.filter(({ tests }) => tests.some(({ file }) => file === specOf(scene)));

test.each(RENAMES)('mends $about', (scene) => {
  const clusters = clustersOf(scene);
  expect(clusters).toMatchObject([{ verdict: 'drift', fix: { verified: false } }]);
  gitBytes(folder, ['apply'], clusters[0].fix.diff);
  const files = testsOf(scene);
  for (const [file, text] of Object.entries(files)) expect(readFileSync(join(folder, file), 'utf8')).toBe(after(text));
  expect(Object.keys(files)).toEqual(expect.arrayContaining(repo.git('diff', '--name-only').split('\n')));
});

test.each(FAULTS)('gives no patch for $about', (scene) => {
  expect(clustersOf(scene).map(({ fix }) => fix)).toEqual([undefined]);
});

test('withholds a patch that would show a password, and says so', () => {
  const [{ fix, evidence }] = clustersOf(BESIDE_A_SECRET);
  expect(fix).toBeUndefined();
  expect(evidence[0].summary).toContain('would show a password or key that stands in `e2e/login.spec.ts`');
  expect(JSON.stringify(document)).not.toContain('hunter2');
});

test('with all the patches applied, their tests pass', { timeout: SLOW }, async () => {
  for (const { fix } of document.clusters) if (fix) gitBytes(folder, ['apply'], fix.diff);
  const env = { PORT: await freePort(), PATIENCE: '15000' };
  const run = repo.playwright('patched', { env, args: RENAMES.map((scene) => `e2e/${specOf(scene)}`) });
  const { stats } = JSON.parse(readFileSync(join(run, 'report.json'), 'utf8'));
  const mended = RENAMES.flatMap(clustersOf).flatMap(({ tests }) => tests);
  expect(stats).toMatchObject({ expected: mended.length, unexpected: 0, skipped: 0 });
});
