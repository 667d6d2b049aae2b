import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { shopCase } from '../digest/support.ts';
import { folderOf, jsonReport } from '../reports/support.ts';
import { faultline } from '../support/cli.ts';

const FILES = {
  'red.json': jsonReport([{ title: 'pays', outcome: 'failed', message: 'Error: no receipt' }]),
  'green.json': jsonReport([{ title: 'pays', outcome: 'passed' }]),
  'flaky.json': jsonReport([{ title: 'pays', outcome: 'flaky' }]),
};
const run = (line: string, cwd = folderOf(FILES)) => faultline(line.split(' ').filter(Boolean), { cwd });

test('--version prints the version', () =>
  expect(run('--version')).toMatchObject({ status: 0, stdout: `${version}\n` }));

test.each([
  ['--help', 'analyze [PATH...]'],
  ['help', 'analyze [PATH...]'],
  ['analyze --help', 'Usage: faultline analyze'],
  ['help mcp', 'Usage: faultline mcp'],
])('%s prints the usage', (line, words) => {
  expect(run(line)).toMatchObject({ status: 0, stdout: expect.stringContaining(words), stderr: '' });
});

test.each([
  ['', 'No command was given'],
  ['analyse red.json', 'no command "analyse"'],
  ['digest --output d.json', 'No report was given'],
  ['analyze red.json --base', '--base needs a value'],
  ['analyze red.json --format yaml', '--format cannot be `yaml`'],
  ['analyze red.json --repo nowhere', '--repo "nowhere" is not a git repository'],
  ['analyze red.json --base main', 'is not a git repository'],
  ['analyze red.json --config none.yml', '--config "none.yml" cannot be read'],
  ['analyze red.json --baseline none.json', '"none.json" does not exist'],
  ['digest red.json', 'digest needs --output'],
  ['digest none.json --output d.json', '"none.json" does not exist'],
  ['digest red.json --output red.json/d.json', '--output "red.json/d.json" cannot be written'],
])('"%s" is refused with a cause and a remedy', (line, cause) => {
  const { status, stdout, stderr } = run(line);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/^faultline: .+\.\n[A-Z].+\.\n$/);
});

test.each(['--base', '--head'])('%s must name a commit', (flag) => {
  const { artifact, flags } = shopCase('shop-02');
  const { status, stderr } = faultline(['analyze', artifact, ...flags, flag, 'gone']);
  expect(status).toBe(2);
  expect(stderr).toContain(`${flag} "gone" is not a commit`);
});

test('each format shows the failure, and warnings stay on standard error', () => {
  const [text, markdown, json] = ['', '--format markdown', '--format=JSON'].map((flag) =>
    run(`analyze red.json ${flag}`),
  );
  for (const { stdout, stderr } of [text, markdown, json]) {
    expect(stdout).toContain('no receipt');
    expect(stderr).toMatch(/^faultline: warning: There was no repository/);
  }
  expect(text.stdout).not.toContain('<details>');
  expect(markdown.stdout).toContain('<details>');
  expect(JSON.parse(json.stdout).totals.failed).toBe(1);
});

test('--output makes its folder and leaves standard output empty', () => {
  const cwd = folderOf(FILES);
  expect(run('analyze red.json --format json --output out/a.json', cwd)).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(readFileSync(join(cwd, 'out/a.json'), 'utf8')).totals.failed).toBe(1);
});

test('a result that cannot be saved is printed', () => {
  expect(run('analyze red.json --output .')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('no receipt'),
  });
});

test.each([
  ['red.json', 0],
  ['red.json --fail-on any', 1],
  ['red.json --fail-on change', 1],
  ['red.json --fail-on change --baseline red.json', 0],
  ['red.json --fail-on any --baseline red.json', 1],
  ['flaky.json --fail-on any', 0],
  ['green.json --fail-on any', 0],
])('analyze %s exits with %i', (line, status) => expect(run(`analyze ${line}`).status).toBe(status));
