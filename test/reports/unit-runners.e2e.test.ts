import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { fixture, fixturePath, folderOf, plain, read, readFiles, timeless, totalsOf } from './support.ts';

const TOTALS = { passed: 1, failed: 1, flaky: 1, skipped: 2, errors: 1 };
const failing = (run) => run.tests.find(({ outcome }) => outcome === 'failed');

test("reads Vitest's JSON and JUnit reports, and counts the two once", async () => {
  const cwd = scratch();
  cpSync(fixturePath('vitest-project'), cwd, { recursive: true });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  const reporters = ['--reporter=json', '--reporter=junit', '--outputFile.json=a.json', '--outputFile.junit=a.xml'];
  const cli = resolve('node_modules/vitest/vitest.mjs');
  spawnSync(process.execPath, [cli, 'run', '--no-cache', ...reporters], { cwd, env: { PATH: process.env.PATH } });

  const [json, junit] = [await read(['a.json'], cwd), await read(['a.xml'], cwd)];
  expect(totalsOf(json)).toEqual(TOTALS);
  expect(totalsOf(junit)).toEqual({ ...TOTALS, passed: 2, flaky: 0 });
  for (const run of [json, junit]) {
    expect(run.runner).toBe('vitest');
    expect(run.errors[0].message).toContain('no database');
    expect(run.errors[0].location.file).toMatch(/unloadable\.test\.mjs$/);
    expect(failing(run)).toMatchObject({ suite: ['totals'], title: 'rounds up', project: '' });
    expect(failing(run).attempts[0].errors[0]).toMatchObject({
      message: expect.stringContaining('expected 3 to be 4'),
      location: { file: expect.stringMatching(/sums\.test\.mjs$/), line: 7 },
    });
  }
  expect(timeless(await read(['a.json', 'a.xml'], cwd))).toEqual(timeless(json));
  expect(timeless(await read(['a.xml', 'a.json'], cwd))).toEqual(timeless(json));
});

test("reads Jest's report with its retries", async () => {
  const run = await read([fixturePath('jest-29/report.json')]);
  expect(run.runner).toBe('jest');
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(failing(run).attempts.map(({ errors }) => errors[0].location.line)).toEqual([5, 5]);
  expect(run.errors[0].message).toContain('no database');
});

test("jest-junit's report, which names no files, adds nothing to Jest's own", async () => {
  expect(plain(await read([fixturePath('jest-29')]))).toEqual(plain(await read([fixturePath('jest-29/report.json')])));
});

test('a run that failed without a failed test is incomplete', async () => {
  const report = JSON.parse(fixture('jest-29/report.json'));
  const passing = [{ name: 'a.test.js', assertionResults: [{ title: 'adds', status: 'passed' }] }];
  const run = await readFiles({ 'a.json': JSON.stringify({ ...report, numFailedTests: 0, testResults: passing }) });
  expect(run.gaps).toEqual([expect.stringContaining('says that the run failed, but names no failure')]);
});

test("reads other tools' JUnit: nested suites, errors, retries and raw control characters", async () => {
  const run = await readFiles({
    'a.xml': `<testsuite name="all"><testsuite name="io" file="test\\io.test.js">
      <testcase name="opens &amp; reads"><error message="EPERM">\u001b[31mdenied & gone\u001b[39m</error></testcase>
      <testcase name="waits"><flakyFailure message="late"><stackTrace>late by 2s</stackTrace></flakyFailure></testcase>
      <testcase name="skips"><skipped/></testcase><testcase name="passes"/>
      <error message="teardown failed"/></testsuite></testsuite>`,
  });
  expect(totalsOf(run)).toEqual({ passed: 1, failed: 1, flaky: 1, skipped: 1, errors: 1 });
  expect(failing(run)).toMatchObject({
    file: 'test/io.test.js',
    title: 'opens & reads',
    attempts: [{ errors: [{ message: 'EPERM\n\u001b[31mdenied & gone\u001b[39m' }] }],
  });
});

test('two tests with one title keep their own signatures', () => {
  const failed = (message) => ({ title: 'adds', status: 'failed', failureMessages: [message] });
  const reportOf = (...assertionResults) =>
    JSON.stringify({ numTotalTests: assertionResults.length, testResults: [{ name: 'a.test.js', assertionResults }] });
  const [first, second] = [failed('Error: the cart is empty'), failed('TypeError: total is not a function')];
  const cwd = folderOf({ both: reportOf(first, second), first: reportOf(first), second: reportOf(second) });
  const signatures = (file) => analyze([file], { cwd }).clusters.map(({ tests }) => tests[0].signature);
  expect(signatures('both').sort()).toEqual([...signatures('first'), ...signatures('second')].sort());
});
