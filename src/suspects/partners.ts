import type { Hunk } from '../domain/change.ts';
import { groupBy, memoize } from '../text/collections.ts';

const MOST_LINES_READ = 200;
const MOST_PARTNERS = 8;
const SHORTEST_TELLING_LINE = 16;

const textOf = (lines: readonly string[]) =>
  lines
    .slice(0, MOST_LINES_READ)
    .map((line) => line.slice(0, 400))
    .join('\n');

function definedIn(lines: readonly string[]): Set<string> {
  const matches = [
    ...textOf(lines).matchAll(
      /\b(?:function|def|const|let|var|class) +(\w+)|(?:const|let) [{[]([^=]+)[}\]] =|^\s*(\w+) = /gm,
    ),
  ];
  return new Set(matches.flatMap((match) => (match[1] ?? match[2] ?? match[3] ?? '').match(/\w{3,}/g) ?? []));
}

const tellingLines = (lines: readonly string[]) =>
  lines
    .slice(0, MOST_LINES_READ)
    .map((line) => line.replace(/\s+|^\s*export /g, ''))
    .filter((line) => line.length >= SHORTEST_TELLING_LINE);

/**
 * The hunks that code moved to or from: one defines a new name that the other starts to use, or they share a line.
 * Extracting a function loses nothing once its two hunks are read together.
 */
export function partnerFinder(hunks: readonly Hunk[]): (hunk: Hunk) => Hunk[] {
  const newNames = memoize((hunk: Hunk) =>
    [...definedIn(hunk.added)].filter((name) => !definedIn(hunk.removed).has(name)),
  );
  const newMentions = memoize((hunk: Hunk) => {
    const [had, has] = [hunk.removed, hunk.added].map(
      (lines) =>
        new Set(
          textOf(lines)
            .replace(/^\s*import .*/gm, '')
            .match(/(?<![.\w])\w{3,}\b(?!: )/g),
        ),
    ) as [Set<string>, Set<string>];
    return [...has].filter((name) => !had.has(name));
  });
  const index = (keysOf: (hunk: Hunk) => readonly string[]) => {
    const groups = memoize(() =>
      groupBy(
        hunks.flatMap((hunk) => keysOf(hunk).map((key) => ({ key, hunk }))),
        ({ key }) => key,
      ),
    );
    return (key: string) =>
      groups(undefined)
        .get(key)
        ?.map(({ hunk }) => hunk) ?? [];
  };
  const [defining, mentioning] = [index(newNames), index(newMentions)];
  const [adding, removing] = [index(({ added }) => tellingLines(added)), index(({ removed }) => tellingLines(removed))];
  const exports = (hunk: Hunk, name: string) =>
    hunk.added.some((line) => line.includes(name) && /^(export|def) /.test(line));

  return (hunk) => {
    const partners = [
      ...newMentions(hunk).flatMap((name) =>
        defining(name).filter((other) => other.file === hunk.file || exports(other, name)),
      ),
      ...newNames(hunk).flatMap((name) =>
        mentioning(name).filter((other) => other.file === hunk.file || exports(hunk, name)),
      ),
      ...tellingLines(hunk.removed).flatMap(adding),
      ...tellingLines(hunk.added).flatMap(removing),
    ];
    return [...new Set(partners)].filter((other) => other !== hunk).slice(0, MOST_PARTNERS);
  };
}
