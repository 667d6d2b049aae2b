import { changedFiles, commits, git, gitBytes, resolveCommit, resolveTree } from './git.ts';
import { found, paged, type Route } from './http.ts';
import type { FakeGitHub } from './server.ts';

export function repositoryRoutes(github: FakeGitHub): Route[] {
  const { gitDir } = github;
  const commitOf = (ref: string) => found(resolveCommit(gitDir, ref));
  const tree = (ref: string) =>
    git(gitDir, 'ls-tree', '-r', '-t', '-l', '-z', found(resolveTree(gitDir, ref)))
      .split('\0')
      .filter(Boolean)
      .map((line) => {
        const [mode, type, sha, size] = line.slice(0, line.indexOf('\t')).split(/ +/);
        return { path: line.slice(line.indexOf('\t') + 1), mode, type, sha, size: size === '-' ? undefined : +size };
      });

  const routes: Route[] = [
    {
      route: 'GET /compare/*range',
      handle({ params }) {
        const [base, head] = params.range.split('...').map(commitOf);
        const mergeBase = git(gitDir, 'merge-base', base, head);
        const all = commits(gitDir, '--reverse', `${base}..${head}`);
        return {
          json: {
            merge_base_commit: { sha: mergeBase },
            total_commits: all.length,
            commits: all.slice(-250),
            files: changedFiles(gitDir, mergeBase, head).slice(0, 300),
          },
        };
      },
    },
    {
      route: 'GET /commits',
      handle(request) {
        const query = request.url.searchParams;
        const path = query.has('path') ? ['--', query.get('path')] : [];
        return paged(request, commits(gitDir, commitOf(query.get('sha') ?? 'main'), ...path));
      },
    },
    {
      route: 'GET /commits/:ref',
      handle(request) {
        const [commit] = commits(gitDir, '-1', commitOf(request.params.ref));
        const all = changedFiles(gitDir, commit.parents[0]?.sha, commit.sha).slice(0, 3000);
        return paged(request, all, { size: 300, max: 300, wrap: (files) => ({ ...commit, files }) });
      },
    },
    {
      route: 'GET /git/trees/:ref',
      handle({ params, url }) {
        const all = tree(params.ref).filter(({ path }) => url.searchParams.has('recursive') || !path.includes('/'));
        return { json: { tree: all.slice(0, github.maxTreeEntries), truncated: all.length > github.maxTreeEntries } };
      },
    },
    {
      route: 'GET /contents/*path',
      handle({ params, url }) {
        const entries = tree(url.searchParams.get('ref') ?? 'main');
        const { sha, size } = found(entries.find(({ path, type }) => path === params.path && type === 'blob'));
        const inline = size <= 1024 * 1024;
        const content = inline ? gitBytes(gitDir, ['cat-file', 'blob', sha]).toString('base64') : '';
        return { json: { type: 'file', sha, size, encoding: inline ? 'base64' : 'none', content } };
      },
    },
    {
      route: 'GET /tarball/:ref',
      handle({ params }) {
        const sha = commitOf(params.ref);
        const bytes = gitBytes(gitDir, ['archive', '--format=tar.gz', `--prefix=acme-app-${sha.slice(0, 7)}/`, sha]);
        return { status: 302, headers: { location: github.sign('source.tar.gz', bytes) } };
      },
    },
  ];
  return routes.map((route) => ({ ...route, needs: 'contents: read' }));
}
