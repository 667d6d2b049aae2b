import type { Case } from '../domain/case.ts';
import type { Hunk } from '../domain/change.ts';
import type { CodeGraph } from '../domain/code.ts';
import type { Test } from '../domain/run.ts';

type Paths = Readonly<{
  fileOf(test: Test): string | undefined;
  fileFor(path: string): string | undefined;
  graph: CodeGraph;
}>;

/** A test that was only retitled, moved or indented is not new. */
export function addsTest(hunks: readonly Hunk[], { finding: { test, symptom }, onBase }: Case, paths: Paths): boolean {
  const file = test && paths.fileOf(test);
  if (!test || !file || onBase !== 'unknown') return false;
  const own = hunks.filter((hunk) => hunk.file === file);
  const isAdded = (line: number) => own.some(({ start, added }) => line >= start && line < start + added.length);
  const failedAt = symptom.frames.findLast((frame) => paths.fileFor(frame.file) === file)?.line;
  // The report has a scenario's line in the spec that was generated from it.
  const scenario =
    file.endsWith('.feature') && (paths.graph.unitAt({ file, line: failedAt ?? 0 }) ?? { start: 0, name: '' });
  const titles = scenario ? [`: ${scenario.name}`] : ["'", '"', '`'].map((mark) => `${mark}${test.title}${mark}`);
  const existed = hunks.some(({ removed }) => removed.some((line) => titles.some((title) => line.includes(title))));
  return (
    isAdded(scenario ? scenario.start : (test.line ?? 0)) && (failedAt === undefined || isAdded(failedAt)) && !existed
  );
}
