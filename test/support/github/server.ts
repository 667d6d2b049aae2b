import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { type Artifact, artifactRestRoutes, artifactServiceRoutes, runtimeToken, zipOf } from './artifact-routes.ts';
import { type CheckRun, checkRoutes } from './check-routes.ts';
import type { Event } from './events.ts';
import { resolveCommit } from './git.ts';
import { gitDataRoutes } from './git-data-routes.ts';
import { graphqlRoute } from './graphql-route.ts';
import { found, HttpError, matchRoute, type Reply, type Route } from './http.ts';
import { issueRoutes } from './issue-routes.ts';
import { type Comment, type Pull, pullRoutes } from './pull-routes.ts';
import { repositoryRoutes } from './repository-routes.ts';
import { type Review, reviewRoutes } from './review-routes.ts';

const ABOUT_A_COMMIT = /\/(compare\/|git\/trees\/|commits\/|commits\?sha=)[\da-f]{40}(\.{3}[\da-f]{40})?($|[?&])/;

export const REPOSITORY = { id: 1, full_name: 'acme/app', owner: { login: 'acme' }, default_branch: 'main' };
export const RUN_ID = 7001;
export const TOKEN = 'loopback-workflow-token-4f1c';

export const WORKFLOW = 'Playwright Tests';
export const WORKFLOW_PATH = '.github/workflows/playwright.yml';

type WorkflowRun = {
  event: string;
  branch: string;
  sha: string;
  headRepositoryId: number;
  workflow: string;
  path: string;
};

type Fault = {
  /** Matched against the method and the path. */
  on: RegExp;
  status?: number;
  message?: string;
  headers?: Record<string, string>;
  times?: number;
  /** The request takes effect, and only its answer is lost. */
  afterStoring?: boolean;
  /** The connection breaks halfway through the answer. */
  cutOff?: boolean;
};

/** One repository on a GitHub that listens on loopback, with the real one's limits, paging and permissions. */
export class FakeGitHub {
  readonly gitDir: string;
  url = '';
  /** What is not named is refused, as in a workflow. */
  permissions: Record<string, 'read' | 'write'> = {
    actions: 'read',
    checks: 'write',
    contents: 'read',
    'pull-requests': 'write',
  };
  /** Whose token `TOKEN` is. */
  login = 'github-actions[bot]';
  /** With a map, git is asked only once about a commit. GitHub's own work does not take from a runner's cores. */
  gitReplies?: Map<string, Reply>;
  maxTreeEntries = 100_000;
  /** A setting of the repository, which is off in a new one. */
  workflowsMayOpenPulls = false;

  /** Awaited before each request is answered, so that a test can put requests in an order. */
  beforeAnswer?: (request: string) => Promise<void>;

  readonly pulls: Pull[] = [];
  readonly comments: Comment[] = [];
  readonly issues = [];
  readonly reviews: Review[] = [];
  readonly checkRuns: CheckRun[] = [];
  readonly checkSuites = new Map<number, { before: string }>();
  readonly artifacts: Artifact[] = [];
  readonly runs = new Map<number, WorkflowRun>();
  /** People's access to the repository, by login. Anyone else may read. */
  readonly access: Record<string, 'admin' | 'write' | 'read'> = {};
  /** Requests that count against the rate limit, as `METHOD /path?query`. */
  readonly apiCalls: string[] = [];
  /** File names of the artifacts and archives that were fetched. */
  readonly downloads: string[] = [];

  readonly #signed: { name: string; bytes: Uint8Array }[] = [];
  readonly #faults: Fault[] = [];
  readonly #server = createServer((request, response) => this.#serve(request, response));
  readonly #routes: Route[];
  #lastId = 100;

  constructor(gitDir: string) {
    this.gitDir = gitDir;
    const rest = [
      repositoryRoutes,
      gitDataRoutes,
      pullRoutes,
      reviewRoutes,
      checkRoutes,
      issueRoutes,
      artifactRestRoutes,
    ].flatMap((routes) => routes(this));
    this.#routes = [
      ...rest.map((route) => ({ ...route, route: route.route.replace(' ', ` /repos/${REPOSITORY.full_name}`) })),
      ...artifactServiceRoutes(this),
      graphqlRoute(this),
      { route: 'GET /signed/:index/:name', handle: ({ params }) => this.#download(Number(params.index)) },
    ];
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** `@actions/artifact` takes any host but `*.localhost` and GitHub's own for an unsupported Enterprise Server. */
  get serverUrl() {
    return this.url.replace('127.0.0.1', 'github.localhost');
  }

  nextId() {
    return ++this.#lastId;
  }

  openPull({
    base,
    head,
    title = 'A change',
    body = null,
    branch = 'topic',
    fork = false,
    into = 'main',
    login = 'ada',
  }): Pull {
    const repo = fork ? { id: 2, full_name: 'visitor/app', owner: { login: 'visitor' } } : REPOSITORY;
    const number = this.pulls.length + 1;
    const pull: Pull = {
      number,
      html_url: `${this.serverUrl}/${REPOSITORY.full_name}/pull/${number}`,
      user: { login },
      title,
      body,
      state: 'open',
      base: { sha: found(resolveCommit(this.gitDir, base)), ref: into, repo: REPOSITORY },
      head: { sha: found(resolveCommit(this.gitDir, head)), ref: branch, repo },
    };
    this.pulls.push(pull);
    return pull;
  }

  /** Lists a run as GitHub does: a pull request's under its head, and a `workflow_run` under the default branch. */
  startRun(id: number, { name, sha, payload }: Event) {
    const { pull_request: pull, ref = 'main' } = payload as { pull_request?: Pull; ref?: string };
    const head = pull?.head ?? { sha, ref: ref.replace('refs/heads/', ''), repo: REPOSITORY };
    this.runs.set(id, {
      event: name,
      branch: head.ref,
      sha: head.sha,
      headRepositoryId: head.repo.id,
      workflow: WORKFLOW,
      path: WORKFLOW_PATH,
    });
  }

  addComment(pull: Pull, login: string, body: string): Comment {
    const id = this.nextId();
    const html_url = `${this.serverUrl}/${REPOSITORY.full_name}/pull/${pull.number}#issuecomment-${id}`;
    const comment = { id, pull: pull.number, body, html_url, user: { login } };
    this.comments.push(comment);
    return comment;
  }

  /** `size` is what listings say, so that an artifact can be large without being so. */
  upload(name: string, content: string | Record<string, string>, options: Partial<Artifact> = {}): Artifact {
    const bytes = zipOf(content);
    const artifact = { id: this.nextId(), runId: RUN_ID, name, bytes, size: bytes.length, expired: false, ...options };
    this.artifacts.push(artifact);
    return artifact;
  }

  /** Spoils the next matching request, or the next `times`. */
  fail(fault: Fault) {
    this.#faults.push({ times: 1, ...fault });
  }

  /** An address that serves these bytes with no token. */
  sign(name: string, bytes: Uint8Array): string {
    return `${this.url}/signed/${this.#signed.push({ name, bytes }) - 1}/${encodeURIComponent(name)}?sig=signature`;
  }

  #download(index: number): Reply {
    const { name, bytes } = found(this.#signed[index]);
    this.downloads.push(name);
    const type = name.endsWith('.zip') ? 'application/zip' : 'application/x-gzip';
    const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
    return { bytes, headers: { 'content-type': type, 'content-disposition': disposition } };
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, this.url);
    const body = await buffer(request);
    if (/^\/(repos|graphql)/.test(url.pathname)) this.apiCalls.push(`${request.method} ${request.url}`);

    await this.beforeAnswer?.(`${request.method} ${url.pathname}`);
    const fault = this.#faults.find(({ on, times }) => times > 0 && on.test(`${request.method} ${url.pathname}`));
    if (fault) fault.times--;
    let reply = !fault || fault.afterStoring || fault.cutOff ? this.#answer(request, url, body) : {};
    if (fault && !fault.cutOff) {
      reply = {
        status: fault.status ?? 502,
        headers: fault.headers,
        json: { message: fault.message ?? 'Server Error' },
      };
    }

    const bytes = reply.bytes ?? Buffer.from(reply.json === undefined ? '' : JSON.stringify(reply.json));
    response.writeHead(reply.status ?? 200, {
      'content-type': 'application/json; charset=utf-8',
      'content-length': bytes.length,
      ...reply.headers,
    });
    if (fault?.cutOff) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    else response.end(bytes);
  }

  #answer({ method, headers }: IncomingMessage, url: URL, sent: Buffer): Reply {
    try {
      const body = method === 'PUT' ? sent : sent.length > 0 ? JSON.parse(sent.toString()) : {};
      const request = url.pathname + url.search;
      for (const { route, needs, handle } of this.#routes) {
        const params = matchRoute(route, method, url.pathname);
        if (!params) continue;
        this.#authorize(url, headers.authorization?.split(' ')[1], body.workflow_run_backend_id, needs);
        const kept = method === 'GET' && ABOUT_A_COMMIT.test(request) ? this.gitReplies : undefined;
        const reply = kept?.get(request) ?? handle({ method, url, params, body });
        kept?.set(request, reply);
        return reply;
      }
      throw new HttpError(404, 'Not Found');
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      return { status: error.status, json: { message: error.message } };
    }
  }

  #authorize(url: URL, token: string | undefined, runBackendId: string | undefined, needs: string | undefined) {
    if (url.pathname.startsWith('/signed/')) return;
    const expected = url.pathname.startsWith('/twirp/') ? runtimeToken(Number(runBackendId?.slice(4))) : TOKEN;
    if (token !== expected) throw new HttpError(401, 'Bad credentials');
    if (!needs) return;
    const [scope, level] = needs.split(': ');
    if (![level, 'write'].includes(this.permissions[scope])) {
      throw new HttpError(403, 'Resource not accessible by integration');
    }
  }
}
