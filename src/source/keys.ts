import type { CodeGraph } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';

type Entry = Readonly<{ place: string; path: string; value: string }>;

const ENTRY = /^(\s*)(?:export )?(?:const )?["']?([\w.-]{1,80})["']?\s*[:=]\s*(.*)/;

/** Reads nested keys by indentation, which serves JSON, YAML and object literals alike. */
function entriesIn(file: string, lines: readonly string[], role: FileRole): Entry[] {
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
    else if (role === 'locale' || /^["'`]/.test(value)) entries.push({ place: `${file}:${index + 1}`, path, value });
  }
  return entries;
}

const lastPart = (key: string) => key.slice(key.lastIndexOf('.') + 1);

export function keyIndex(
  files: ReadonlyMap<string, readonly string[]>,
  roleOf: (file: string) => FileRole,
): Pick<CodeGraph, 'textOfKey' | 'keyAt'> {
  const entries = [...files].flatMap(([file, lines]) =>
    /^(locale|code)$/.test(roleOf(file)) ? entriesIn(file, lines, roleOf(file)) : [],
  );
  const byLastPart = groupBy(entries, ({ path }) => lastPart(path));
  const byPlace = new Map(entries.map(({ place, path }) => [place, path]));
  const phrasesIn = memoize(({ value }: Entry) => phrasesOf(`key: ${value}`));
  return {
    textOfKey: (key) =>
      (byLastPart.get(lastPart(key)) ?? []).filter(({ path }) => `.${path}`.endsWith(`.${key}`)).flatMap(phrasesIn),
    keyAt: ({ file, line }) => byPlace.get(`${file}:${line}`),
  };
}
