// The patches for the recorded scenes, applied by git and run in a real browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireChromium } from '../support/chromium.ts';
import { scratch } from '../support/cli.ts';
import { gitBytes } from '../support/github/git.ts';
import { withChanges } from '../support/memory-repository.ts';
import { freePort, project } from '../triage/project.ts';
import { clustersOf, HISTORY, saveRecording, specOf, triageRecording } from './recording.ts';
import { after, testsOf } from './scene-project.ts';
import { RENAMES } from './scenes.ts';

test('with all the patches applied, their tests pass', { timeout: 900_000 }, async () => {
  await requireChromium();
  const head = HISTORY.commits.reduce((files, { changes }) => withChanges(files, changes), HISTORY.files);
  const { folder, playwright } = project(scratch(), head);
  if (process.env.RECORD_SCENES)
    saveRecording(playwright('head', { env: { PORT: await freePort(), PATIENCE: '2500', TRACE: '1' } }), folder);

  const document = await triageRecording();
  for (const { fix } of document.clusters) if (fix) gitBytes(folder, ['apply'], fix.diff);
  for (const [file, text] of RENAMES.flatMap((scene) => Object.entries(testsOf(scene))))
    expect(readFileSync(join(folder, file), 'utf8')).toBe(after(text));

  const env = { PORT: await freePort(), PATIENCE: '15000' };
  const run = playwright('patched', { env, args: RENAMES.map((scene) => `e2e/${specOf(scene)}`) });
  const { stats } = JSON.parse(readFileSync(join(run, 'report.json'), 'utf8'));
  const mended = RENAMES.flatMap((scene) => clustersOf(document, scene)).flatMap(({ tests }) => tests);
  expect(stats).toMatchObject({ expected: mended.length, unexpected: 0, skipped: 0 });
});
