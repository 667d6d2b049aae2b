// Which of a change's code a model is shown.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { hunkPiece } from '../../src/llm/excerpts.ts';
import { spec } from '../action/scenes.ts';
import { faultlineAsync, startModel } from '../support/model-server.ts';
import { project } from '../triage/project.ts';
import { FILES, reply } from './scene.ts';

const root = mkdtempSync(join(tmpdir(), 'faultline-test-'));
const cwd = join(root, 'repo');
const label = (text) => `exports.label = () => {\n  const suffix = '!';\n  return '${text}' + suffix;\n};\n`;
const bystanders = (header) =>
  Object.fromEntries(Array.from({ length: 45 }, (_, index) => [`a/${index}.js`, `${header}exports.n = ${index};\n`]));
let report: string;

beforeAll(() => {
  mkdirSync(cwd);
  const repository = project(cwd, {
    ...bystanders(''),
    'playwright.config.js': 'module.exports = { retries: 1, workers: 1 };\n',
    'src/label.js': label('Welcome back'),
    'src/limits.js': FILES['src/limits.js'],
    'tests/label.spec.js': spec(`const { label } = require('../src/label.js');
test('greets', () => expect(label()).toBe('Welcome back!'));`),
    'tests/queue.spec.js': FILES['tests/queue.spec.js'],
    'tests/limits.spec.js': FILES['tests/limits.spec.js'],
  });
  repository.git('checkout', '--quiet', '-b', 'topic');
  repository.commit('Add headers', bystanders('// All rights reserved.\n'));
  repository.commit('Tidy', {
    'src/label.js': label('Hello there'),
    'src/limits.js': FILES['src/limits.js'].replace('3', '2'),
  });
  report = join(repository.playwright('run', { args: ['label', 'queue'] }), 'report.json');
}, 240_000);
afterAll(() => rmSync(root, { recursive: true, force: true }));

test('a suspect comes with the code around it, and mechanical edits crowd out no real one', async () => {
  const server = await startModel(() => reply({ rootCause: 'See src/label.js:2.', suspects: ['limits.js'] }));
  const args = ['analyze', report, '--base', 'main', '--format', 'json', ...server.flags];
  const { clusters } = JSON.parse((await faultlineAsync(args, { cwd })).stdout);
  const promptOf = (title) => server.requests.find(({ prompt }) => prompt.includes(title)).prompt;

  expect(promptOf('greets')).toContain(" 2|   const suffix = '!';\n>3|   return 'Hello there' + suffix;");
  expect(clusters[0].diagnosis.rootCause).toBe('See src/label.js:2.');
  expect(promptOf('drains')).toMatch(/has 47 hunks.*\+ {2}return 2;/s);
  expect(clusters[1].leads[0]).toMatchObject({ file: 'src/limits.js', grade: 'possible', pickedBy: 'model' });
});

test("a secret file's hunk shows nothing of it, in its label or under a new name", () => {
  const hunk = { file: '.env', start: 1, removed: ['HOST=inner'], added: ['HOST=outer'] };
  for (const one of [hunk, { ...hunk, file: 'settings.ini', previousPath: '.env' }])
    expect(hunkPiece(one, 'It turns `inner` into `outer`.', 12, []).text).not.toMatch(/inner|outer/);
});
