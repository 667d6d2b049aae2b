import type { FilePatch } from '../../domain/change.ts';

/** Pins down everything that a user's git config could change about a diff. */
export const DIFF_OPTIONS = [
  ...['--raw', '--patch', '-z', '--unified=3', '--find-renames', '--diff-algorithm=myers', '--inter-hunk-context=0'],
  ...['--no-color', '--no-ext-diff', '--no-textconv', '--no-relative', '--ignore-submodules=all'],
];

const LARGEST_PATCH = 500 * 1024;
const STATUSES: Readonly<Record<string, FilePatch['status']>> = { A: 'added', C: 'added', D: 'removed', R: 'renamed' };

/** Reads git's output under `DIFF_OPTIONS`. Names come from the NUL-separated list, which quotes nothing. */
export function filePatchesIn(output: string): FilePatch[] {
  const listEnd = output.indexOf('\0\0');
  if (listEnd < 0) return [];
  const fields = output.slice(output.indexOf(':'), listEnd).split('\0');
  const sections = output
    .slice(listEnd + 2)
    .split(/^diff --git /m)
    .slice(1);
  const files: FilePatch[] = [];
  for (let field = 0, section = 0; field < fields.length; section++) {
    const letter = fields[field++]?.split(' ')[4]?.[0] ?? 'M';
    const previousPath = letter === 'R' || letter === 'C' ? fields[field++] : undefined;
    // A file that became a link is shown as a removal and an addition.
    if (letter === 'T') section++;
    const text = sections[section] ?? '';
    const start = text.indexOf('\n@@ ');
    const patch = start < 0 ? '' : text.length > LARGEST_PATCH ? undefined : text.slice(start + 1);
    files.push({ path: fields[field++] ?? '', previousPath, status: STATUSES[letter] ?? 'modified', patch });
  }
  return files;
}
