import { changedFiles, commits, git } from './git.ts';
import { found, paged, type Request, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

export type Review = {
  pull: number;
  user: { login: string };
  body: string;
  html_url: string;
  state: 'COMMENTED' | 'PENDING';
  commit_id: string;
  comments: { path: string; line: number; side: string; body: string }[];
};

/** The added and context lines of a patch, by their numbers at head. */
function linesOnRight(patch = '') {
  let line = 0;
  return patch.split('\n').flatMap((text) => {
    if (text.startsWith('@@')) line = Number(/\+(\d+)/.exec(text)[1]);
    return /^[ +]/.test(text) ? [line++] : [];
  });
}

export function reviewRoutes(github: FakeGitHub): Route[] {
  const { gitDir } = github;
  const pullOf = ({ params }: Request) => found(github.pulls.find(({ number }) => number === Number(params.number)));
  return [
    {
      route: 'GET /pulls/:number/reviews',
      needs: 'pull-requests: read',
      handle(request) {
        const reviews = github.reviews.filter(({ pull }) => pull === pullOf(request).number);
        return paged(
          request,
          reviews.map(({ comments, ...review }) => review),
        );
      },
    },
    {
      route: 'POST /pulls/:number/reviews',
      needs: 'pull-requests: write',
      handle(request) {
        const { base, head, number, html_url } = pullOf(request);
        const { commit_id = head.sha, event, body = '', comments = [] } = request.body;
        const own = commits(gitDir, `${base.sha}..${head.sha}`);
        validate(
          own.some(({ sha }) => sha === commit_id),
          'commit_id is not part of the pull request',
        );
        validate(event !== 'COMMENT' || body, 'body is required');
        const files = changedFiles(gitDir, git(gitDir, 'merge-base', base.sha, commit_id), commit_id);
        for (const { path, line, side } of comments) {
          const shown = linesOnRight(files.find(({ filename }) => filename === path)?.patch);
          validate(side === 'RIGHT' && shown.includes(line), 'Line could not be resolved');
        }
        const review: Review = {
          pull: number,
          user: { login: github.login },
          html_url: `${html_url}#pullrequestreview-${github.nextId()}`,
          state: event ? 'COMMENTED' : 'PENDING',
          body,
          commit_id,
          comments,
        };
        github.reviews.push(review);
        return { json: review };
      },
    },
  ];
}
