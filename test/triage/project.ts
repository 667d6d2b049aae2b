import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromiumPath } from '../support/chromium.ts';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const IDENTITY = [
  '-c',
  'user.name=Faultline',
  '-c',
  'user.email=faultline@example.invalid',
  '-c',
  'commit.gpgsign=false',
];

export { chromiumPath };

/** A real git repository in `folder`, on `main`, with `files` as its first commit. */
export function project(folder, files) {
  const git = (...args) =>
    execFileSync('git', [...IDENTITY, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();

  /** A file's value is its new text, `[old, new]` to replace a part, or null to delete it. Returns the SHA. */
  function commit(message, changes) {
    for (const [file, change] of Object.entries(changes)) {
      const path = join(folder, file);
      mkdirSync(dirname(path), { recursive: true });
      if (change === null) rmSync(path);
      else if (!Array.isArray(change)) writeFileSync(path, change);
      else {
        const text = readFileSync(path, 'utf8');
        if (!text.includes(change[0])) throw new Error(`${file} has no "${change[0]}"`);
        writeFileSync(
          path,
          text.replace(change[0], () => change[1]),
        );
      }
    }
    git('add', '--all');
    git('commit', '--quiet', '--message', message);
    return git('rev-parse', 'HEAD');
  }

  /** Runs the installed Playwright on what is checked out, and returns the folder with its report. */
  function playwright(name, { env = {}, args = [] } = {}) {
    if (!existsSync(join(folder, 'node_modules'))) symlinkSync(NODE_MODULES, join(folder, 'node_modules'), 'junction');
    const output = join(folder, 'runs', name);
    const report = join(output, 'report.json');
    const cli = join(NODE_MODULES, '@playwright/test/cli.js');
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [cli, 'test', '--reporter=json', '--output', join(output, 'test-results'), ...args],
      {
        cwd: folder,
        encoding: 'utf8',
        env: {
          PATH: process.env.PATH,
          HOME: process.env.HOME,
          CHROMIUM_PATH: chromiumPath,
          PLAYWRIGHT_JSON_OUTPUT_FILE: report,
          ...env,
        },
      },
    );
    if (!existsSync(report)) throw new Error(`Playwright wrote no report: ${stdout}${stderr}`);
    return output;
  }

  git('init', '--quiet', '--initial-branch=main');
  commit('Start', { '.gitignore': 'node_modules\nruns\n', ...files });
  return { folder, git, commit, playwright };
}

export const freePort = () =>
  new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(String(port)));
    });
  });
