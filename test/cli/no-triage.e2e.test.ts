import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { documentSchema } from '../../src/document/schema.ts';
import { recordedPull } from '../action/scenes.ts';
import { folderOf, jsonReport } from '../reports/support.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';
import { runAction } from '../support/runner.ts';

const REFUSED = 'Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/';
const report = () =>
  folderOf({
    'r.json': jsonReport([
      { title: 'a retry helps', outcome: 'flaky' },
      { title: 'pays', outcome: 'failed', message: REFUSED },
      { title: 'refunds', outcome: 'failed', message: REFUSED },
      { title: 'lists', outcome: 'passed' },
    ]),
  });

test.each([
  ['--no-triage', ['--no-triage'], {}],
  ['FAULTLINE_NO_TRIAGE=1', [], { FAULTLINE_NO_TRIAGE: '1' }],
])('%s lists each failure with no verdict, and records no history', (_, args, env) => {
  const history = scratch();
  const document = documentSchema.parse(analyze([report(), '--history', history, ...args], { env }));
  expect(document).toMatchObject({ triaged: false, totals: { failed: 2, flaky: 1, passed: 1 } });
  expect(document.clusters.map(({ tests, verdict, fromChange }) => [tests[0].title, verdict, fromChange])).toEqual([
    ['pays', 'unknown', null],
    ['refunds', 'unknown', null],
    ['a retry helps', 'unknown', null],
  ]);
  expect(document.clusters[0].error.message).toBe(REFUSED);
  expect(readdirSync(history)).toEqual([]);
});

test('with no verdict, nothing clears the change', () => {
  expect(faultline(['analyze', report(), '--no-triage', '--fail-on', 'change']).status).toBe(1);
});

test('the action obeys the variable too', async () => {
  const { github, event, artifact } = await recordedPull();
  github.upload('playwright-report', artifact);
  const { status, document, outputs } = await runAction(github, event, { env: { FAULTLINE_NO_TRIAGE: '1' } });
  expect([status, document.triaged, outputs['from-change']]).toEqual([0, false, '0']);
  expect(document.clusters.flatMap(({ suspects }) => suspects)).toEqual([]);
});
