import { createInterface } from 'node:readline';
import type { ServerLog } from '../../domain/server-output.ts';
import { LogReader } from '../../server-output/log-reader.ts';
import type { JobRun } from './attempts.ts';
import { type Client, download } from './client.ts';

const STEP_BEGINS = /^\S{0,40} ##\[group\]Run /;
const STEP_FAILED = /^\S{0,40} ##\[error\]Process completed with exit code/;
const HEADER_ENDS = /^\S{0,40} ##\[endgroup\]/;

const readLines = <T>(client: Client, { id }: JobRun, read: (lines: AsyncIterable<string>) => Promise<T>) =>
  download(client, 'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { job_id: id }, (input) =>
    read(createInterface({ input, crlfDelay: Infinity })),
  );

/** What Playwright's web servers printed in a finished job. The rest of the log may be of other suites. */
export const webServerLogOf = (client: Client, job: JobRun): Promise<ServerLog> =>
  readLines(client, job, async (lines) => {
    const reader = new LogReader();
    for await (const line of lines) if (line.slice(0, 80).includes('[WebServer]')) reader.write(`${line}\n`);
    return reader.end(job.name);
  });

/** The output of the command that failed a finished job. */
export const failedStepLogOf = (client: Client, job: JobRun): Promise<ServerLog | undefined> =>
  readLines(client, job, async (lines) => {
    const step = job.steps.find(({ hasFailed }) => hasFailed);
    const name = step ? `${job.name} › ${step.name}` : job.name;
    let reader: LogReader | undefined;
    let inHeader = false;
    for await (const line of lines) {
      if (STEP_BEGINS.test(line)) [reader, inHeader] = [new LogReader(), true];
      else if (inHeader) inHeader = !HEADER_ENDS.test(line);
      else if (!STEP_FAILED.test(line)) reader?.write(`${line}\n`);
      // One that failed before the step began had `continue-on-error`.
      else if (!(Date.parse(line.split(' ', 1)[0] ?? '') < (step?.start ?? 0)))
        return reader && { ...reader.end(name), hasFailed: true };
    }
    return undefined;
  });
