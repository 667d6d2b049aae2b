// History records as artifacts: of other runs through the API, and this run's through the runner's own token.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { HISTORY_LIMITS, RECORD_PREFIX } from '../../history/history.ts';
import { compareText } from '../../text/text.ts';
import { type Client, download } from './client.ts';

const FILE_NAME = `${RECORD_PREFIX}.json.gz`;
const PAGE_SIZE = 100;
const MOST_PAGES = 3;
const MOST_UPLOADS = 5;
/** A record passes its limit only when one run alone is larger. */
const MOST_RECORD_BYTES = 4 * HISTORY_LIMITS.storedBytes;

export type RecordArtifact = Readonly<{
  id: number;
  size: number;
  expired: boolean;
  createdAt: string;
  runId: number;
  branch?: string;
  /** Of the code that ran, which for a fork's pull request is the fork. */
  headRepositoryId?: number;
  fromOwnRepository: boolean;
}>;

/** Ids do not rise with time. */
const newestFirst = (a: RecordArtifact, b: RecordArtifact) => compareText(b.createdAt, a.createdAt) || b.id - a.id;

/** The artifacts of this name that `mayCount`, newest first. Any run can upload under any name. */
export async function listRecords(
  { octokit, repo }: Client,
  name: string,
  mayCount: (artifact: RecordArtifact) => boolean,
): Promise<RecordArtifact[]> {
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { data } = await octokit.rest.actions.listArtifactsForRepo({ ...repo, name, per_page: PAGE_SIZE, page });
    const found = data.artifacts
      .flatMap(({ id, size_in_bytes: size, expired, created_at, workflow_run: run }) =>
        run?.id && run.repository_id
          ? {
              id,
              size,
              expired,
              createdAt: created_at ?? '',
              runId: run.id,
              branch: run.head_branch,
              headRepositoryId: run.head_repository_id,
              fromOwnRepository: run.head_repository_id === run.repository_id,
            }
          : [],
      )
      .filter(mayCount);
    if (found.length > 0 || data.artifacts.length < PAGE_SIZE) return found.sort(newestFirst);
  }
  return [];
}

export async function eventOfRun({ octokit, repo }: Client, runId: number): Promise<string> {
  return (await octokit.rest.actions.getWorkflowRun({ ...repo, run_id: runId })).data.event;
}

/** Undefined when the artifact is not a zip with a record in it. */
export async function downloadRecord(client: Client, { id, size }: RecordArtifact): Promise<Uint8Array | undefined> {
  if (size > MOST_RECORD_BYTES) return undefined;
  return recordIn(await download(client, 'GET /repos/{owner}/{repo}/actions/artifacts/{id}/zip', { id }, buffer));
}

function recordIn(zip: Uint8Array): Uint8Array | undefined {
  try {
    const filter = (file: { name: string; originalSize: number }) =>
      file.name === FILE_NAME && file.originalSize <= MOST_RECORD_BYTES;
    return unzipSync(zip, { filter })[FILE_NAME];
  } catch {
    return undefined;
  }
}

type Upload = Readonly<{
  name: string;
  bytes: Uint8Array;
  /** What to store instead when the run already has a record of this name. `stored` is undefined if it is damaged. */
  joinWith(stored: Uint8Array | undefined): Promise<Uint8Array>;
  tempFolder: string;
  retentionDays?: number;
}>;

/**
 * Another job or an earlier attempt of this run can have the name. Readers look records up by name, so that record is
 * replaced by one that holds both. Rejects with the errors of `@actions/artifact`.
 */
export async function uploadRecord({ name, bytes, joinWith, tempFolder, retentionDays }: Upload): Promise<void> {
  const service = (await import('@actions/artifact')).default;
  const newFolder = () => mkdtempSync(join(tempFolder, 'history-'));
  const findStored = async () =>
    (await service.listArtifacts({ latest: true })).artifacts.find((artifact) => artifact.name === name);

  async function read({ id, size }: { id: number; size: number }) {
    if (size > MOST_RECORD_BYTES) return undefined;
    const path = newFolder();
    await service.downloadArtifact(id, { path, skipDecompress: true });
    return readdirSync(path).map((zip) => recordIn(readFileSync(join(path, zip))))[0];
  }

  let record = bytes;
  for (let tries = 1; ; tries++) {
    const folder = newFolder();
    writeFileSync(join(folder, FILE_NAME), record);
    try {
      await service.uploadArtifact(name, [join(folder, FILE_NAME)], folder, { compressionLevel: 0, retentionDays });
      return;
    } catch (error) {
      if (tries === MOST_UPLOADS || !(error as Error).message.includes('(409)')) throw error;
    }
    const stored = await findStored();
    if (!stored) continue;
    record = await joinWith(await read(stored));
    // Deleting goes by name, and a third job may have replaced the record meanwhile.
    if ((await findStored())?.id === stored.id) await service.deleteArtifact(name);
  }
}
