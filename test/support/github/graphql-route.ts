import { commits } from './git.ts';
import type { Route } from './http.ts';
import type { FakeGitHub } from './server.ts';

const HISTORY = /(\w+): history\(first: (\d+), path: \$(\w+)\)/g;

/** Knows two queries: the viewer's login, and a commit's history by path. */
export const graphqlRoute = (github: FakeGitHub): Route => ({
  route: 'POST /graphql',
  handle({ body: { query, variables } }) {
    if (query.includes('viewer')) return { json: { data: { viewer: { login: github.login.replace('[bot]', '') } } } };
    if (!github.permissions.contents) {
      const errors = [{ type: 'FORBIDDEN', message: 'Resource not accessible by integration' }];
      return { json: { data: { repository: { object: null } }, errors } };
    }
    const histories = [...query.matchAll(HISTORY)].map(([, alias, first, variable]) => {
      const touching = commits(github.gitDir, `-${first}`, variables.ref, '--', variables[variable]);
      return [
        alias,
        { nodes: touching.map(({ sha, parents }) => ({ oid: sha, parents: { totalCount: parents.length } })) },
      ];
    });
    return { json: { data: { repository: { object: Object.fromEntries(histories) } } } };
  },
});
