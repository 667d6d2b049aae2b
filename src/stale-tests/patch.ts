import { formatPatch, type StructuredPatchHunk } from 'diff';
import type { Edit, Splice } from './edits.ts';
import { HOLE } from './literals/literal.ts';

const CONTEXT = 3;

export function spelled(text: string, delimiter: string): string {
  if (delimiter === '/') return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
  const special = delimiter === '`' ? /[\\`]|\$(?=\{)/g : delimiter === '"' ? /[\\"]/g : /[\\']/g;
  return text.replace(special, '\\$&');
}

/** Only the characters that differ are written, so the rest keeps its escapes. */
function splicesOf({ literal: { text: before, offsets, delimiter }, text: after }: Edit): Splice[] {
  const separator = new RegExp(`[${HOLE}\n]`);
  const pieces = after.split(separator);
  let next = 0;
  return before.split(separator).flatMap((old, index): Splice[] => {
    const [was, is] = [[...old], [...(pieces[index] ?? '')]];
    let start = next;
    next += old.length + 1;
    while (was.length > 0 && was[0] === is[0]) {
      start += was.shift()?.length ?? 0;
      is.shift();
    }
    while (was.length > 0 && was.at(-1) === is.at(-1)) [was, is].map((characters) => characters.pop());
    if (was.length + is.length === 0) return [];
    const end = start + was.join('').length;
    return [{ start: offsets[start] ?? 0, end: offsets[end] ?? 0, text: spelled(is.join(''), delimiter) }];
  });
}

/** A file's text with its literals edited. Its lines keep their numbers. */
export function edited(text: string, edits: readonly Edit[]): string {
  return edits
    .flatMap((edit) => [...splicesOf(edit), ...(edit.beside ? [edit.beside] : [])])
    .sort((a, b) => b.start - a.start)
    .reduce((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text);
}

/** `text`, with the line ends that `original` has, line for line. */
export function withLineEndsOf(original: string, text: string): string {
  const ends = original.match(/\r?\n/g) ?? [];
  let index = 0;
  return text.replace(/\n/g, () => ends[index++] ?? '\n');
}

const marked = (sign: string, line: string) =>
  line.endsWith('\n') ? [sign + line.slice(0, -1)] : [sign + line, '\\ No newline at end of file'];

/**
 * One file's part of a patch, for texts with the same number of lines. The context stops short of a line with a secret.
 * Undefined when such a line is changed, or is the one after a change, which `git apply` cannot do without.
 */
export function diffOf(
  file: string,
  before: string,
  after: string,
  holdsSecret: (line: number) => boolean,
): string | undefined {
  const [was, is] = [before, after].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  const shown = new Set<number>();
  for (const index of was.keys()) {
    if (was[index] === is[index]) continue;
    if (holdsSecret(index + 1) || holdsSecret(index + 2)) return undefined;
    for (const step of [-1, 1])
      for (let at = index; Math.abs(at - index) <= CONTEXT && at in was && !holdsSecret(at + 1); at += step)
        shown.add(at);
  }
  const hunks: StructuredPatchHunk[] = [];
  for (const first of [...shown].filter((index) => !shown.has(index - 1)).sort((a, b) => a - b)) {
    const lines: string[] = [];
    let at = first;
    for (; shown.has(at); at++) {
      const [old = '', now = ''] = [was[at], is[at]];
      lines.push(...(old === now ? marked(' ', old) : [...marked('-', old), ...marked('+', now)]));
    }
    hunks.push({ oldStart: first + 1, newStart: first + 1, oldLines: at - first, newLines: at - first, lines });
  }
  const names = { oldFileName: `a/${file}`, newFileName: `b/${file}`, oldHeader: undefined, newHeader: undefined };
  return formatPatch({ ...names, hunks, isGit: true });
}
