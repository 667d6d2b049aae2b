// Each file has a limit of its own. These keep all of them together within a heap of 512 MB.
import type { Change } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';

// In bytes of heap, as `sizeOf` estimates them.
const MOST_TEXT = 100_000_000;
const MOST_PARSED = 150_000_000;
const MOST_DIFF = 70_000_000;
const SIZE_OF = { character: 3, line: 80, word: 100 };
const FILES_PER_READ = 250;

const NEWLINE = 0x0a;
const isLetter = (code: number) => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;

/** About what a text takes once it is parsed, or cut into hunks. In code, nearly every word becomes an object. */
function sizeOf(text: string): number {
  let size = text.length * SIZE_OF.character;
  for (let at = 0, previous = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) size += SIZE_OF.line;
    else if (isLetter(code) && !isLetter(previous)) size += SIZE_OF.word;
    previous = code;
  }
  return size;
}

/** Says whether there is still room to parse a text, and takes it. */
export function parsingRoom(): (text: string) => boolean {
  let room = MOST_PARSED;
  return (text) => {
    const size = sizeOf(text);
    if (size > room) return false;
    room -= size;
    return true;
  };
}

/** Reads files in their order. One for which there is no room left is `unread`. */
export async function readWithinLimit(repository: Repository, files: readonly string[]) {
  const texts = new Map<string, string>();
  const unread = new Set<string>();
  let room = MOST_TEXT;
  for (let from = 0; from < files.length; from += FILES_PER_READ) {
    const batch = files.slice(from, from + FILES_PER_READ);
    const read = unread.size === 0 ? await repository.readFiles(batch) : undefined;
    for (const file of batch) {
      const text = read?.get(file);
      const size = (text?.length ?? 0) * SIZE_OF.character;
      if (!read || size > room) unread.add(file);
      else if (text !== undefined) {
        texts.set(file, text);
        room -= size;
      }
    }
  }
  return { texts, unread };
}

/** Where a change is too large, its largest patches go unread, so it cannot be cleared by what the rest lacks. */
export function changeWithinLimit(change: Change): Change {
  const bySize = change.files.map((file) => ({ file, size: sizeOf(file.patch ?? '') })).sort((a, b) => a.size - b.size);
  let total = 0;
  const excess = new Set(
    bySize.flatMap(({ file, size }) => {
      total += size;
      return total > MOST_DIFF ? [file] : [];
    }),
  );
  if (excess.size === 0) return change;
  const files = change.files.map((file) => (excess.has(file) ? { ...file, patch: undefined } : file));
  return { ...change, files, partial: true };
}
