import { expect, test } from 'vitest';
import { GREEN_REPORT, messagesOf, recordedPull, recordedRun } from '../action/scenes.ts';
import { runAction } from '../support/runner.ts';

const pagesOf = (github) => github.artifacts.filter(({ name }) => name.endsWith('.html'));

test('the action uploads one page per step and attempt, and never reads one as a report', async () => {
  const { github, event } = await recordedRun();
  const first = await runAction(github, event, {
    inputs: { 'comment-tag': 'e2e/report', 'report-url': 'https://reports.example/7/' },
  });
  const [page] = pagesOf(github);
  expect(page.name).toBe('faultline-triage-attempt-1-e2e-report.html');
  expect(first.outputs['html-url']).toMatch(new RegExp(`/actions/runs/${page.runId}/artifacts/${page.id}$`));
  expect(github.comments[0].body).toContain(`(${first.outputs['html-url']})`);
  const data = JSON.parse(/id="data">(.*?)<\/script>/.exec(Buffer.from(page.bytes).toString())[1]);
  expect(data.document.clusters.map(({ id }) => id)).toEqual(first.document.clusters.map(({ id }) => id));
  const [{ id, tests }] = first.document.clusters;
  expect(data.details.images[data.details.causes[id].screenshot]).toMatch(/^data:image\/png/);
  expect(github.comments[0].body).toContain(`(${first.outputs['html-url']}#cause=${id})`);
  expect(github.comments[0].body).toContain(`(https://reports.example/7/#?testId=${tests[0].reportId})`);

  const inputs = { 'comment-tag': 'e2e/report', artifact: '*report*' };
  for (const attempt of [1, 2]) {
    const later = await runAction(github, event, { inputs, attempt });
    expect(later.document.run.gaps).toEqual([]);
    expect(later.outputs['html-url']).toMatch(new RegExp(`/${pagesOf(github).at(-1).id}$`));
  }
  expect(pagesOf(github).map(({ name }) => name)).toEqual([
    page.name,
    expect.stringMatching(/attempt-1-e2e-report-\w{8}\.html$/),
    'faultline-triage-attempt-2-e2e-report.html',
  ]);
});

test('nothing is uploaded for a green run, or when it is turned off', async () => {
  const green = await recordedPull();
  green.github.upload('playwright-report', GREEN_REPORT);
  const red = await recordedRun();
  for (const [{ github, event }, inputs] of [
    [green, {}],
    [red, { 'html-report': 'false' }],
  ]) {
    const { status, outputs } = await runAction(github, event, { inputs });
    expect([status, outputs['html-url'], pagesOf(github)]).toEqual([0, undefined, []]);
  }
});

test('a refused upload only warns', async () => {
  const { github, event } = await recordedRun();
  github.fail({ on: /CreateArtifact/, status: 403, times: 99 });
  const result = await runAction(github, event);
  expect(result.status).toBe(0);
  expect(messagesOf(result, 'warning').join()).toContain('The HTML report could not be uploaded');
  expect(result.outputs['html-url']).toBeUndefined();
  expect(result.outputs['comment-url']).toBeTruthy();
});
