// Diffs that a model wrote. It miscounts lines and leaves headers out, so a hunk is placed by its text.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { quote } from '../text/text.ts';

type LooseHunk = { near?: number; lines: string[] };
type LoosePatch = { path: string; hunks: LooseHunk[] };

const NO_FILE = '/dev/null';

const pathIn = (header: string) =>
  header
    .slice(4)
    .replace(/\t.*/, '')
    .trim()
    .replace(/^[ab]\//, '');

/** Changed lines with no `@@` above them are one hunk, which begins after any fence and file header. */
function withHunkHeader(lines: string[]): string[] {
  const isBare = lines.some((line) => /^[-+]/.test(line)) && !lines.some((line) => line.startsWith('@@'));
  const start = lines.findIndex((line) => !/^(```|diff |index |--- |\+\+\+ )/.test(line));
  return isBare ? lines.toSpliced(start, 0, '@@') : lines;
}

function patchesIn(diff: string, file: string | undefined): LoosePatch[] {
  const patches: LoosePatch[] = file === undefined ? [] : [{ path: file, hunks: [] }];
  const given = diff.replace(/(\r?\n)+$/, '').split(/\r?\n/);
  const lines = file === undefined ? given : withHunkHeader(given);
  let hunk: LooseHunk | undefined;
  for (let at = 0; at < lines.length; at++) {
    const [line = '', next = ''] = lines.slice(at, at + 2);
    if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      patches.push({ path: pathIn(next), hunks: [] });
      hunk = undefined;
      at++;
    } else if (line.startsWith('@@')) {
      hunk = { near: Number(/^@@ -(\d+)/.exec(line)?.[1]) || undefined, lines: [] };
      patches.at(-1)?.hunks.push(hunk);
    } else if (/^(diff |```)/.test(line)) hunk = undefined;
    else if (!line.startsWith('\\')) hunk?.lines.push(/^[-+ ]/.test(line) ? line : ` ${line}`);
  }
  return patches.filter(({ hunks }) => hunks.length > 0);
}

/** Undefined unless the hunk's old lines are in one place, or in several of which its header names one. */
function withHunk(lines: readonly string[], hunk: LooseHunk, shift: number): string[] | undefined {
  while (hunk.lines.at(-1) === ' ') hunk.lines.pop();
  const old = hunk.lines.filter((line) => !line.startsWith('+')).map((line) => line.slice(1).trimEnd());
  const places = [...lines.keys()].filter((at) => old.every((line, offset) => lines[at + offset]?.trimEnd() === line));
  const start = places.length === 1 ? places[0] : places.find((at) => at + 1 - shift === hunk.near);
  if (start === undefined || (old.length === 0 && lines.length > 1)) return undefined;
  let at = start;
  const replacement = hunk.lines.flatMap((line) => {
    if (line.startsWith('+')) return [line.slice(1)];
    at++;
    return line.startsWith('-') ? [] : [lines[at - 1] ?? ''];
  });
  return lines.toSpliced(start, old.length, ...replacement);
}

/** The files that a diff writes. `file` is the one meant by a diff that has no header. */
export const filesInDiff = (diff: string, file?: string): string[] => [
  ...new Set(patchesIn(diff, file).map(({ path }) => path)),
];

export type Applied = Readonly<{ edits: ReadonlyMap<string, string> } | { problem: string }>;

/**
 * The new text of each file, if all of the diff applies. A file that `texts` lacks can only be created, and none can be
 * deleted. The paths are as the diff gives them: whether they may be written is the caller's to check.
 */
export function applyDiff(diff: string, texts: ReadonlyMap<string, string>, file?: string): Applied {
  const edits = new Map<string, string>();
  for (const { path, hunks } of patchesIn(diff, file)) {
    if (path === NO_FILE) return { problem: 'it deletes a file' };
    const before = edits.get(path) ?? texts.get(path) ?? '';
    const original = before.split(/\r?\n/);
    let lines: string[] | undefined = original;
    for (const hunk of hunks) lines &&= withHunk(lines, hunk, lines.length - original.length);
    if (!lines) return { problem: `a hunk does not match ${quote(path)}` };
    const after = lines.join(before.includes('\r\n') ? '\r\n' : '\n');
    if (after !== before) edits.set(path, after);
  }
  return edits.size > 0 ? { edits } : { problem: 'it is no unified diff, or changes nothing' };
}

/** For `git apply`, from the repository's root. */
export const diffBetween = (file: string, before: string, after: string): string =>
  createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
