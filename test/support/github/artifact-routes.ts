import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { found, HttpError, paged, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

export type Artifact = {
  id: number;
  runId: number;
  name: string;
  bytes: Uint8Array;
  size: number;
  expired: boolean;
  createdAt?: string;
};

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
  const uploads: { run: string; name: string; blocks: Buffer[] }[] = [];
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
              created_at: artifact.createdAt,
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
    {
      route: `POST ${SERVICE}/CreateArtifact`,
      handle({ body }) {
        validate(!/["*:<>?\\/|]/.test(body.name), 'the name has a forbidden character');
        if (ofRun(body.workflow_run_backend_id).some(({ name }) => name === body.name))
          throw new HttpError(409, 'an artifact with this name already exists on the workflow run');
        const index = uploads.push({ run: body.workflow_run_backend_id, name: body.name, blocks: [] }) - 1;
        return { json: { ok: true, signed_upload_url: `${github.url}/signed/uploads/${index}?sig=signature` } };
      },
    },
    {
      route: 'PUT /signed/uploads/:index',
      handle({ params, url, body }) {
        if (url.searchParams.get('comp') === 'block') found(uploads[Number(params.index)]).blocks.push(body);
        return { status: 201 };
      },
    },
    {
      route: `POST ${SERVICE}/FinalizeArtifact`,
      handle({ body }) {
        const { run, name, blocks } = found(
          uploads.findLast((upload) => upload.run === body.workflow_run_backend_id && upload.name === body.name),
        );
        const bytes = Buffer.concat(blocks);
        validate(bytes.length === Number(body.size), 'the size is wrong');
        const { id } = github.upload(name, {}, { runId: Number(run.slice(4)), bytes, size: bytes.length });
        return { json: { ok: true, artifact_id: String(id) } };
      },
    },
    {
      route: `POST ${SERVICE}/DeleteArtifact`,
      handle({ body }) {
        const artifact = found(ofRun(body.workflow_run_backend_id).findLast(({ name }) => name === body.name));
        github.artifacts.splice(github.artifacts.indexOf(artifact), 1);
        return { json: { ok: true, artifact_id: String(artifact.id) } };
      },
    },
  ];
}

/** What GitHub says of a run that was run again: when each later attempt began, the jobs of all, and their logs. */
export const reruns = new WeakMap<
  FakeGitHub,
  { starts: Record<number, string>; jobs: object[]; logs?: Record<string, string> }
>();

export function artifactRestRoutes(github: FakeGitHub): Route[] {
  const shownRun = (id: number) => {
    const { event, branch, sha, headRepositoryId, workflow, path } = found(github.runs.get(id));
    const repositories = { repository: { id: 1 }, head_repository: { id: headRepositoryId } };
    const outcome = { conclusion: 'failure', created_at: '2026-01-01T00:00:00Z' };
    return { id, name: workflow, path, event, head_branch: branch, head_sha: sha, ...repositories, ...outcome };
  };
  return [
    {
      route: 'GET /actions/artifacts',
      needs: 'actions: read',
      handle(request) {
        const all = github.artifacts
          .filter(({ name }) => name === (request.url.searchParams.get('name') ?? name))
          .map(({ id, name, size, expired, runId }) => {
            const { head_branch, head_sha, repository, head_repository } = shownRun(runId);
            const ids = { id: runId, repository_id: repository.id, head_repository_id: head_repository.id };
            return { id, name, size_in_bytes: size, expired, workflow_run: { ...ids, head_branch, head_sha } };
          });
        return paged(request, all.reverse(), { wrap: (artifacts) => ({ total_count: all.length, artifacts }) });
      },
    },
    {
      route: 'GET /actions/runs',
      needs: 'actions: read',
      handle(request) {
        const query = request.url.searchParams;
        const all = [...github.runs.keys()]
          .map(shownRun)
          .filter((run) => run.head_branch === query.get('branch') && run.event === query.get('event'));
        return paged(request, all.reverse(), { wrap: (workflow_runs) => ({ total_count: all.length, workflow_runs }) });
      },
    },
    {
      route: 'GET /actions/runs/:id',
      needs: 'actions: read',
      handle: ({ params }) => ({ json: shownRun(Number(params.id)) }),
    },
    {
      route: 'GET /actions/runs/:id/attempts/:attempt',
      needs: 'actions: read',
      handle: ({ params }) => ({ json: { run_started_at: reruns.get(github)?.starts[Number(params.attempt)] } }),
    },
    {
      route: 'GET /actions/runs/:id/jobs',
      needs: 'actions: read',
      handle(request) {
        const all = reruns.get(github)?.jobs ?? [];
        return paged(request, all, { wrap: (jobs) => ({ total_count: all.length, jobs }) });
      },
    },
    {
      route: 'GET /actions/jobs/:id/logs',
      needs: 'actions: read',
      handle({ params }) {
        const log = found(reruns.get(github)?.logs?.[params.id]);
        return { status: 302, headers: { location: github.sign('job.txt', Buffer.from(log)) } };
      },
    },
    {
      route: 'GET /actions/runs/:id/artifacts',
      needs: 'actions: read',
      handle(request) {
        const all = github.artifacts
          .filter(({ runId }) => runId === Number(request.params.id))
          .map((artifact) => {
            const { id, name, size, expired } = artifact;
            return {
              id,
              name,
              size_in_bytes: size,
              expired,
              created_at: artifact.createdAt,
              digest: digestOf(artifact),
            };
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
