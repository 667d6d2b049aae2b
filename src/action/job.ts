import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../domain/user-error.ts';
import { textInput } from './inputs.ts';

/** `path` is the workflow's file. Unlike `name`, which `run-name` replaces in a run, it identifies the workflow. */
export type Workflow = Readonly<{ name: string; path?: string }>;

/** What the runner tells a step about its job. */
export type Job = Readonly<{
  /** `owner/name`. */
  repository: string;
  repositoryUrl: string;
  apiUrl: string;
  graphqlUrl: string;
  eventName: string;
  /** `@actions/artifact` refuses to work there. */
  isEnterpriseServer: boolean;
  workflow: Workflow;
  /** The job's id in the workflow, and its matrix values: `test (firefox, 2)`. */
  name: string;
  /** The same in every attempt and run of this step, and another for each job of a matrix. */
  stepKey: string;
  /** The longest that the repository keeps an artifact. */
  retentionDays?: number;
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

/** The input is JSON from the runner: `null` outside a matrix. */
function matrixValues(matrix: string): string[] {
  const leaves = (value: unknown): string[] =>
    typeof value === 'object' ? Object.values(value ?? {}).flatMap(leaves) : [String(value)];
  try {
    return leaves(JSON.parse(matrix));
  } catch {
    return [];
  }
}

export function readJob(): Job {
  const { env } = process;
  const repository = required('GITHUB_REPOSITORY');
  const apiUrl = env.GITHUB_API_URL || 'https://api.github.com';
  const serverUrl = env.GITHUB_SERVER_URL || 'https://github.com';
  const workflow = {
    name: env.GITHUB_WORKFLOW ?? '',
    path: /^[^/]+\/[^/]+\/([^@]+)/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1],
  };
  const matrix = textInput('matrix');
  const values = matrixValues(matrix);
  return {
    repository,
    repositoryUrl: `${serverUrl}/${repository}`,
    apiUrl,
    graphqlUrl: env.GITHUB_GRAPHQL_URL || `${apiUrl.replace(/\/v3$/, '')}/graphql`,
    eventName: required('GITHUB_EVENT_NAME'),
    isEnterpriseServer: !/^github\.com$|\.(ghe\.com|localhost)$/.test(new URL(serverUrl).hostname),
    workflow,
    name: `${env.GITHUB_JOB || workflow.name}${values.length > 0 ? ` (${values.join(', ')})` : ''}`,
    stepKey: JSON.stringify([workflow.path ?? workflow.name, env.GITHUB_JOB, matrix, env.RUNNER_OS, env.GITHUB_ACTION]),
    retentionDays: Number(env.GITHUB_RETENTION_DAYS) || undefined,
    payload: JSON.parse(readFileSync(required('GITHUB_EVENT_PATH'), 'utf8')),
    sha: required('GITHUB_SHA'),
    refName: env.GITHUB_REF_NAME,
    runId: Number(required('GITHUB_RUN_ID')),
    attempt: Number(env.GITHUB_RUN_ATTEMPT || 1),
    workspace: env.GITHUB_WORKSPACE || process.cwd(),
    tempFolder: mkdtempSync(join(env.RUNNER_TEMP || tmpdir(), 'faultline-')),
  };
}
