import { resolveCommit } from './git.ts';
import { found, paged, type Route, validate } from './http.ts';
import type { FakeGitHub } from './server.ts';

type Annotation = {
  path: string;
  start_line: number;
  end_line: number;
  annotation_level: string;
  title?: string;
  message: string;
};
type Output = { title: string; summary: string; annotations: Annotation[] };
export type CheckRun = { id: number; name: string; head_sha: string; conclusion: string; output: Output };

function validOutput({ title, summary, annotations = [] }: Output): Output {
  validate(title && summary, 'output needs a title and a summary');
  validate(Buffer.byteLength(summary) <= 65_535, 'summary exceeds 65535 bytes');
  validate(annotations.length <= 50, 'no more than 50 annotations are allowed');
  for (const { path, start_line, end_line, annotation_level, title = '', message } of annotations) {
    validate(path && start_line >= 1 && end_line >= start_line, 'an annotation needs a path and lines');
    validate(['notice', 'warning', 'failure'].includes(annotation_level), 'unknown annotation_level');
    validate(message && Buffer.byteLength(message) <= 65_536 && title.length <= 255, 'annotation text is too long');
  }
  return { title, summary, annotations };
}

const shown = ({ output: { annotations, ...output }, ...run }: CheckRun) => ({
  ...run,
  output: { ...output, annotations_count: annotations.length },
});

export function checkRoutes(github: FakeGitHub): Route[] {
  return [
    {
      route: 'POST /check-runs',
      needs: 'checks: write',
      handle({ body }) {
        validate(body.name && resolveCommit(github.gitDir, body.head_sha) === body.head_sha, 'No commit found for SHA');
        validate(body.status !== 'completed' || body.conclusion, 'a completed run needs a conclusion');
        const run = { ...body, id: github.nextId(), output: validOutput(body.output) };
        github.checkRuns.push(run);
        return { status: 201, json: shown(run) };
      },
    },
    {
      route: 'PATCH /check-runs/:id',
      needs: 'checks: write',
      handle({ params, body }) {
        const run = found(github.checkRuns.find(({ id }) => id === Number(params.id)));
        const output = validOutput(body.output);
        run.output = { ...output, annotations: [...run.output.annotations, ...output.annotations] };
        return { json: shown(run) };
      },
    },
    {
      route: 'GET /commits/:ref/check-runs',
      needs: 'checks: read',
      handle(request) {
        const name = request.url.searchParams.get('check_name');
        const runs = github.checkRuns.filter(
          (run) => run.head_sha === request.params.ref && (!name || run.name === name),
        );
        return paged(request, runs.map(shown).reverse(), {
          wrap: (check_runs) => ({ total_count: runs.length, check_runs }),
        });
      },
    },
    {
      route: 'GET /check-suites/:id',
      needs: 'checks: read',
      handle: ({ params }) => ({ json: found(github.checkSuites.get(Number(params.id))) }),
    },
  ];
}
