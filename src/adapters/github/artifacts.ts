import { createWriteStream } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';
import { type Client, download } from './client.ts';
import { GitHubError } from './github-error.ts';

/** `createdAt` is in milliseconds since the epoch. */
export type Artifact = Readonly<{ id: number; name: string; size: number; expired: boolean; createdAt?: number }>;

/** The artifacts of one workflow run. Both methods fail with `GitHubError`. */
export interface ArtifactStore {
  list(): Promise<Artifact[]>;
  /** Saves the artifact as it was uploaded, not unpacked. The file's folder must exist and be empty. */
  download(artifact: Artifact, file: string): Promise<void>;
}

/** This run's artifacts, through the runner's own token: no permission and no API call. */
export function currentRunArtifacts(): ArtifactStore {
  // Over a megabyte of code, so it is loaded when it is first needed.
  const service = async () => (await import('@actions/artifact')).default;
  const asGitHubError = (error: Error): never => {
    if (error.name !== 'GHESNotSupportedError') throw new GitHubError(error.message);
    throw new UserError(say.github.noArtifactsOnEnterprise, say.github.setReportPath);
  };
  return {
    async list() {
      const { artifacts } = await (await service()).listArtifacts().catch(asGitHubError);
      return artifacts.map(({ id, name, size, createdAt }) => ({
        id,
        name,
        size,
        expired: false,
        createdAt: createdAt?.getTime(),
      }));
    },
    async download({ id }, file) {
      const folder = dirname(file);
      await (await service()).downloadArtifact(id, { path: folder, skipDecompress: true }).catch(asGitHubError);
      // The client takes the file's name from a response header.
      for (const name of await readdir(folder)) await rename(join(folder, name), file);
    },
  };
}

/** Another run's artifacts. `@actions/artifact` can read these too, but drops `expired` and waits out no rate limit. */
export function otherRunArtifacts(client: Client, runId: number): ArtifactStore {
  const { octokit, repo } = client;
  return {
    async list() {
      const artifacts = await octokit.paginate(octokit.rest.actions.listWorkflowRunArtifacts, {
        ...repo,
        run_id: runId,
        per_page: 100,
      });
      return artifacts.map(({ id, name, size_in_bytes, expired, created_at }) => ({
        id,
        name,
        size: size_in_bytes,
        expired,
        createdAt: created_at ? Date.parse(created_at) : undefined,
      }));
    },
    download: ({ id }, file) =>
      download(client, 'GET /repos/{owner}/{repo}/actions/artifacts/{id}/zip', { id }, (body) =>
        pipeline(body, createWriteStream(file)),
      ),
  };
}
