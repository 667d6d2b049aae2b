import type { CodeGraph, Unit } from '../domain/code.ts';
import type { Place, Test } from '../domain/run.ts';
import { isFeature } from '../source/gherkin.ts';
import { stringsOf } from '../text/phrases.ts';
import { DEFINITION, definitionOf, scenarioOf } from './scenarios.ts';

const DEEPEST_HELPER = 5;
const MOST_LINES = 1_000;
const ROLE_ARGUMENT = /getByRole\(\s*(["'`])\w+\1/g;
const NAME_PATTERN = /(?:name: |hasText: |\()\/((?:[^/\\]|\\.)+)\/\w?[\s,)]/g;

/** A string in the test's code. `age` counts the lines with strings that ran after it. */
export type Step = Readonly<{ text: string; age: number; acts: boolean }>;

/** What a test's source says that it did, through its hooks, fixtures, helpers and page objects, up to the failure. */
export type TestSteps = Readonly<{ test?: Unit; steps: readonly Step[]; units: ReadonlySet<Unit> }>;

type Line = Readonly<{ texts: string[]; acts: boolean }>;

function textsOn(line: string): string[] {
  const patterns = [...line.slice(0, 600).matchAll(NAME_PATTERN)].map(([, source = '']) =>
    source.replace(/\\[dws][+*]?|\.[*+]/g, '*').replace(/[\\^$]/g, ''),
  );
  return [...stringsOf(line.replace(ROLE_ARGUMENT, '(')), ...patterns].filter((text) => text.length > 0);
}

function unitOfTest(test: Test, file: string, graph: CodeGraph): Unit | undefined {
  const tests = graph.unitsOf(file).filter(({ kind }) => kind === 'test');
  // The run may have tested a merge, whose line numbers are not head's.
  const titled = tests.filter(({ name }) => name === test.title);
  return titled.find(({ start }) => start === test.line) ?? titled[0] ?? tests.find(({ start }) => start === test.line);
}

export function testStepsOf(
  test: Test,
  file: string | undefined,
  failedAt: readonly Place[],
  graph: CodeGraph,
): TestSteps {
  const scenario = file && isFeature(file) ? scenarioOf(test, file, graph) : undefined;
  const own = scenario?.units[0] ?? (file === undefined ? undefined : unitOfTest(test, file, graph));
  if (!own) return { steps: [], units: new Set() };
  const lines: Line[] = [];
  const units = new Set<Unit>(scenario?.units);

  /** True once the failing line is behind us. `onStack` tells the failing call of a helper from its earlier calls. */
  function visit(unit: Unit, depth: number, onStack: boolean, caller?: Line): boolean {
    units.add(unit);
    const calls = graph.edgesFrom(unit).filter(({ to }) => graph.roleOf(to.file) === 'test' && to.kind !== 'test');
    for (let line = unit.start; line <= unit.end && lines.length < MOST_LINES; line++) {
      const isOwn = graph.unitAt({ file: unit.file, line }) === unit;
      const failsHere = onStack && failedAt.some((frame) => frame.file === unit.file && frame.line === line);
      const source = graph.linesOf(unit.file)[line - 1] ?? '';
      // A page object's locator is part of the line that uses it.
      const current = unit.kind === 'value' && caller ? caller : { texts: [], acts: !/\bexpect[.(]/.test(source) };
      if (current !== caller) lines.push(current);
      if (isOwn && !(unit.kind === 'test' && line === unit.start))
        current.texts.push(...textsOn(source.replace(DEFINITION, '(')));
      for (const call of calls) {
        if (call.line === line && depth < DEEPEST_HELPER && visit(call.to, depth + 1, failsHere, current)) return true;
      }
      if (failsHere) return true;
    }
    return false;
  }

  const hooks = graph
    .unitsOf(own.file)
    .filter(({ kind, scope }) => kind === 'hook' && (!scope || (scope[0] <= own.start && own.start <= scope[1])));
  if (!scenario) [...hooks, own].some((unit) => visit(unit, 0, true));
  for (const step of scenario?.steps ?? []) {
    const failsHere = failedAt.some((frame) => frame.file === own.file && frame.line === step.line);
    const quoted = [...step.text.matchAll(/"([^"]+)"/g)].map(([, text = '']) => text);
    const definition = definitionOf(step, graph);
    const code = definition ? graph.linesOf(definition.file).slice(definition.start - 1, definition.end) : [];
    lines.push({ texts: [...new Set([...quoted, ...step.values])], acts: !/\bexpect[.(]/.test(code.join()) });
    if ((definition && visit(definition, 1, failsHere)) || failsHere) break;
  }
  const telling = lines.filter(({ texts }) => texts.length > 0);
  const steps = telling.flatMap(({ texts, acts }, index) =>
    texts.map((text) => ({ text, acts, age: telling.length - 1 - index })),
  );
  return { test: own, steps, units };
}
