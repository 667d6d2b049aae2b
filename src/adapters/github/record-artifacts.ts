// History records as artifacts: of other runs through the API, and this run's through the runner's own token.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { HISTORY_LIMITS, RECORD_PREFIX } from '../../core/model/history.ts';
import { type Client, download } from './client.ts';

const FILE_NAME = `${RECORD_PREFIX}.json.gz`;
const PAGE_SIZE = 100;
const MOST_PAGES = 3;
/** A record passes its limit only when one run alone is larger. */
const MOST_RECORD_BYTES = 4 * HISTORY_LIMITS.storedBytes;

export type RecordArtifact = Readonly<{
  id: number;
  size: number;
  expired: boolean;
  runId: number;
  branch?: string;
  /** Of the code that ran, which for a fork's pull request is the fork. */
  headRepositoryId?: number;
  fromOwnRepository: boolean;
}>;

/** The artifacts of this name that `mayCount`, newest first. Any run can upload under any name. */
export async function listRecords(
  { octokit, repo }: Client,
  name: string,
  mayCount: (artifact: RecordArtifact) => boolean,
): Promise<RecordArtifact[]> {
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { data } = await octokit.rest.actions.listArtifactsForRepo({ ...repo, name, per_page: PAGE_SIZE, page });
    const found = data.artifacts
      .flatMap(({ id, size_in_bytes: size, expired, workflow_run: run }) =>
        run?.id && run.repository_id
          ? {
              id,
              size,
              expired,
              runId: run.id,
              branch: run.head_branch,
              headRepositoryId: run.head_repository_id,
              fromOwnRepository: run.head_repository_id === run.repository_id,
            }
          : [],
      )
      .filter(mayCount);
    if (found.length > 0 || data.artifacts.length < PAGE_SIZE) return found.sort((a, b) => b.id - a.id);
  }
  return [];
}

export async function eventOfRun({ octokit, repo }: Client, runId: number): Promise<string> {
  return (await octokit.rest.actions.getWorkflowRun({ ...repo, run_id: runId })).data.event;
}

/** Undefined when the artifact is not a zip with a record in it. */
export async function downloadRecord(client: Client, { id, size }: RecordArtifact): Promise<Uint8Array | undefined> {
  if (size > MOST_RECORD_BYTES) return undefined;
  const zip = await download(client, 'GET /repos/{owner}/{repo}/actions/artifacts/{id}/zip', { id }, buffer);
  try {
    const filter = (file: { name: string; originalSize: number }) =>
      file.name === FILE_NAME && file.originalSize <= MOST_RECORD_BYTES;
    return unzipSync(zip, { filter })[FILE_NAME];
  } catch {
    return undefined;
  }
}

type Upload = Readonly<{ name: string; bytes: Uint8Array; tempFolder: string; retentionDays?: number }>;

/** Rejects with the errors of `@actions/artifact`. */
export async function uploadRecord({ name, bytes, tempFolder, retentionDays }: Upload): Promise<void> {
  const service = (await import('@actions/artifact')).default;
  const folder = mkdtempSync(join(tempFolder, 'history-'));
  const file = join(folder, FILE_NAME);
  writeFileSync(file, bytes);
  const upload = () => service.uploadArtifact(name, [file], folder, { compressionLevel: 0, retentionDays });
  await upload().catch(async (error: Error) => {
    // An earlier attempt of this run has the name. Readers look records up by name, so it cannot take another.
    if (!error.message.includes('(409)')) throw error;
    await service.deleteArtifact(name);
    await upload();
  });
}
