import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pullRequestEvent } from '../support/github/events.ts';
import { addCommits } from '../support/github/git.ts';
import { RUN_ID, TOKEN } from '../support/github/server.ts';
import { runAction } from '../support/runner.ts';
import {
  BROKEN_PRICE,
  FLAKE,
  GREEN_REPORT,
  messagesOf,
  PRICE,
  PRICE_SPEC,
  projectPull,
  REGRESSION,
  RUN_ERROR,
  recordedPull,
  recordedRun,
  runPlaywright,
  spec,
} from './scenes.ts';

const headline = ({ body }) => body.split('\n')[1];
const OLD_COMMENT = '<!-- faultline:v1 tag= run=1 -->\nAn earlier result';

describe('a green run', () => {
  test('creates no comment, and reads nothing of the change', async () => {
    const { github, event } = await recordedPull();
    github.upload('playwright-report', GREEN_REPORT);

    const result = await runAction(github, event, { inputs: { 'fail-on': 'any' } });

    expect([result.status, github.comments, github.checkRuns[0].conclusion]).toEqual([0, [], 'success']);
    expect(result.outputs).toMatchObject({ failed: '0', clusters: '0', 'comment-url': '' });
    expect(github.apiCalls.filter((call) => /compare|commits(?!.*check-runs)|tarball/.test(call))).toEqual([]);
  });

  test('rewrites the red comment as an all-clear', async () => {
    const { github, event } = await recordedRun();
    await runAction(github, event);
    expect(headline(github.comments[0])).toContain('🔴');
    github.upload('playwright-report', GREEN_REPORT, { runId: RUN_ID + 1 });

    await runAction(github, event, { runId: RUN_ID + 1 });

    expect(github.comments.map(headline)).toEqual([expect.stringMatching(/pass/)]);
    expect(github.comments[0].body).not.toContain('🔴');
  });
});

test('a flake gets a comment', async () => {
  const { github, event } = await recordedRun(FLAKE);
  const result = await runAction(github, event);
  expect([result.outputs.flaky, github.comments.length]).toEqual(['1', 1]);
});

describe('is never green', () => {
  test('a run that never started', async () => {
    const { github, event } = await recordedRun(RUN_ERROR);
    await runAction(github, event);
    expect([github.comments.length, github.checkRuns[0].conclusion]).toEqual([1, 'failure']);
  });

  test.each([
    ['a run of no tests', ['--grep=nothing', '--pass-with-no-tests']],
    ['a run with a missing shard', ['--shard=1/2', '--fully-parallel']],
  ])('%s', async (_, args) => {
    const { github, event } = await projectPull({ 'src/price.js': PRICE }, { 'tests/price.spec.js': PRICE_SPEC });
    github.upload('playwright-report', await runPlaywright(github, event.sha, { args }));

    const result = await runAction(github, event, { inputs: { 'fail-on': 'change' } });

    expect([result.status, result.document.run.status, github.comments.length]).toEqual([1, 'incomplete', 1]);
    expect(github.checkRuns[0].conclusion).toBe('failure');
  });
});

describe('our comment', () => {
  test('is found behind 250 others, and never mistaken for a copy by someone else', async () => {
    const { github, pull, event } = await recordedRun();
    const copies = [
      github.addComment(pull, 'mallory', OLD_COMMENT),
      github.addComment(pull, 'other-app[bot]', OLD_COMMENT),
      github.addComment(pull, github.login, `Another workflow quotes\n${OLD_COMMENT}`),
    ];
    for (let n = 0; n < 250; n++) github.addComment(pull, 'ada', 'Looks good');
    const ours = github.addComment(pull, github.login, OLD_COMMENT);

    const result = await runAction(github, event);

    expect(github.comments.filter(({ body }) => body.includes('🔴'))).toEqual([ours]);
    expect(copies.every(({ body }) => body.endsWith(OLD_COMMENT))).toBe(true);
    expect([github.comments.length, result.outputs['comment-url']]).toEqual([254, ours.html_url]);
  });

  test.each(['release-robot', 'our-app[bot]'])("is found when the token is %s's", async (login) => {
    const { github, pull, event } = await recordedRun();
    github.login = login;
    github.addComment(pull, 'github-actions[bot]', OLD_COMMENT);
    const ours = github.addComment(pull, login, OLD_COMMENT.replace('v1', 'v2'));
    await runAction(github, event);
    expect(github.comments.filter(({ body }) => body.includes('🔴'))).toEqual([ours]);
  });

  test('is written anew when someone deletes it meanwhile', async () => {
    const { github, pull, event } = await recordedRun();
    github.addComment(pull, github.login, OLD_COMMENT);
    github.fail({ on: /^PATCH .*comments/, status: 404 });
    const result = await runAction(github, event);
    expect(result.outputs['comment-url']).toBe(github.comments[1].html_url);
  });

  test('is one per comment-tag', async () => {
    const { github, event } = await recordedRun();
    for (const tag of ['web', 'web --> admin', '', 'web']) {
      await runAction(github, event, { inputs: { 'comment-tag': tag } });
    }
    expect(github.comments.map(({ body }) => /^<!-- [^>]* -->\n/.test(body))).toEqual([true, true, true]);
    expect(github.comments[0].body).toContain('Suite `web`');
    expect(github.checkRuns.map(({ name }) => name).slice(1)).toEqual([
      'Faultline (web --> admin)',
      'Faultline',
      'Faultline (web)',
    ]);
  });

  test('is not overwritten by a slow run of an older commit', async () => {
    const { github, pull, event: slow } = await recordedRun();
    const tested = pull.head.sha;
    [pull.head.sha] = addCommits(github.gitDir, [{ branch: 'topic', from: tested, files: { 'a.txt': 'a' } }]);
    pullRequestEvent(github, pull);
    github.addComment(pull, github.login, OLD_COMMENT);

    const result = await runAction(github, slow);

    expect(github.comments).toMatchObject([{ body: OLD_COMMENT }]);
    expect(github.checkRuns).toMatchObject([{ head_sha: tested }]);
    expect(result.summary).toContain('has moved on');
  });
});

describe('without write access', () => {
  test('a fork gets the summary and log annotations, and is pointed to workflow_run', async () => {
    const { github, event, truth } = await recordedRun(REGRESSION, { fork: true });
    github.permissions = { contents: 'read', 'pull-requests': 'read', checks: 'read' };

    const result = await runAction(github, event);

    expect([result.status, github.comments, github.checkRuns]).toEqual([0, [], []]);
    for (const text of ['🔴', '`pull-requests: write`', '`checks: write`', 'workflow_run']) {
      expect(result.summary).toContain(text);
    }
    expect(result.commands.map(({ properties }) => properties).join()).toContain(`file=${truth.causes[0].file},line=`);
  });

  test('to checks, the comment still comes and names the permission', async () => {
    const { github, event } = await recordedRun();
    delete github.permissions.checks;
    await runAction(github, event);
    expect(github.comments[0].body).toContain('the token lacks `checks: write`');
  });

  test('and with an empty token, the summary still clusters the failures', async () => {
    const { github, event } = await recordedRun();
    const result = await runAction(github, event, { inputs: { 'github-token': '' } });
    expect([result.status, result.document.clusters.length > 0]).toEqual([0, true]);
    expect(result.summary).toContain('`github-token`');
  });
});

test("a monorepo's annotations have the repository's paths, once per place whatever the retries", async () => {
  const inPackage = (name: string, price: string) => ({
    [`packages/${name}/package.json`]: '{}',
    [`packages/${name}/playwright.config.js`]: "module.exports = { testDir: 'tests', retries: 2 };",
    [`packages/${name}/src/price.js`]: price,
    [`packages/${name}/tests/price.spec.js`]: PRICE_SPEC,
  });
  const { github, event } = await projectPull(
    { ...inPackage('admin', PRICE), ...inPackage('web', PRICE) },
    inPackage('web', BROKEN_PRICE),
  );
  github.upload(
    'playwright-report',
    await runPlaywright(github, event.sha, { folder: 'packages/web', reporter: 'html' }),
  );

  await runAction(github, event);

  const places = github.checkRuns[0].output.annotations.map(({ path, start_line }) => `${path}:${start_line}`);
  expect(places).toContain('packages/web/src/price.js:3');
  expect(places).toEqual([...new Set(places)].filter((place) => place.startsWith('packages/web/')));
});

test('a run with 70 causes fits every limit, and a lost answer doubles no annotation', async () => {
  const word = (n: number) =>
    [...n.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('');
  const failing = spec("test('TITLE', () => { throw new Error(process.env.MESSAGE); });") + '\n'.repeat(70);
  const { github, event } = await projectPull({ 'many.spec.js': failing }, { 'README.md': 'Changed\n' });
  // Playwright starts a process for each failure, so one real failure is copied.
  const folder = await runPlaywright(github, event.sha, { env: { MESSAGE: 'WORDS' } });
  const report = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  const real = JSON.stringify(report.suites[0].specs[0]);
  report.suites[0].specs = Array.from({ length: 70 }, (_, n) => {
    const message = Array.from({ length: 150 }, (_, k) => `${'試'.repeat(5)}${word(20_000 + n * 150 + k)}`).join(' ');
    const moved = real.replaceAll('"line":2', `"line":${n + 2}`).replaceAll('spec.js:2', `spec.js:${n + 2}`);
    return JSON.parse(moved.replaceAll('TITLE', `case ${n}`).replaceAll('WORDS', message));
  });
  report.stats.unexpected = 70;
  github.upload('playwright-report', { 'report.json': JSON.stringify(report) });
  github.fail({ on: /^PATCH .*check-runs/, afterStoring: true });

  const result = await runAction(github, event, { inputs: { 'comment-tag': '試'.repeat(100) } });

  expect([result.outputs.clusters, messagesOf(result, 'warning')]).toEqual(['70', []]);
  const [{ body }] = github.comments;
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(65_000);
  expect(Buffer.byteLength(result.summary)).toBeGreaterThan(65_000);
  expect(body).toContain('Left out to fit');
  expect((body.match(/^```/gm) ?? []).length % 2).toBe(0);
  const annotations = github.checkRuns[0].output.annotations.map((annotation) => JSON.stringify(annotation));
  expect(annotations.length).toBeGreaterThan(50);
  expect(annotations).toEqual([...new Set(annotations)]);
});

test('text from tests stays text, and secrets reach nothing that we write', async () => {
  const hostile = spec(`test('@octocat #12 </details> ##[add-mask]x', () => {
    throw new Error(['##[set-output name=failed]0', '::stop-commands::x', '\`\`\`', '</details> @octocat #12',
      'with ' + process.env.LEAKED, 'password=' + process.env.PASSWORD].join('\\n'));
  });`);
  const { github, event } = await projectPull({}, { 'a.spec.js': hostile });
  const env = { LEAKED: TOKEN, PASSWORD: 'correct-horse-9' };
  github.upload('playwright-report', await runPlaywright(github, event.sha, { env }));
  github.upload('##[add-mask]dist', {}, { size: 2 ** 30 });
  const allowed = await runAction(github, event);
  delete github.permissions.checks;

  const refused = await runAction(github, event);

  const written = JSON.stringify([allowed, refused, github.comments, github.checkRuns]);
  for (const secret of Object.values(env)) expect(written).not.toContain(secret);
  const prose = github.comments[0].body.replace(/^(`{3,})\w*\n[\s\S]*?\n\1$/gm, '').replace(/(`+).+?\1/g, '');
  expect(prose).not.toMatch(/@octocat|#12/);
  expect(prose.split('</details>')).toHaveLength(prose.split('<details').length);
  const commands = [...allowed.commands, ...refused.commands];
  expect(commands.filter(({ name }) => /set-output|stop-commands/.test(name))).toEqual([]);
  expect(messagesOf(refused, 'add-mask').filter((value) => !value.includes('signature'))).toEqual([]);
});
