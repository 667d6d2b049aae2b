// The layout of a Gherkin feature file. Read by its colons and tables, so its keywords may be in any language.
import type { Unit } from '../domain/code.ts';
import { emptyOutline, type Outline } from './outline.ts';

/** `Keyword: title` */
const HEADING = /^\s*(\p{L}[\p{L}' -]{0,30}):\s*(.*?)\s*$/u;

export const isFeature = (file: string): boolean => file.endsWith('.feature');

/** playwright-bdd reports the spec that it generates from a feature. */
export const featureBehind = (spec: string): string => spec.replace(/(?<=\.feature)\.spec\.[jt]s$/, '');

export const isRow = (line: string): boolean => /^\s*\|/.test(line);

const indentOf = (line: string) => line.search(/\S/);
const isContent = (line: string) => !/^\s*(?:[#@]|$)/.test(line);

/** Each scenario is a test, with its examples. A block with steps and no title is a background. */
export function outlineFeature(file: string, lines: readonly string[]): Outline {
  const content = [...lines.entries()].filter(([, line]) => isContent(line));
  const blocks: { start: number; end: number; indent: number; name: string }[] = [];
  const parents: { start: number }[] = [];
  for (const [at, [index, line]] of content.entries()) {
    const heading = HEADING.exec(line.slice(0, 1_000));
    const [next = '', open] = [content[at + 1]?.[1], blocks.at(-1)];
    const isInside = open !== undefined && open.start > (parents.at(-1)?.start ?? 0);
    if (!heading || isRow(next) || (isInside && indentOf(line) > open.indent)) {
      if (isInside) open.end = index + 1;
    } else if (at === 0 || HEADING.test(next)) parents.push({ start: index + 1 });
    else blocks.push({ start: index + 1, end: index + 1, indent: indentOf(line), name: heading[2] ?? '' });
  }
  const units = blocks.map(({ start, end, name }): Unit => {
    const unit = { file, start, end, references: [] };
    if (name) return { ...unit, kind: 'test', name };
    // A rule's background ends with that rule.
    const isOfRule = parents.findLastIndex((parent) => parent.start < start) > 0;
    const last = isOfRule ? parents.find((parent) => parent.start > start)?.start : undefined;
    return { ...unit, kind: 'hook', scope: [start, last ?? lines.length] };
  });
  return { ...emptyOutline(false), units };
}
