import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../core/model/user-error.ts';

/** What the runner tells a step about its job. */
export type Job = Readonly<{
  /** `owner/name`. */
  repository: string;
  repositoryUrl: string;
  apiUrl: string;
  graphqlUrl: string;
  eventName: string;
  workflow: string;
  payload: unknown;
  sha: string;
  refName?: string;
  runId: number;
  attempt: number;
  workspace: string;
  /** This step's own. The runner removes it when the job ends. */
  tempFolder: string;
}>;

function required(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new UserError(`${name} is not set, so this is no GitHub Actions job.`, 'Elsewhere, use `faultline analyze`.');
}

export function readJob(): Job {
  const { env } = process;
  const repository = required('GITHUB_REPOSITORY');
  const apiUrl = env.GITHUB_API_URL || 'https://api.github.com';
  return {
    repository,
    repositoryUrl: `${env.GITHUB_SERVER_URL || 'https://github.com'}/${repository}`,
    apiUrl,
    graphqlUrl: env.GITHUB_GRAPHQL_URL || `${apiUrl.replace(/\/v3$/, '')}/graphql`,
    eventName: required('GITHUB_EVENT_NAME'),
    workflow: env.GITHUB_WORKFLOW ?? '',
    payload: JSON.parse(readFileSync(required('GITHUB_EVENT_PATH'), 'utf8')),
    sha: required('GITHUB_SHA'),
    refName: env.GITHUB_REF_NAME,
    runId: Number(required('GITHUB_RUN_ID')),
    attempt: Number(env.GITHUB_RUN_ATTEMPT || 1),
    workspace: env.GITHUB_WORKSPACE || process.cwd(),
    tempFolder: mkdtempSync(join(env.RUNNER_TEMP || tmpdir(), 'faultline-')),
  };
}
