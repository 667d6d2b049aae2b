// One pull request with a commit for each scene, and its recorded run.
import { applyPatch, parsePatch } from 'diff';
import { beforeAll, expect, test } from 'vitest';
import { clustersOf, triageRecording } from './recording.ts';
import { after, before, testsOf } from './scene-project.ts';
import { BESIDE_A_SECRET, FAULTS, RENAMES } from './scenes.ts';

let document = { clusters: [] };
beforeAll(async () => {
  document = await triageRecording();
});

test.each(RENAMES)('mends $about', (scene) => {
  const clusters = clustersOf(document, scene);
  expect(clusters).toMatchObject([{ verdict: 'drift', fix: { verified: false } }]);
  const files = testsOf(scene);
  const patches = new Map(parsePatch(clusters[0].fix.diff).map((patch) => [patch.newFileName.slice(2), patch]));
  expect(Object.keys(files)).toEqual(expect.arrayContaining([...patches.keys()]));
  for (const [file, text] of Object.entries(files))
    expect(applyPatch(before(text), patches.get(file) ?? '', { autoConvertLineEndings: false })).toBe(after(text));
});

test.each(FAULTS)('gives no patch for $about', (scene) => {
  expect(clustersOf(document, scene).map(({ fix }) => fix)).toEqual([undefined]);
});

test('withholds a patch that would show a password, and says so', () => {
  const [{ fix, evidence }] = clustersOf(document, BESIDE_A_SECRET);
  expect(fix).toBeUndefined();
  expect(evidence[0].summary).toContain('would show a password or key that stands in `e2e/login.spec.ts`');
  expect(JSON.stringify(document)).not.toContain('hunter2');
});
