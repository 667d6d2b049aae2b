import { changedFiles, commits, git, resolveCommit } from './git.ts';
import { found, HttpError, paged, type Request, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

export type Pull = {
  number: number;
  html_url: string;
  user: { login: string };
  title: string;
  body: string | null;
  state: 'open' | 'closed';
  merged_at?: string;
  merge_commit_sha?: string;
  base: { sha: string; ref: string; repo: { id: number; full_name: string } };
  head: { sha: string; ref: string; repo: { id: number; full_name: string; owner: { login: string } } };
};

export type Comment = { id: number; pull: number; body: string; html_url: string; user: { login: string } };

export function pullRoutes(github: FakeGitHub): Route[] {
  const { gitDir } = github;
  const read = 'pull-requests: read';
  const write = 'pull-requests: write';
  const pullOf = ({ params }: Request) => found(github.pulls.find(({ number }) => number === Number(params.number)));
  const commitsOf = ({ base, head }: Pull) => commits(gitDir, '--reverse', `${base.sha}..${head.sha}`);
  const bodyOf = ({ body }: Request) => {
    validate(body.body && Buffer.byteLength(body.body) <= 65_536, 'Body is too long (maximum is 65536 characters)');
    return body.body;
  };

  return [
    {
      route: 'GET /pulls',
      needs: read,
      handle(request) {
        const query = request.url.searchParams;
        const matching = github.pulls
          .filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open'))
          .filter(({ base }) => !query.has('base') || query.get('base') === base.ref)
          .filter(({ head }) => !query.has('head') || query.get('head') === `${head.repo.owner.login}:${head.ref}`);
        return paged(request, matching.reverse());
      },
    },
    {
      route: 'POST /pulls',
      needs: write,
      handle(request) {
        const { base, head, title } = request.body;
        if (!github.workflowsMayOpenPulls)
          throw new HttpError(403, 'GitHub Actions is not permitted to create or approve pull requests.');
        validate(title && [base, head].every((ref) => resolveCommit(gitDir, `refs/heads/${ref}`)), 'invalid');
        validate(commits(gitDir, `${base}..${head}`).length > 0, `No commits between ${base} and ${head}`);
        const isOpen = (pull: Pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base;
        validate(!github.pulls.some(isOpen), 'A pull request already exists');
        const pull = { base, head, title, body: bodyOf(request), branch: head, into: base, login: github.login };
        return { status: 201, json: github.openPull(pull) };
      },
    },
    {
      route: 'GET /commits/:sha/pulls',
      needs: read,
      handle(request) {
        const own = github.pulls.filter(({ base, head }) => head.repo.id === base.repo.id);
        const merged = github.pulls.filter((pull) => pull.merge_commit_sha === request.params.sha);
        return paged(
          request,
          merged.length > 0
            ? merged
            : own.filter((pull) => commitsOf(pull).some(({ sha }) => sha === request.params.sha)),
        );
      },
    },
    {
      route: 'GET /collaborators/:login/permission',
      handle: ({ params }) => ({ json: { permission: github.access[params.login] ?? 'read' } }),
    },
    {
      route: 'GET /pulls/:number',
      needs: read,
      handle: (request) => ({ json: { ...pullOf(request), commits: commitsOf(pullOf(request)).length } }),
    },
    {
      route: 'GET /pulls/:number/commits',
      needs: read,
      handle: (request) => paged(request, commitsOf(pullOf(request)).slice(0, 250)),
    },
    {
      route: 'GET /pulls/:number/files',
      needs: read,
      handle(request) {
        const { base, head } = pullOf(request);
        const mergeBase = git(gitDir, 'merge-base', base.sha, head.sha);
        return paged(request, changedFiles(gitDir, mergeBase, head.sha).slice(0, 3000));
      },
    },
    {
      route: 'GET /issues/:number/comments',
      needs: read,
      handle(request) {
        const { number } = pullOf(request);
        return paged(
          request,
          github.comments.filter(({ pull }) => pull === number),
        );
      },
    },
    {
      route: 'POST /issues/:number/comments',
      needs: write,
      handle: (request) => ({ status: 201, json: github.addComment(pullOf(request), github.login, bodyOf(request)) }),
    },
    {
      // Write access is enough to edit other people's comments, so nothing here protects them.
      route: 'PATCH /issues/comments/:id',
      needs: write,
      handle(request) {
        const comment = found(github.comments.find(({ id }) => id === Number(request.params.id)));
        return { json: Object.assign(comment, { body: bodyOf(request) }) };
      },
    },
    {
      route: 'DELETE /issues/comments/:id',
      needs: write,
      handle({ params }) {
        const comment = found(github.comments.find(({ id }) => id === Number(params.id)));
        github.comments.splice(github.comments.indexOf(comment), 1);
        return { status: 204 };
      },
    },
  ];
}
