import { found, paged, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

export function issueRoutes(github: FakeGitHub): Route[] {
  const needs = 'issues: write';
  const check = ({ body = '' }) => validate(Buffer.byteLength(body) <= 65_536, 'Body is too long');
  return [
    {
      route: 'GET /issues',
      needs: 'issues: read',
      handle(request) {
        const query = request.url.searchParams;
        const matching = github.issues
          .filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open'))
          .filter(({ labels }) => !query.has('labels') || labels.includes(query.get('labels')));
        return paged(request, matching.reverse());
      },
    },
    {
      route: 'POST /issues',
      needs,
      handle({ body }) {
        check(body);
        const number = github.nextId();
        const html_url = `${github.serverUrl}/acme/app/issues/${number}`;
        const issue = { labels: [], ...body, number, html_url, state: 'open', user: { login: github.login } };
        github.issues.push(issue);
        return { status: 201, json: issue };
      },
    },
    {
      route: 'PATCH /issues/:number',
      needs,
      handle({ params, body }) {
        check(body);
        return {
          json: Object.assign(found(github.issues.find(({ number }) => number === Number(params.number))), body),
        };
      },
    },
  ];
}
