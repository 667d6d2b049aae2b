// Each file has a limit of its own. These keep all of them together within a heap of 512 MB.
import type { Change } from '../core/model/change.ts';
import type { Repository } from './ports.ts';

const MOST_SOURCE = 20_000_000;
const MOST_DIFF = 6_000_000;
/** A line is kept as a string of its own, which takes about this much more than its characters. */
const SIZE_OF_LINE = 24;
const FILES_PER_READ = 250;

function sizeOf(text: string): number {
  let size = text.length;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) size += SIZE_OF_LINE;
  return size;
}

/** Reads files in their order. One for which there is no room left is `unread`. */
export async function readWithinLimit(repository: Repository, files: readonly string[]) {
  const texts = new Map<string, string>();
  const unread = new Set<string>();
  let room = MOST_SOURCE;
  for (let from = 0; from < files.length; from += FILES_PER_READ) {
    const batch = files.slice(from, from + FILES_PER_READ);
    const read = unread.size === 0 ? await repository.readFiles(batch) : undefined;
    for (const file of batch) {
      const text = read?.get(file);
      const size = sizeOf(text ?? '');
      if (!read || size > room) unread.add(file);
      else if (text !== undefined) {
        texts.set(file, text);
        room -= size;
      }
    }
  }
  return { texts, unread };
}

/** Where a change is too large, its largest patches count as too large to read. */
export function changeWithinLimit(change: Change): Change {
  const bySize = change.files.map((file) => ({ file, size: sizeOf(file.patch ?? '') })).sort((a, b) => a.size - b.size);
  let total = 0;
  const excess = new Set(
    bySize.flatMap(({ file, size }) => {
      total += size;
      return total > MOST_DIFF ? [file] : [];
    }),
  );
  return { ...change, files: change.files.map((file) => (excess.has(file) ? { ...file, patch: undefined } : file)) };
}
