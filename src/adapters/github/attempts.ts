import type { Client } from './client.ts';

/** Each is an API call. Older attempts count as the first. */
const MOST_ATTEMPTS = 10;

/** In milliseconds since the epoch. What has not ended ends at Infinity. */
export type Period = Readonly<{ start: number; end: number }>;
type Named = Period & Readonly<{ name: string; hasFailed: boolean }>;
/** One time that a job ran. */
export type JobRun = Named & Readonly<{ id: number; steps: readonly Named[] }>;

/** When a run's attempts after the first began, oldest first. Fails with `GitHubError`. */
export async function attemptStarts(
  { octokit, repo }: Client,
  runId: number,
  latest: number,
): Promise<{ attempt: number; start: number }[]> {
  const attempts = Array.from({ length: latest - 1 }, (_, index) => index + 2).slice(-MOST_ATTEMPTS);
  const starts = await Promise.all(
    attempts.map(async (attempt) => {
      const { data } = await octokit.rest.actions.getWorkflowRunAttempt({
        ...repo,
        run_id: runId,
        attempt_number: attempt,
      });
      return { attempt, start: Date.parse(data.run_started_at ?? '') };
    }),
  );
  return starts.filter(({ start }) => !Number.isNaN(start));
}

type Timed = Readonly<{
  name: string;
  conclusion?: string | null;
  started_at?: string | null;
  completed_at?: string | null;
}>;

const periodOf = ({ name, conclusion, started_at, completed_at }: Timed) => ({
  name,
  hasFailed: conclusion === 'failure',
  start: started_at ? Date.parse(started_at) : Infinity,
  end: completed_at ? Date.parse(completed_at) : Infinity,
});

/** The jobs of every attempt. Fails with `GitHubError`. */
export async function jobRunsOf({ octokit, repo }: Client, runId: number): Promise<JobRun[]> {
  const jobs = await octokit.paginate(octokit.rest.actions.listJobsForWorkflowRun, {
    ...repo,
    run_id: runId,
    filter: 'all',
    per_page: 100,
  });
  return jobs.map((job) => ({ ...periodOf(job), id: job.id, steps: (job.steps ?? []).map(periodOf) }));
}
