// A test that was generated from a Gherkin scenario: its steps in the feature file, and their definitions.
import type { Case } from '../domain/case.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import type { Place, Test } from '../domain/run.ts';
import { isFeature, isRow } from '../source/gherkin.ts';
import type { Source } from '../source/load.ts';
import { memoizeWeakly } from '../text/collections.ts';

/** `Given('a {int} b'`, `When(/^a (\d+)$/`, or either as a decorator. */
export const DEFINITION = /\b(?:Given|When|Then|Step|defineStep)\(\s*(["'`/])((?:\\.|(?!\1).){1,300})\1/;

/** `values` are those that it took from its example. */
export type GherkinStep = Readonly<{ line: number; text: string; values: readonly string[] }>;
type Scenario = Readonly<{ units: readonly [Unit, ...Unit[]]; steps: readonly GherkinStep[]; example?: number }>;

const cellsOf = (row: string) =>
  row
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());

function partsOf({ file, start, end }: Unit, graph: CodeGraph) {
  const steps: { line: number; text: string }[] = [];
  const examples: { line: number; values: Map<string, string> }[] = [];
  let inExamples = false;
  let names: string[] | undefined;
  const lines = graph
    .linesOf(file)
    .slice(start, end)
    .map((line) => line.trim());
  for (const [index, text] of lines.entries()) {
    const line = start + index + 1;
    const header =
      isRow(lines[index + 1] ?? '') && text.includes(':') && !isRow(text) ? cellsOf(lines[index + 1] ?? '') : [];
    if (header.some((name) => steps.some((step) => step.text.includes(`<${name}>`))))
      [inExamples, names] = [true, undefined];
    else if (!inExamples && !/^(?:[#@]|$)/.test(text)) steps.push({ line, text });
    else if (inExamples && isRow(text)) {
      const cells = cellsOf(text);
      if (names) examples.push({ line, values: new Map(names.map((name, at) => [name, cells[at] ?? ''])) });
      names ??= cells;
    }
  }
  return { steps, examples };
}

const filledIn = (text: string, values?: ReadonlyMap<string, string>) =>
  text.replace(/<([^<>]{1,100})>/g, (whole, name: string) => values?.get(name) ?? whole);

/** With its backgrounds, and filled in from its example. */
export function scenarioOf(test: Test, file: string, graph: CodeGraph): Scenario | undefined {
  const units = graph.unitsOf(file);
  const own = [test.title, ...test.suite.toReversed()]
    .map((title) => units.find(({ name }) => name === title))
    .find(Boolean);
  if (!own) return undefined;
  const backgrounds = units.filter(({ scope }) => scope && scope[0] <= own.start && own.start <= scope[1]);
  const { steps, examples } = partsOf(own, graph);
  const ran = new Set(test.attempts.flatMap((attempt) => attempt.steps));
  const fit = ({ values }: (typeof examples)[number]) =>
    steps.filter(({ text }) => ran.has(filledIn(text, values))).length +
    [...values.values()].filter((value) => test.title.includes(value)).length;
  const [best, next] = examples.toSorted((a, b) => fit(b) - fit(a));
  const example =
    examples[Number(/#(\d+)$/.exec(test.title)?.[1]) - 1] ??
    (best && next && fit(best) === fit(next) ? undefined : best);
  return {
    units: [own, ...backgrounds],
    example: example?.line,
    steps: [...backgrounds.flatMap((unit) => partsOf(unit, graph).steps), ...steps].map(({ line, text }) => ({
      line,
      text: filledIn(text, example?.values),
      values: [...(example?.values ?? [])].flatMap(([name, value]) => (text.includes(`<${name}>`) ? value : [])),
    })),
  };
}

const definitionsIn = memoizeWeakly((graph: CodeGraph) =>
  graph.files
    .filter((file) => graph.roleOf(file) === 'test')
    .flatMap((file) =>
      graph.linesOf(file).flatMap((source, index) => {
        // Only its fixed words are compared, since the repository's own patterns are never run.
        const words = DEFINITION.exec(source)?.[2]
          ?.replace(/\{\w*\}|\([^)]*\)|\\\w|\w+(?:\/\w+)+/g, ' ')
          .match(/\p{L}+/gu);
        return words ? [{ file, line: index + (source.trimStart().startsWith('@') ? 2 : 1), words }] : [];
      }),
    )
    .sort((a, b) => b.words.length - a.words.length),
);

export function definitionOf({ text }: GherkinStep, graph: CodeGraph): Unit | undefined {
  const bare = text.replace(/"[^"]*"/g, '');
  const place = definitionsIn(graph).find(({ words }) => words.every((word) => bare.includes(word)));
  return place && graph.unitAt(place);
}

/** The step that failed is the last one that began. Its table and its example are part of it. */
function failingLines({ steps, example }: Scenario, began: readonly string[]): number[] {
  let at = -1;
  for (const title of began)
    at = Math.max(
      at,
      steps.findIndex(({ text }, index) => index > at && text === title),
    );
  const step = steps[at];
  if (!step) return [];
  const next = steps.findIndex(({ text }, index) => index > at && !isRow(text));
  const table = steps.slice(at, next < 0 ? undefined : next);
  return [
    ...table.map(({ line }) => line),
    ...(example && table.some(({ values }) => values.length > 0) ? [example] : []),
  ];
}

/** A scenario's stack ends in generated code. This goes on to the lines of the feature that it stands for. */
export const withScenarioFrames = (cases: readonly Case[], { fileOf, graph }: Source): Case[] =>
  cases.map((c) => {
    const { test, symptom, attempt } = c.finding;
    const file = test && fileOf(test);
    const scenario = file && isFeature(file) && scenarioOf(test, file, graph);
    if (!scenario) return c;
    const frames: Place[] = [
      ...symptom.frames,
      ...failingLines(scenario, attempt.steps).map((line) => ({ file, line })),
    ];
    return { ...c, finding: { ...c.finding, symptom: { ...symptom, frames } } };
  });
