import type { CodeGraph } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';

type Entry = Readonly<{ line: number; path: string; value: string }>;

const ENTRY = /^(\s*)(?:export )?(?:const )?["']?([\w.-]{1,80})["']?\s*[:=]\s*(.*)/;

/** Reads nested keys by indentation, which serves JSON, YAML and object literals alike. */
function entriesIn(lines: readonly string[], role: FileRole): Entry[] {
  const entries: Entry[] = [];
  const parents: { indent: number; key: string }[] = [];
  for (const [index, line] of lines.entries()) {
    const [, { length: indent } = '', key, value = ''] = ENTRY.exec(line) ?? [];
    if (/^\w/.test(line)) parents.length = 0;
    if (!key) continue;
    while ((parents.at(-1)?.indent ?? -1) >= indent) parents.pop();
    // In code, only constants at the top level hold text by name.
    if (role !== 'locale' && indent > 0 && parents.length === 0) continue;
    const path = [...parents.map((parent) => parent.key), key].join('.');
    if (/^\{?\s*$/.test(value)) parents.push({ indent, key });
    else if (role === 'locale' || /^["'`]/.test(value)) entries.push({ line: index + 1, path, value });
  }
  return entries;
}

const lastPart = (key: string) => key.slice(key.lastIndexOf('.') + 1);

export function keyIndex(
  holding: CodeGraph['filesHolding'],
  linesOf: CodeGraph['linesOf'],
  roleOf: CodeGraph['roleOf'],
): Pick<CodeGraph, 'textOfKey' | 'keyAt'> {
  const entriesOf = memoize((file: string) =>
    /^(locale|code)$/.test(roleOf(file)) ? entriesIn(linesOf(file), roleOf(file)) : [],
  );
  const byLastPart = memoize((file: string) => groupBy(entriesOf(file), ({ path }) => lastPart(path)));
  const byLine = memoize((file: string) => new Map(entriesOf(file).map(({ line, path }) => [line, path])));
  return {
    textOfKey: memoize((key) =>
      (/^[\w.-]*\w[\w.-]*$/.test(key) ? holding(key) : [])
        .flatMap((file) => byLastPart(file).get(lastPart(key)) ?? [])
        .filter(({ path }) => `.${path}`.endsWith(`.${key}`))
        .flatMap(({ value }) => phrasesOf(`key: ${value}`)),
    ),
    keyAt: ({ file, line }) => byLine(file).get(line),
  };
}
