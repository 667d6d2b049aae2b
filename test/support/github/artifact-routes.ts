import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { found, HttpError, paged, type Route } from './http.ts';
import type { FakeGitHub } from './server.ts';

export type Artifact = { id: number; runId: number; name: string; bytes: Uint8Array; size: number; expired: boolean };

const SERVICE = '/twirp/github.actions.results.api.v1.ArtifactService';

/** What `actions/upload-artifact` makes of a folder, or of texts by file name. */
export function zipOf(content: string | Record<string, string>): Uint8Array {
  const entries =
    typeof content === 'string'
      ? readdirSync(content, { recursive: true, encoding: 'utf8' })
          .filter((path) => statSync(join(content, path)).isFile() && !/(^|[\\/])\./.test(path))
          .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(content, path))])
      : Object.entries(content).map(([path, text]) => [path, Buffer.from(text)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

/** The runner's token for one run. The client decodes it without checking a signature. */
export function runtimeToken(runId: number): string {
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return `${part({ alg: 'none' })}.${part({ scp: `Actions.Example Actions.Results:run-${runId}:job-triage` })}.c2ln`;
}

const digestOf = ({ bytes }: Artifact) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** The service behind `ACTIONS_RESULTS_URL`. Each artifact counts as uploaded by a job of its own. */
export function artifactServiceRoutes(github: FakeGitHub): Route[] {
  const ofRun = (backendId: string) => github.artifacts.filter(({ runId }) => `run-${runId}` === backendId);
  return [
    {
      route: `POST ${SERVICE}/ListArtifacts`,
      handle: ({ body }) => ({
        json: {
          artifacts: ofRun(body.workflow_run_backend_id)
            .filter(
              ({ id, name }) => String(id) === (body.id_filter ?? String(id)) && name === (body.name_filter ?? name),
            )
            .reverse()
            .map((artifact) => ({
              workflow_run_backend_id: body.workflow_run_backend_id,
              workflow_job_run_backend_id: `job-${artifact.id}`,
              database_id: String(artifact.id),
              name: artifact.name,
              size: String(artifact.size),
              digest: digestOf(artifact),
            })),
        },
      }),
    },
    {
      route: `POST ${SERVICE}/GetSignedArtifactURL`,
      handle({ body }) {
        const { name, bytes } = found(
          ofRun(body.workflow_run_backend_id).find(
            ({ id, name }) => name === body.name && `job-${id}` === body.workflow_job_run_backend_id,
          ),
        );
        return { json: { signed_url: github.sign(`${name}.zip`, bytes) } };
      },
    },
  ];
}

export function artifactRestRoutes(github: FakeGitHub): Route[] {
  return [
    {
      route: 'GET /actions/runs/:id/artifacts',
      needs: 'actions: read',
      handle(request) {
        const all = github.artifacts
          .filter(({ runId }) => runId === Number(request.params.id))
          .map((artifact) => {
            const { id, name, size, expired } = artifact;
            return { id, name, size_in_bytes: size, expired, digest: digestOf(artifact) };
          });
        return paged(request, all.reverse(), { wrap: (artifacts) => ({ total_count: all.length, artifacts }) });
      },
    },
    {
      route: 'GET /actions/artifacts/:id/zip',
      needs: 'actions: read',
      handle({ params }) {
        const { name, bytes, expired } = found(github.artifacts.find(({ id }) => id === Number(params.id)));
        if (expired) throw new HttpError(410, 'Artifact has expired');
        return { status: 302, headers: { location: github.sign(`${name}.zip`, bytes) } };
      },
    },
  ];
}
