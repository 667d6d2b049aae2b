import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, gitBytes, resolveCommit } from './git.ts';
import { found, HttpError, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

/** Writes real objects and refs. There is no route that moves a ref, so a push to an existing branch gets a 404. */
export function gitDataRoutes({ gitDir }: FakeGitHub): Route[] {
  const write = 'contents: write';
  return [
    {
      route: 'GET /git/commits/:sha',
      needs: 'contents: read',
      handle({ params }) {
        const sha = found(resolveCommit(gitDir, params.sha));
        return { json: { sha, tree: { sha: git(gitDir, 'rev-parse', `${sha}^{tree}`) } } };
      },
    },
    {
      route: 'POST /git/trees',
      needs: write,
      handle({ body }) {
        git(gitDir, 'read-tree', body.base_tree ?? '--empty');
        for (const { path, mode, type, content } of body.tree) {
          validate(type === 'blob' && /^100(644|755)$/.test(mode), 'Invalid tree info');
          const sha = gitBytes(gitDir, ['hash-object', '-w', '--stdin'], content).toString().trim();
          git(gitDir, 'update-index', '--add', '--cacheinfo', `${mode},${sha},${path}`);
        }
        const sha = git(gitDir, 'write-tree');
        rmSync(join(gitDir, 'index'));
        return { status: 201, json: { sha } };
      },
    },
    {
      route: 'POST /git/commits',
      needs: write,
      handle({ body: { tree, parents = [], message } }) {
        const sha = git(gitDir, 'commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent]), '-m', message);
        return { status: 201, json: { sha } };
      },
    },
    {
      route: 'POST /git/refs',
      needs: write,
      handle({ body: { ref, sha } }) {
        validate(/^refs\/[^/]+\/./.test(ref), 'Reference name must start with refs/ and have two slashes');
        if (resolveCommit(gitDir, ref)) throw new HttpError(422, 'Reference already exists');
        git(gitDir, 'update-ref', ref, sha);
        return { status: 201, json: { ref, object: { sha } } };
      },
    },
    {
      route: 'DELETE /git/refs/*ref',
      needs: write,
      handle({ params }) {
        if (!resolveCommit(gitDir, `refs/${params.ref}`)) throw new HttpError(422, 'Reference does not exist');
        git(gitDir, 'update-ref', '-d', `refs/${params.ref}`);
        return { status: 204 };
      },
    },
  ];
}
