import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { pushEvent } from '../support/github/events.ts';
import { RUN_ID } from '../support/github/server.ts';
import { runAction } from '../support/runner.ts';
import { GREEN_REPORT, messagesOf, recordedPull, recordedRun } from './scenes.ts';

test("a push's run and a pull request's that post at once leave one comment, and other people's alone", async () => {
  const { github, pull, event, artifact } = await recordedRun();
  github.upload('playwright-report', artifact, { runId: RUN_ID + 1 });
  const copy = github.addComment(pull, 'mallory', '<!-- faultline:v1 tag= run=1 -->\nA copy');
  const otherSuite = github.addComment(pull, github.login, '<!-- faultline:v1 tag=web run=1 -->\nAnother suite');
  const waiting = [];
  github.beforeAnswer = async (request) => {
    if (!/^POST .*comments/.test(request)) return;
    await new Promise((release) => {
      if (waiting.push(release) >= 2) for (const one of waiting) one();
    });
  };
  const push = pushEvent({ after: pull.head.sha, branch: 'topic' });

  const results = await Promise.all([runAction(github, event), runAction(github, push, { runId: RUN_ID + 1 })]);

  expect(github.comments).toEqual([copy, otherSuite, expect.objectContaining({ body: expect.stringContaining('🔴') })]);
  expect(github.comments[2].body.match(/^### /gm)).toHaveLength(1);
  expect(results.flatMap((result) => messagesOf(result, 'warning'))).toEqual([]);
});

test("a green job of a matrix leaves the red one's comment, check and history, until that passes", async () => {
  const { github, event, artifact } = await recordedPull();
  const green = join(scratch(), 'report.json');
  writeFileSync(green, GREEN_REPORT['report.json']);
  const job = (os: string, report: string, attempt = 1) =>
    runAction(github, event, { attempt, inputs: { 'report-path': report, matrix: JSON.stringify({ os }) } });
  await job('linux', artifact);
  // The record is then out of the API's reach.
  delete github.permissions.actions;

  const result = await job('windows', green);

  expect(github.comments).toMatchObject([{ body: expect.stringMatching(/^.*\n### 🔴.*`test \(linux\)`/s) }]);
  expect(github.checkRuns.map(({ conclusion }) => conclusion)).toEqual(['failure']);
  expect(result.summary).toMatch(/All clear.*Another job has findings/s);
  const [record, ...others] = github.artifacts.filter(({ name }) => name.startsWith('faultline-history'));
  const { runs } = JSON.parse(gunzipSync(unzipSync(record.bytes)['faultline-history.json.gz']).toString());
  expect([runs, others]).toMatchObject([[{ results: expect.stringContaining('x') }], []]);

  await job('linux', green, 2);

  expect(github.comments).toMatchObject([{ body: expect.stringMatching(/^.*\n### ✅/) }]);
  expect(github.checkRuns.at(-1).conclusion).toBe('success');
});
