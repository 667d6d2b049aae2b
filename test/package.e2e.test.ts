import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, test } from 'vitest';
import * as z from 'zod';
import { documentSchema } from '../src/document/schema.ts';
import { scratch } from './support/cli.ts';
import { project } from './triage/project.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const REPORT = join(root, 'test/fixtures/shop/html');

/** The project as a fresh clone has it, with the bundle under test and no node_modules. */
function freshCopy(...extras) {
  const folder = scratch();
  for (const path of ['package.json', 'package-lock.json', 'action.yml', ...extras])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  cpSync(inject('bundle'), join(folder, 'dist'), { recursive: true });
  return folder;
}

const npm = (cwd, ...args) => execFileSync('npm', [...args, '--offline', '--silent'], { cwd, encoding: 'utf8' }).trim();

test.each([
  ['a packed tarball', (folder) => join(folder, npm(folder, 'pack'))],
  ['a git URL', (folder) => `git+file://${project(folder, {}).folder}`],
])('installed from %s, the CLI triages a report', (_, sourceOf) => {
  const elsewhere = scratch();
  writeFileSync(join(elsewhere, 'package.json'), '{}');
  npm(elsewhere, 'install', sourceOf(freshCopy()));
  const { stdout } = spawnSync(
    join(elsewhere, 'node_modules/.bin/faultline'),
    ['analyze', REPORT, '--format', 'json'],
    { cwd: elsewhere, encoding: 'utf8' },
  );
  expect(JSON.parse(stdout).totals.failed).toBe(2);
});

test('the demo names a hunk with nothing installed', () => {
  const folder = freshCopy(
    'scripts/demo.mjs',
    ...['repo.bundle', 'baselines', 'cases/shop-26'].map((path) => `test/fixtures/shop/${path}`),
  );
  expect(npm(folder, 'run', 'demo')).toContain('src/views/checkout.js:39');
});

test('the published JSON Schema is the zod schema', async () => {
  // As input, so that the schema allows the fields that later releases add.
  const schema = `${JSON.stringify(z.toJSONSchema(documentSchema, { io: 'input' }), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot('../docs/triage.schema.json');
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
