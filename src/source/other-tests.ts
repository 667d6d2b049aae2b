import type { Unit } from '../domain/code.ts';
import type { Test } from '../domain/run.ts';

/** With a fixed title, since a computed one could be that of a wanted test. */
const OPENING = /^([ \t]*)(?:test|it)\((['"])([^'"\\]*)\2, (?:async )?\([\w{}, ]*\) => \{$/;
const NO_CODE = /^\s*(\/\/|$)/;
/** After anything else, such as `if (x)` or `=>`, a missing test would leave a hole in the syntax. */
const ENDS_STATEMENT = /([;{}'"]|\}\)|\*\/)$/;

type Wanted = Pick<Test, 'title' | 'line'>;

export const isTestAt = ({ title, line }: Wanted, { name, start }: Pick<Unit, 'name' | 'start'>): boolean =>
  title === name || line === start;

/** Where the body that starts at `from` ends, going by indentation. Undefined unless that is a plain `});`. */
function closingOf(lines: readonly string[], from: number, indent: string): number | undefined {
  for (let at = from; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line === `${indent}});` || line === `${indent}})`) return at;
    if (line !== '' && !(line.startsWith(indent) && /\s/.test(line.charAt(indent.length)))) return undefined;
  }
  return undefined;
}

/** Inside a template or a comment that runs over several lines, indentation means nothing. */
const mayRunOn = (line: string) => line.includes('/*') || line.includes('*/') || line.split('`').length % 2 === 0;

/**
 * A spec with its other tests blanked out, which spares parsing them, and a bare unit for each of those. Every line
 * keeps its number, and a test whose extent is in any doubt stays.
 */
export function withOnlyTests(
  file: string,
  specLines: readonly string[],
  wanted: readonly Wanted[],
): { text: string; others: Unit[] } {
  const lines = [...specLines];
  const others: Unit[] = [];
  let startsStatement = true;
  for (let at = 0; at < lines.length; at++) {
    const [, indent, , name] = (startsStatement && OPENING.exec(lines[at] ?? '')) || [];
    const end = indent === undefined ? undefined : closingOf(lines, at + 1, indent);
    if (end !== undefined) {
      const start = at + 1;
      const isWanted = wanted.some((test) => isTestAt(test, { name, start }));
      if (!isWanted && !lines.slice(at, end).some(mayRunOn)) {
        others.push({ file, kind: 'test', name, start, end: end + 1, references: [] });
        lines.fill('', at, end + 1);
      }
      at = end;
    } else if (!NO_CODE.test(lines[at] ?? '')) startsStatement = ENDS_STATEMENT.test(lines[at] ?? '');
  }
  return { text: lines.join('\n'), others };
}
