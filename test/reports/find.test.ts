import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findReports } from '../../src/adapters/files/find-reports.ts';
import { fixture, folderOf, jsonReport, read, readFiles, textOf, zipOf } from './support.ts';

const report = (title) => jsonReport([{ title, outcome: 'failed' }]);
const titles = ({ tests }) => tests.map(({ title }) => title);
const HASH = '0123456789'.repeat(4);

test.each([
  ['a folder', ['out'], ['one', 'two']],
  ['a glob of files', ['out/**/*.json'], ['one', 'two']],
  ['a glob of folders', ['out/shard-*'], ['one', 'two']],
  ['a Windows path', ['out\\shard-1\\report.json'], ['one']],
  ['a name with brackets and no extension', ['[old] run'], ['three']],
  ['a zip by any name', ['artifact'], ['four']],
])('reads %s', async (_, paths, expected) => {
  const files = {
    'out/shard-1/report.json': report('one'),
    'out/shard-2/REPORT.JSON': report('two'),
    '[old] run': report('three'),
    artifact: zipOf({ 'nested\\report.json': report('four') }),
  };
  const run = await readFiles(files, paths);
  expect(titles(run)).toEqual(expected);
  expect(run.gaps).toEqual([]);
});

describe.each([
  ['folder', (files) => Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`out/${path}`, bytes]))],
  ['zip', (files) => ({ out: zipOf(files) })],
])('in a %s', (_, pack) => {
  const attached = async (path, files, at = 'report.json') => {
    const tests = [{ title: 'one', outcome: 'failed', attachments: [{ name: 'log', path }] }];
    const run = await readFiles({ ...pack({ ...files, [at]: jsonReport(tests) }), 'private/key.txt': 'secret' }, [
      'out',
    ]);
    return textOf(run.tests[0].attempts[0].attachments[0]);
  };

  test('traces, attachments and packages are not even candidates', async () => {
    const cwd = folderOf(
      pack({
        'report.json': '',
        'test-results/.last-run.json': '',
        'test-results/a/trace.zip': '',
        'test-results/a/download.zip': '',
        'test-results/a/test-failed-1.png': '',
        [`html/data/${HASH}.zip`]: '',
        'html/trace/index.html': '',
        'html/trace/sw.bundle.js': '',
        'node_modules/a/report.json': '',
      }),
    );
    expect((await findReports(['out'], { cwd })).map(({ name }) => name)).toEqual(['out/report.json']);
  });

  test("other tools' files are passed over in silence", async () => {
    const files = {
      'report.json': report('one'),
      'tsconfig.json': '{ // a comment\n"compilerOptions": { "rootDir": "." } }',
      'mocha-results.json': '{"stats": {}, "results": [{"suites": []}]}',
      'settings.json': '{"config": {"retries": 1}}',
      'coverage/index.html': '<html><title>Coverage</title></html>',
      'phpunit.xml': '<phpunit><testsuites><testsuite name="unit"/></testsuites></phpunit>',
      'server.log': '',
    };
    expect(await readFiles(pack(files), ['out'])).toMatchObject({ tests: [{ title: 'one' }], gaps: [], warnings: [] });
  });

  test.each([
    ['b.json', report('two').slice(0, 200), 'is cut off'],
    ['report-2.json', '{"con', 'is cut off'],
    ['report-2.json', '', 'is empty'],
    ['report-2.zip', fixture('playwright-1.40/report.zip').subarray(0, 2000), 'is a cut-off or damaged zip'],
  ])('a bad shard %s is a gap (%#)', async (name, content, cause) => {
    const run = await readFiles(pack({ 'a.json': report('one'), [name]: content }), ['out']);
    expect(titles(run)).toEqual(['one']);
    expect(run.gaps).toEqual([expect.stringContaining(`"out/${name}" ${cause}`)]);
  });

  test.each([
    ['/ci/app/test-results/a/log.txt', 'test-results/a/log.txt', 'report.json'],
    ['/ci/app/test-results/a/log.txt', 'a/log.txt', 'report.json'],
    ['D:\\a\\app\\test-results\\a\\log.txt', 'test-results/a/log.txt', 'report.json'],
    ['/ci/app/test-results/a/log.txt', 'test-results/a/log.txt', 'reports/report.json'],
    ['../test-results/a/log.txt', 'test-results/a/log.txt', 'reports/report.json'],
  ])('the attachment %s is found at %s from %s', async (path, uploaded, at) => {
    expect(await attached(path, { [uploaded]: 'mine', 'log.txt': "another test's" }, at)).toBe('mine');
  });

  test.each([
    '../private/key.txt',
    'a/../../private/key.txt',
    '..\\private\\key.txt',
    '/ci/.git/config',
    '/b/log.txt',
    'a/\0',
  ])('the attachment path %j reads nothing', async (path) => {
    expect(await attached(path, { '.git/config': 'token', 'log.txt': "another test's" })).toBeUndefined();
  });
});

test('an absolute attachment path is not followed, though the file exists', async () => {
  const path = join(folderOf({ 'key.txt': 'secret' }), 'key.txt');
  const run = await readFiles({ 'a.json': jsonReport([{ title: 'one', outcome: 'failed', attachments: [{ path }] }]) });
  expect(await run.tests[0].attempts[0].attachments[0].read()).toBeUndefined();
});

test('links out of the folder are not followed', async () => {
  const attachments = [{ path: 'data/key.txt' }, { path: 'key.txt' }];
  const cwd = folderOf({
    'out/a.json': jsonReport([{ title: 'one', outcome: 'failed', attachments }]),
    'private/key.txt': 'secret',
    'private/b.json': report('two'),
  });
  symlinkSync(join(cwd, 'private'), join(cwd, 'out/data'));
  symlinkSync(join(cwd, 'private/key.txt'), join(cwd, 'out/key.txt'));
  symlinkSync(join(cwd, 'private/b.json'), join(cwd, 'out/b.json'));
  const run = await read(['out'], cwd);
  expect(titles(run)).toEqual(['one']);
  expect(await Promise.all(run.tests[0].attempts[0].attachments.map(textOf))).toEqual([undefined, undefined]);
});

test('a zip entry that climbs out is ignored', async () => {
  const run = await readFiles({ 'a.zip': zipOf({ 'a.json': report('one'), '../b.json': report('two') }) });
  expect(titles(run)).toEqual(['one']);
});

test('among several paths, an artifact with no report is a warning and a missing file is a gap', async () => {
  const run = await readFiles({ 'a.json': report('one'), 'videos.zip': zipOf({ 'a.webm': '' }) }, [
    'a.json',
    'videos.zip',
    'b.json',
  ]);
  expect(run.warnings).toEqual(['"videos.zip" holds no test report.']);
  expect(run.gaps).toEqual([expect.stringContaining('"b.json" does not exist.')]);
});
