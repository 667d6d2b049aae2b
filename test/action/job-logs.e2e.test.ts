import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonReport } from '../reports/support.ts';
import { scratch } from '../support/cli.ts';
import { reruns } from '../support/github/artifact-routes.ts';
import { runAction } from '../support/runner.ts';
import { BROKEN_PRICE, PRICE, projectPull } from './scenes.ts';

const TYPE_ERROR = "src/price.js(3,16): error TS2532: Object is possibly 'undefined'.";
const at = (second: number) => new Date(Date.UTC(2025, 0, 1, 0, 0, second)).toISOString();
const brokenPull = () => projectPull({ 'src/price.js': PRICE }, { 'src/price.js': BROKEN_PRICE });

function finishJob(github, command: string, output: string[]) {
  const times = { conclusion: 'failure', started_at: at(-5), completed_at: at(90) };
  const lines = [`##[group]Run ${command}`, command, '##[endgroup]', ...output];
  const log = [...lines, '##[error]Process completed with exit code 1.'].map((line) => `${at(0)} ${line}\n`).join('');
  const jobs = [{ id: 7, name: 'e2e', ...times, steps: [{ name: command, ...times }] }];
  reruns.set(github, { starts: {}, jobs, logs: { 7: log } });
}

test("with no report, triages the failed build in a finished job's log", async () => {
  const { github, event } = await brokenPull();
  finishJob(github, 'npm run build', [TYPE_ERROR]);
  const { status, document } = await runAction(github, event);
  expect(status).toBe(1);
  expect(document.clusters).toMatchObject([{ fromChange: true, suspects: [{ file: 'src/price.js' }] }]);
  for (const part of ['the build fails', 'TS2532', 'e2e › npm run build'])
    expect(github.comments[0].body).toContain(part);
});

test('with no report, triages the failed build in `server-log`', async () => {
  const { github, event } = await brokenPull();
  const workspace = scratch();
  writeFileSync(join(workspace, 'build.log'), TYPE_ERROR);
  const { status, document } = await runAction(github, event, { workspace, inputs: { 'server-log': '*.log' } });
  expect([status, document.clusters[0].fromChange]).toEqual([1, true]);
});

test("reads the web server's lines in the log of the job that wrote a JSON report", async () => {
  const { github, event } = await brokenPull();
  const message = "Error: expect(locator).toBeVisible() failed\n\nLocator: getByText('Paid')";
  github.upload('playwright-report', { 'report.json': jsonReport([{ title: 'pays', outcome: 'failed', message }]) });
  finishJob(github, 'npx playwright test', [
    '[WebServer] RangeError: no such coupon',
    '[WebServer]     at total (/ci/app/src/price.js:3:16)',
  ]);
  const { document } = await runAction(github, event);
  expect(document.clusters).toMatchObject([{ fromChange: true, suspects: [{ file: 'src/price.js' }] }]);
  expect(github.comments[0].body).toContain('at total (/ci/app/src/price.js:3:16)');
});
