import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';

/** A folder that is removed when the current test ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built CLI as a process, by default outside any repository. */
export function faultline(args, { cwd = tmpdir(), nodeArgs = [], env = {} } = {}) {
  return spawnSync(process.execPath, [...nodeArgs, join(inject('bundle'), 'cli.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

/** The triage document of `faultline analyze ...args`. */
export function analyze(args, options) {
  const { status, stdout, stderr } = faultline(['analyze', ...args, '--format', 'json'], options);
  if (status !== 0) throw new Error(`faultline exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
