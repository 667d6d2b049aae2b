import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stripAnsi } from '../../src/text/text.ts';
import { fixturePath, plain, read, readFiles, textOf, timeless, totalsOf, zipOf } from './support.ts';

const TOTALS = { passed: 2, failed: 2, flaky: 1, skipped: 1, errors: 0 };
const RICH = ['report.json', 'html', 'blob'];
const FORMATS = [...RICH, 'junit.xml'];
let project: string;

function playwright(folder, ...args) {
  const cli = resolve('node_modules/@playwright/test/cli.js');
  const out = join(project, folder);
  spawnSync(process.execPath, [cli, ...args], {
    cwd: project,
    env: {
      PATH: process.env.PATH,
      PLAYWRIGHT_JSON_OUTPUT_FILE: join(out, 'report.json'),
      PLAYWRIGHT_JUNIT_OUTPUT_FILE: join(out, 'junit.xml'),
      PLAYWRIGHT_BLOB_OUTPUT_DIR: join(out, 'blob'),
      PLAYWRIGHT_HTML_OUTPUT_DIR: join(out, 'html'),
      PLAYWRIGHT_HTML_OPEN: 'never',
    },
  });
}
const runTests = (folder, ...args) =>
  playwright(folder, 'test', '--reporter=json,junit,blob,html', `--output=${folder}/test-results`, ...args);
const whole = (...paths) => read(paths, join(project, 'whole'));
const bytesOf = (path) => readFileSync(join(project, 'whole', path));
const titled = (run, title) => run.tests.find((each) => each.title === title);
const failing = (run) => titled(run, 'rounds up');

beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), 'faultline-playwright-'));
  cpSync(fixturePath('playwright-project'), project, { recursive: true });
  symlinkSync(resolve('node_modules'), join(project, 'node_modules'), 'junction');
  runTests('whole');
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

describe.each(FORMATS)('%s', (format) => {
  test('names tests as the spec does, and keeps every attempt and error', async () => {
    const run = await whole(format);
    expect(run).toMatchObject({ runner: 'playwright', gaps: [], warnings: [] });
    const { attempts, ...named } = failing(run);
    expect(named).toMatchObject({ file: 'sums.spec.mjs', line: 8, suite: ['totals', 'in café €'], project: 'api' });
    expect(named.labels).toContain('owner: billing');
    expect(attempts.map(({ errors }) => errors.map(({ location }) => location.line))).toEqual([
      [15, 16],
      [15, 16],
    ]);
    expect(stripAnsi(attempts[1].errors[1].message)).toMatch(/^Error: expect.*Expected: "b".*> 16 \|.*at .*:16:/s);
    expect(attempts[0].output).toMatch(/rounding.*off by one/s);
    expect(titled(run, 'no longer fails').attempts[0].errors[0].message).toContain('Expected to fail, but passed.');
  });

  test("finds each attempt's own attachment", async () => {
    const { attempts } = failing(await whole(format));
    const logs = attempts.map(({ attachments }) => textOf(attachments.find(({ name }) => name === 'server')));
    expect(await Promise.all(logs)).toEqual(['attempt 0', 'attempt 1']);
  });
});

test.each(RICH)('%s has flakes, tags, steps and inline attachments', async (format) => {
  const run = await whole(format);
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(titled(run, 'settles on a retry').attempts.map(({ status }) => status)).toEqual(['failed', 'passed']);
  expect(titled(run, 'adds').attempts).toEqual([]);
  const { labels, attempts } = failing(run);
  expect(labels).toEqual(['owner: billing', '@money']);
  expect(attempts[0].steps).toContain('compare');
  expect(await textOf(attempts[0].attachments.find(({ name }) => name === 'inline'))).toBe('held in the report');
});

test('one run in several formats counts once, and the richest wins in any order', async () => {
  for (const [index, richer] of ['blob', 'html', 'report.json'].entries()) {
    const { tests } = plain(await whole(richer));
    for (const poorer of ['html', 'report.json', 'junit.xml'].slice(index)) {
      expect(plain((await whole(richer, poorer)).tests)).toEqual(tests);
      expect(plain((await whole(poorer, richer)).tests)).toEqual(tests);
    }
  }
  expect(timeless(await whole('.'))).toEqual(timeless(await whole('./blob')));
});

test("a poorer format's attachment stands in for one that was not uploaded", async () => {
  const { attempts } = failing(
    await readFiles({ 'index.html': bytesOf('html/index.html') }, ['index.html', join(project, 'whole/report.json')]),
  );
  expect(await textOf(attempts[1].attachments.find(({ name }) => name === 'server'))).toBe('attempt 1');
});

test('shards, and the report that Playwright merges from them, give the tests of the whole run', async () => {
  runTests('shards/1', '--shard=1/2');
  runTests('shards/2', '--shard=2/2');
  const outcomes = ({ tests }) => tests.map(({ title, outcome, attempts }) => [title, outcome, attempts.length]);
  const expected = outcomes(await whole('blob'));
  for (const format of RICH) expect(outcomes(await read([`shards/*/${format}`], project))).toEqual(expected);
  expect(await read(['shards'], project)).toMatchObject({ shards: { found: 2, total: 2 }, gaps: [] });
  expect((await read(['shards/2/blob'], project)).gaps).toEqual(['Shard 1 of 2 is missing.']);

  for (const shard of [1, 2])
    cpSync(join(project, `shards/${shard}/blob`), join(project, 'blobs'), { recursive: true });
  playwright('merged', 'merge-reports', '--reporter=html,json,junit', 'blobs');
  expect(outcomes(await read(['merged', 'shards'], project))).toEqual(expected);
});

test('a run that stops at its first failure is incomplete', async () => {
  runTests('stopped', '--max-failures=1');
  for (const format of RICH) {
    const { gaps } = await read([`stopped/${format}`], project);
    expect(gaps, format).toEqual([expect.stringMatching(/^The run stopped early: \d tests/)]);
  }
});

test('an error of the whole run counts once across formats', async () => {
  runTests('no-tests', 'nothing-has-this-name');
  const run = await read(['no-tests'], project);
  expect(run.errors.map(({ message }) => message)).toEqual([expect.stringContaining('No tests found')]);
  expect(run.gaps).toEqual([]);
});

test.each([
  ['a script that assigns it', (data) => `<script>\nwindow.playwrightReportBase64 = "${data}";</script>`],
  ['a script element', (data) => `<script id="playwrightReportBase64" type="application/zip">${data}</script>`],
])("reads an older HTML report's data from %s", async (_, wrap) => {
  const [data] = /data:application\/zip;base64,UEs[^<]+/.exec(bytesOf('html/index.html').toString());
  expect(totalsOf(await readFiles({ 'index.html': `<html></html>${wrap(data)}` }))).toEqual(TOTALS);
});

describe('a blob report', () => {
  const events = () => strFromU8(unzipSync(bytesOf('blob/report.zip'))['report.jsonl']);

  test('whose log ends early gives what it has, and a gap', async () => {
    const run = await readFiles({
      'blob.zip': zipOf({ 'report.jsonl': events().slice(0, events().lastIndexOf('onTestBegin')) }),
    });
    expect(failing(run).outcome).toBe('failed');
    expect(run.gaps).toContainEqual(expect.stringContaining('"blob.zip/report.jsonl" is cut off'));
  });

  test('of a newer version is refused', async () => {
    const zip = zipOf({ 'report.jsonl': events().replace('"version":2', '"version":3') });
    await expect(readFiles({ 'blob.zip': zip })).rejects.toThrow(/version 3.*Update Faultline/);
  });

  test.each([0, 6])('is read from inside an artifact packed at level %i', async (level) => {
    const run = await readFiles({
      'artifact.zip': zipOf({ 'blobs/report.zip': bytesOf('blob/report.zip') }, { level }),
    });
    expect(totalsOf(run)).toEqual(TOTALS);
    expect(await textOf(failing(run).attempts[1].attachments.find(({ name }) => name === 'server'))).toBe('attempt 1');
  });
});

test.each(['report.zip', 'report.json', '.'])('reads %s of Playwright 1.40', async (path) => {
  const run = await read([path], fixturePath('playwright-1.40'));
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(run.gaps).toEqual([]);
  expect(failing(run)).toMatchObject({
    suite: ['totals', 'in café €'],
    attempts: [{ errors: [{}, {}] }, { errors: [{}, {}] }],
  });
});
