import { suspectsOrLeads } from '../document/places.ts';
import { codeOf } from '../stale-tests/weakening/test-code.ts';
import type { OpenCause } from './causes.ts';
import type { TestState } from './test-state.ts';

export const MOST_AT_ONCE = 4;
const BUILT_IN_FIXTURES = /^(page|context|request|browser|browserName|playwright|baseURL|isMobile|viewport)$/;
/** A test's parameters are this near to its first line. */
const HEADER_LINES = 8;

/** What a cause's fix is likely to touch. Two causes that have one of these in common are coupled. */
export type Tied<T> = Readonly<{ item: T; ties: ReadonlySet<string>; alone?: boolean }>;

/** The project's own fixtures among the parameters of the test on that line. */
export function fixturesAt(spec: string, line: number): string[] {
  const header = codeOf(
    spec
      .split('\n', line + HEADER_LINES)
      .slice(line - 1)
      .join('\n'),
  );
  const [, parameters = ''] = /,\s*(?:async\s*)?(?:function\s*\w*\s*)?\(\s*(?:\{([^}]*)\}|\))/.exec(header) ?? [];
  return parameters
    .split(',')
    .flatMap((parameter) => /\w+/.exec(parameter) ?? [])
    .filter((fixture) => !BUILT_IN_FIXTURES.test(fixture));
}

/** In order. An item waits for every earlier one that it is coupled to. */
export function inBatches<T>(items: readonly Tied<T>[]): T[][] {
  const batches: Tied<T>[][] = [];
  for (const next of items) {
    const isCoupled = ({ ties, alone }: Tied<T>) => alone || next.alone || [...ties].some((tie) => next.ties.has(tie));
    const earliest = batches.findLastIndex((batch) => batch.some(isCoupled)) + 1;
    const free = batches.slice(earliest).find((batch) => batch.length < MOST_AT_ONCE);
    if (free) free.push(next);
    else batches.push([next]);
  }
  return batches.map((batch) => batch.map(({ item }) => item));
}

/** Groups of causes whose workers can run at the same time. */
export async function batchesOf(
  causes: readonly OpenCause[],
  { repository, specOf }: TestState,
): Promise<OpenCause[][]> {
  const specs = await repository.readFiles([
    ...new Set(causes.flatMap(({ cluster }) => cluster.tests.flatMap(({ file }) => specOf(file) ?? []))),
  ]);
  return inBatches(
    causes.map((cause) => {
      const { tests, error } = cause.cluster;
      // The weaker suspects are files that the test merely reaches, as most tests do.
      const implicated = suspectsOrLeads(cause.cluster).filter(({ grade }, rank) => rank === 0 || grade !== 'possible');
      const ties = new Set([
        ...[error, ...implicated].flatMap(({ file }) => (file ? `file ${file}` : [])),
        ...tests.flatMap(({ file, suite, line = 1 }) => [
          `file ${specOf(file) ?? file}`,
          ...(suite.length > 0 ? [`describe ${suite[0]}`] : []),
          ...fixturesAt(specs.get(specOf(file) ?? '') ?? '', line).map((fixture) => `fixture ${fixture}`),
        ]),
      ]);
      return { item: cause, ties, alone: tests.length === 0 };
    }),
  );
}
