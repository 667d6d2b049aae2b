import { randomUUID } from 'node:crypto';
import type { Check } from '../../outputs/check-run.ts';
import type { StoredCheck } from '../../publish/check-output.ts';
import { type Client, SEND_ONCE } from './client.ts';

const ANNOTATIONS_PER_REQUEST = 50;

/** Each summary carries the results of those before it, so one page is enough. */
const MOST_READ = 100;

/** The latest check runs of this name on a commit, newest first. */
export async function listCheckRuns({ octokit, repo }: Client, name: string, headSha: string): Promise<StoredCheck[]> {
  const query = { ...repo, ref: headSha, check_name: name, filter: 'all', per_page: MOST_READ } as const;
  const { data } = await octokit.rest.checks.listForRef(query);
  return data.check_runs
    .filter((run) => run.name === name)
    .map(({ id, output }) => ({ id, title: output.title ?? name, summary: output.summary ?? '' }))
    .sort((a, b) => b.id - a.id);
}

/** Its conclusion and its annotations stay. */
export async function rewriteSummary({ octokit, repo }: Client, { id, title }: StoredCheck, summary: string) {
  await octokit.rest.checks.update({ ...repo, check_run_id: id, output: { title, summary } });
}

/** Created already completed: GitHub refuses some later changes of status from a workflow's token. */
export async function createCheckRun(client: Client, name: string, headSha: string, check: Check): Promise<void> {
  const { octokit, repo, withRetries } = client;
  const annotations = check.annotations.map((annotation) => ({
    path: annotation.path,
    start_line: annotation.startLine,
    end_line: annotation.endLine,
    annotation_level: annotation.level,
    title: annotation.title,
    message: annotation.message,
  }));
  const outputFrom = (start: number) => ({
    title: check.title,
    summary: check.summary,
    annotations: annotations.slice(start, start + ANNOTATIONS_PER_REQUEST),
  });
  const externalId = randomUUID();
  const findStored = async () => {
    const { data } = await octokit.rest.checks.listForRef({ ...repo, ref: headSha, check_name: name, filter: 'all' });
    return data.check_runs.find((run) => run.external_id === externalId);
  };

  const { id } = await withRetries(async (isRetry) => {
    const stored = isRetry ? await findStored() : undefined;
    if (stored) return stored;
    const { data } = await octokit.rest.checks.create({
      ...repo,
      name,
      head_sha: headSha,
      external_id: externalId,
      status: 'completed',
      conclusion: check.conclusion,
      output: outputFrom(0),
      request: SEND_ONCE,
    });
    return data;
  });

  for (let sent = ANNOTATIONS_PER_REQUEST; sent < annotations.length; sent += ANNOTATIONS_PER_REQUEST) {
    await withRetries(async (isRetry) => {
      // An update appends, so repeating one that was stored would double its annotations.
      if (isRetry && ((await findStored())?.output.annotations_count ?? 0) > sent) return;
      await octokit.rest.checks.update({ ...repo, check_run_id: id, output: outputFrom(sent), request: SEND_ONCE });
    });
  }
}
