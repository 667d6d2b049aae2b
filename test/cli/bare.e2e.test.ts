import { cpSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BROKEN_PRICE, PRICE, PRICE_SPEC } from '../action/scenes.ts';
import { faultline, scratch } from '../support/cli.ts';
import { reportText } from '../support/memory-reports.ts';
import { project } from '../triage/project.ts';

const FILES = {
  'src/price.js': PRICE,
  'tests/price.spec.js': PRICE_SPEC,
  'fixtures/report.json': reportText([{ title: 'a fixture' }]),
};

function analyzed(cwd, ...args) {
  const { stdout, stderr } = faultline(['analyze', ...args, '--format', 'json'], { cwd, env: { CI: '' } });
  return { ...JSON.parse(stdout), stderr };
}

test('with no flags it takes the latest report and the base branch, and uncommitted work that the report tested', () => {
  const { folder, git, playwright } = project(scratch(), FILES);
  git('switch', '--quiet', '--create', 'topic');
  utimesSync(join(playwright('earlier'), 'report.json'), 1000, 1000);
  expect(analyzed(folder).stderr).toContain('Nothing differs from main');

  writeFileSync(join(folder, 'src/price.js'), BROKEN_PRICE);
  const report = join(playwright('later'), 'report.json');
  utimesSync(join(folder, 'fixtures/report.json'), new Date(), new Date());
  const bare = analyzed(folder);
  expect(bare.stderr).toMatch(/latest report: \S*later\/report.json.*uncommitted work with main/s);
  expect(bare.clusters).toMatchObject([{ suspects: [{ file: 'src/price.js', commitSubject: 'Uncommitted work' }] }]);

  expect(analyzed(folder, report).change).toBeUndefined();
  expect(analyzed(folder, report, '--base', 'main').change.files).toBe(1);
  expect(analyzed(folder, report, '--base', 'main', '--head', 'HEAD').change.files).toBe(0);
  const elsewhere = scratch();
  cpSync(folder, elsewhere, { recursive: true, verbatimSymlinks: true });
  expect(analyzed(elsewhere, report, '--base', 'main').change.files).toBe(0);
});

test('with no report to find, it says how to make one', () => {
  const { status, stderr } = faultline(['analyze'], { cwd: project(scratch(), FILES).folder });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/none was found.*faultline run/s)]);
});

test.each(['run', 'analyze', 'fix', 'digest', 'history', 'mcp', 'doctor'])(
  '%s has an example of its own flags',
  (command) => {
    const [options, example] = faultline([command, '--help']).stdout.split(`Example:\n  faultline ${command} `);
    for (const flag of example.match(/--[\w-]+/g)) expect(options).toContain(`  ${flag}`);
  },
);
