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

/** Each command in the docs that gets Faultline, up to where its own arguments begin. */
const INSTALLS = ['README.md', 'docs/cli.md', 'docs/sharding.md', 'docs/mcp.md'].flatMap((page) => {
  const text = readFileSync(join(root, page), 'utf8').replace(
    /"command": "npx",\s+"args": \[(.*)\]/,
    (_, args) => `npx ${args.replace(/[",]/g, '')}`,
  );
  return text.match(/npm install .*(OWNER\S+|\.tgz)|npx .*OWNER\S+ faultline/g).map((command) => [page, command]);
});

// CI runs these with npm 10, 11 and 12.
test.each(INSTALLS)('%s: %s', (_, written) => {
  const source = freshCopy();
  project(source, {}).git('tag', 'v1');
  const [cwd, prefix] = [scratch(), scratch()];
  writeFileSync(join(cwd, 'package.json'), '{}');
  const command = written
    .replace('github:OWNER/faultline', `git+file://${source}`)
    .replace(/\S+\.tgz/, () => join(source, npm(source, 'pack')));
  const program = command.startsWith('npx') ? '' : `>&2 && ${command.includes('--global') ? '' : 'npx '}faultline`;
  const settings = { npm_config_prefix: prefix, npm_config_cache: scratch(), npm_config_offline: 'true' };
  const { stdout, stderr } = spawnSync(`${command} ${program} analyze "${REPORT}" --format json`, {
    cwd,
    shell: true,
    encoding: 'utf8',
    env: { HOME: prefix, PATH: `${join(prefix, 'bin')}:${process.env.PATH}`, ...settings },
  });
  expect(stdout, stderr).toContain('"failed": 2');
});

test('a release tags the version with its tarball, moves the major tag, and is not made twice', () => {
  const { folder, git } = project(freshCopy(), {});
  const [origin, tools] = [scratch(), scratch()];
  git('init', '--quiet', '--bare', origin);
  git('remote', 'add', 'origin', origin);
  git('push', '--quiet', 'origin', 'HEAD:refs/tags/v1');
  git('commit', '--quiet', '--allow-empty', '--message', 'Newer');
  // As GitHub does, the stand-in makes the tag.
  writeFileSync(join(tools, 'gh'), '#!/bin/sh\ntar tzf "$4" && git push --quiet origin "$6:refs/tags/$3"\n', {
    mode: 0o755,
  });
  const env = { ...process.env, PATH: `${tools}:${process.env.PATH}`, RUNNER_TEMP: tools };
  const release = () => spawnSync(join(root, 'scripts/release.sh'), { cwd: folder, env, encoding: 'utf8' });
  expect(release()).toMatchObject({ status: 0, stdout: expect.stringContaining('package/dist/cli.js') });
  const head = git('rev-parse', 'HEAD');
  expect(git('ls-remote', '--tags', 'origin')).toMatch(
    new RegExp(`^${head}\\trefs/tags/v1\\n${head}\\trefs/tags/v1\\.\\d+\\.\\d+$`),
  );
  expect(release()).toMatchObject({ status: 1, stderr: expect.stringContaining('released already') });
});

test('the demo names a hunk with nothing installed', () => {
  const folder = freshCopy(
    'scripts/demo.mjs',
    ...['repo.bundle', 'baselines', 'cases/shop-35'].map((path) => `test/fixtures/shop/${path}`),
  );
  expect(npm(folder, 'run', 'demo')).toContain('src/views/catalog.js:11');
});

test('the published JSON Schema is the zod schema', async () => {
  // As input, so that the schema allows the fields that later releases add.
  const schema = `${JSON.stringify(z.toJSONSchema(documentSchema, { io: 'input' }), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot('../docs/triage.schema.json');
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
