import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { scratch } from './cli.ts';
import { runtimeToken } from './github/artifact-routes.ts';
import type { Event } from './github/events.ts';
import { git } from './github/git.ts';
import { FakeGitHub, REPOSITORY, RUN_ID, TOKEN, WORKFLOW, WORKFLOW_PATH } from './github/server.ts';

export const manifest = parse(readFileSync(new URL('../../action.yml', import.meta.url), 'utf8'));

/** A GitHub for the current test, whose repository is a copy of `source` or empty. */
export async function startGitHub(source?: string) {
  const gitDir = scratch();
  git(gitDir, 'init', '--quiet', '--bare', '--initial-branch=main');
  if (source) git(gitDir, 'fetch', '--quiet', source, 'refs/*:refs/*');
  const github = await new FakeGitHub(gitDir).start();
  onTestFinished(() => github.stop());
  return github;
}

/** A workspace as `actions/checkout` leaves it: one commit and no history. */
export function checkout(github: FakeGitHub, sha: string) {
  const workspace = scratch();
  git(workspace, 'init', '--quiet');
  git(workspace, 'fetch', '--quiet', '--no-tags', '--depth=1', `file://${github.gitDir}`, sha);
  git(workspace, 'checkout', '--quiet', '--detach', sha);
  return workspace;
}

type Step = {
  inputs?: Record<string, string>;
  /** Empty unless given. */
  workspace?: string;
  runId?: number;
  attempt?: number;
  env?: Record<string, string>;
};

/** Starts the built action as a runner does, with nothing of this process's environment but `PATH`. */
export async function runAction(github: FakeGitHub, event: Event, step: Step = {}) {
  const { inputs = {}, workspace = scratch(), runId = RUN_ID, attempt = 1 } = step;
  github.startRun(runId, event);
  const job = mkdtempSync(join(scratch(), 'job-'));
  const file = (name: string, content = '') => {
    writeFileSync(join(job, name), content);
    return join(job, name);
  };
  mkdirSync(join(job, 'temp'));
  for (const name of Object.keys(inputs)) {
    if (!(name in manifest.inputs)) throw new Error(`action.yml has no input "${name}"`);
  }
  const inputVariables = Object.entries<{ default?: string }>(manifest.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    inputs[name] ??
      (input.default ?? '').replace('${{ github.token }}', TOKEN).replace('${{ toJSON(matrix) }}', 'null'),
  ]);

  const env = {
    PATH: process.env.PATH,
    HOME: job,
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: github.url,
    GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
    GITHUB_SERVER_URL: github.serverUrl,
    ACTIONS_RESULTS_URL: `${github.url}/`,
    ACTIONS_RUNTIME_TOKEN: runtimeToken(runId),
    GITHUB_REPOSITORY: REPOSITORY.full_name,
    GITHUB_WORKFLOW: WORKFLOW,
    GITHUB_WORKFLOW_REF: `${REPOSITORY.full_name}/${WORKFLOW_PATH}@refs/heads/main`,
    GITHUB_JOB: 'test',
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify({ repository: REPOSITORY, ...event.payload })),
    GITHUB_SHA: event.sha,
    GITHUB_RUN_ID: String(runId),
    GITHUB_RUN_ATTEMPT: String(attempt),
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary.md'),
    RUNNER_TEMP: join(job, 'temp'),
    ...Object.fromEntries(inputVariables),
    ...step.env,
  };
  const start = performance.now();
  const child = spawn(process.execPath, [join(inject('bundle'), basename(manifest.runs.main))], {
    cwd: workspace,
    env,
  });
  onTestFinished(() => void child.kill());
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const seconds = (performance.now() - start) / 1000;

  const written = readFileSync(join(job, 'output'), 'utf8').matchAll(/^(.+)<<(.+)\r?\n([\s\S]*?)\r?\n\2$/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  const triagePath = outputs['triage-path'] ?? '';
  return {
    status,
    seconds,
    log: stdout + stderr,
    commands: commandsIn(`${stdout}\n${stderr}`),
    outputs,
    summary: readFileSync(join(job, 'summary.md'), 'utf8'),
    document: existsSync(triagePath) ? JSON.parse(readFileSync(triagePath, 'utf8')) : undefined,
  };
}

/** What a runner would obey: `::name properties::message` at the start of a line, or `##[name]` anywhere in it. */
function commandsIn(log: string) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const match = /^\s*::([\w-]+) ?(.*?)::(.*)$/.exec(line) ?? /##\[([\w-]+) ?(.*?)\](.*)$/.exec(line);
    return match ? [{ name: match[1], properties: match[2], message: match[3].replaceAll('%0A', '\n') }] : [];
  });
}
