// A shard that `run` ran leaves a digest for the job that triages them all.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withinDeadline } from '../adapters/github/upload-deadline.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { Run } from '../domain/run.ts';
import type { Reading } from '../reports/read-run.ts';
import { shortHash } from '../text/hash.ts';
import { digestOf } from '../triage/digest.ts';
import type { ShardProofs } from '../triage/shard-proofs.ts';
import { log, logGroups, secrets } from './log.ts';
import type { Step } from './step.ts';

const DIGEST_NAME = /^playwright-digest-[\w-]*[\da-f]{8}-attempt-\d+/;

/** A shard's result in the comment goes by its digest, so that whoever reads the digest can take its place. */
const resultIdOf = ({ target }: Step, artifact: string) => shortHash(`${target.runId} ${artifact}`, 10);

export const shardResultsIn = (step: Step, files: readonly ReportFile[]): string[] =>
  files.flatMap(({ name }) => DIGEST_NAME.exec(name) ?? []).map((artifact) => resultIdOf(step, artifact));

/** What the shard's own test runs showed. */
export type Tried = Readonly<{ proofs: ShardProofs; repeated: Run['repeated'] }>;

/** Returns the id for the shard's result. */
export async function uploadDigest(step: Step, reading: Reading, tried?: Tried): Promise<string | undefined> {
  const { job, inputs } = step;
  if (job.isEnterpriseServer) return void log.info('On GitHub Enterprise Server, no digest can be uploaded.');
  const file = join(job.tempFolder, 'digest.json');
  writeFileSync(file, JSON.stringify(await digestOf(reading, { secrets: secrets(), progress: logGroups, ...tried })));
  const service = (await import('@actions/artifact')).default;
  const tag = inputs.commentTag.replace(/\W+/g, '-').slice(0, 30);
  async function upload(...more: unknown[]): Promise<string> {
    // The same in every attempt, which is how a re-run replaces it.
    const key = shortHash(JSON.stringify([job.stepKey, inputs.run, ...more]), 8);
    const name = `playwright-digest-${tag && `${tag}-`}${key}-attempt-${job.attempt}`;
    await withinDeadline(service.uploadArtifact(name, [file], job.tempFolder));
    return resultIdOf(step, name);
  }
  // The calls of a reusable workflow can differ in nothing but a variable.
  return upload().catch((error: Error) =>
    error.message.includes('(409)') ? upload(reading.reports.map(({ shard }) => shard)) : Promise.reject(error),
  );
}
