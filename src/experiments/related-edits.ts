// Edits that cannot be undone apart: a call and its import, a rename and its uses, the two ends of a block, a
// version and its lock file, a link and the page that was deleted with it.

import { withoutHunks } from '../change/text-before.ts';
import { type Hunk, startOfLine } from '../domain/change.ts';
import { groupBy, memoize, memoizeWeakly } from '../text/collections.ts';
import { baseName } from '../text/paths.ts';
import { otherEndsOf } from './block-ends.ts';
import type { Testable } from './experiment.ts';
import { isLockFile, overlap } from './revert.ts';

/** A larger group no longer points at a line, so its first hunks are tried by themselves. */
const MOST_ADDED = 12;
const NAME = /[A-Za-z_$][\w$]*/g;
const IMPORTS = /^[ \t]*(?:import\s([^;'"()]{1,2000}?)\sfrom\s*['"]|from \S+ import (\([^)]{1,2000}\)|.*))/gm;
const DEFINITIONS =
  /\b(?:function\*?|class|def|const|let|var|type|interface|enum) +([\w$]+|\{[^}=]{1,300}\}|\[[^\]]{1,300}\])/g;
/** Python declares a module's value by setting it. */
const ASSIGNMENTS = /^(\w+)(?::[^=\n]{1,100})? = /gm;
const EXPORTS = /^(?:export +(?:default +)?(?:async +)?\w+\*? +|(?:async )?def |class )([\w$]+)/gm;
const PATH_STEPS = /(?<=[^<]\/)[\w-]+/g;
const NAMED_BY_FOLDER = /^(index|\+?page|route|\+server)$/;
const VERSION = /^\s*"[^"]+": *"(?:[~^<>=]*\d|\w+:)/;

const namesIn = (text: string): string[] => text.match(NAME) ?? [];
const matchedIn = (text: string, pattern: RegExp) =>
  new Set([...text.matchAll(pattern)].flatMap((match) => namesIn(match.slice(1).join(' '))));

const definedIn = (text: string): string[] => [...matchedIn(text, DEFINITIONS), ...matchedIn(text, ASSIGNMENTS)];

function outlineOf(text = '') {
  const imported = matchedIn(text, IMPORTS);
  for (const keyword of ['type', 'as']) imported.delete(keyword);
  const uses = groupBy(namesIn(text), (name) => name);
  const declared = new Set([...imported, ...definedIn(text)]);
  return {
    imported,
    declared,
    exported: matchedIn(text, EXPORTS),
    count: (name: string) => uses.get(name)?.length ?? 0,
  };
}

/** The names that a hunk brings in, and those that it drops. */
const namesOf = memoizeWeakly((hunk: Hunk) => {
  const [added = [], removed = []] = [hunk.added, hunk.removed].map((lines) =>
    namesIn(lines.map(startOfLine).join('\n')),
  );
  const [now, before] = [new Set(added), new Set(removed)];
  return {
    brings: new Set(added.filter((name) => !before.has(name))),
    drops: new Set(removed.filter((name) => !now.has(name))),
  };
});

export const newlyDefinedBy = (hunk: Hunk): string[] =>
  definedIn(hunk.added.map(startOfLine).join('\n')).filter((name) => namesOf(hunk).brings.has(name));

export const onlyImports = ({ added, removed }: Hunk): boolean =>
  [added, removed].every((lines) =>
    lines.every((line) => /^\s*(?:import\s|from \S+ import |$)/.test(startOfLine(line))),
  );

const isPackageEdit = ({ file, added, removed }: Hunk) =>
  isLockFile(file) || (baseName(file) === 'package.json' && [...added, ...removed].some((line) => VERSION.test(line)));

/** `move` is the hunk without lines that stands for a file's new path. */
function followsMove(move: Hunk, other: Hunk): boolean {
  if (!move.previousPath || move.added.length + move.removed.length > 0) return false;
  const kept = namesIn(move.file);
  const lost = namesIn(move.previousPath).filter((name) => !kept.includes(name));
  const gained = kept.filter((name) => !namesIn(move.previousPath ?? '').includes(name));
  const { brings, drops } = namesOf(other);
  return (
    other.removed.some((line) => /\b(import|from|require)\b/.test(line)) &&
    lost.every((name) => drops.has(name)) &&
    gained.every((name) => brings.has(name))
  );
}

/** Whether lines that `edit` took out have a path to the file that `deletion` deletes, as an import or a link does. */
function ledTo(edit: Hunk, deletion: Hunk): boolean {
  if (deletion.status !== 'removed' || edit.file === deletion.file) return false;
  const [name, folder] = deletion.file
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse();
  const step = NAMED_BY_FOLDER.test(name ?? '') ? folder : name;
  const hasStep = (lines: readonly string[]) =>
    lines.some((line) =>
      startOfLine(line)
        .match(PATH_STEPS)
        ?.some((one) => one === step),
    );
  return hasStep(edit.removed) && !hasStep(edit.added);
}

/** `texts` has the changed files at head. The function returns its hunks, then those that must be undone with them. */
export function completer(all: readonly Testable[], texts: ReadonlyMap<string, string>) {
  const byFile = groupBy(all, ({ hunk }) => hunk.file);
  const outlineWithout = (file: string, undone: readonly Testable[]) =>
    outlineOf(
      withoutHunks(
        texts.get(file) ?? '',
        undone.map(({ hunk }) => hunk).filter((hunk) => hunk.file === file),
      ),
    );
  const atHead = memoize((file: string) => outlineWithout(file, []));
  const atBase = memoize((file: string) => outlineWithout(file, byFile.get(file) ?? []));
  const isNowhere = (side: typeof atHead) =>
    memoize((name: string) => [...byFile.keys()].every((file) => !side(file).count(name)));
  const [isGone, isNew] = [isNowhere(atHead), isNowhere(atBase)];

  function isSameRename(a: Hunk, b: Hunk): boolean {
    const shares = (side: 'brings' | 'drops', holds: (name: string) => boolean) =>
      [...namesOf(a)[side]].some((name) => namesOf(b)[side].has(name) && holds(name));
    return shares('drops', isGone) && shares('brings', isNew);
  }

  /** The hunks that would mend a name which is left undeclared, or unused, when `undone` are undone in the file. */
  function neededIn(file: string, undone: readonly Testable[]): Testable[] {
    const [head, base, left] = [atHead(file), atBase(file), outlineWithout(file, undone)];
    const undeclared = [...head.declared, ...base.declared].filter(
      (name) => !left.declared.has(name) && left.count(name),
    );
    // Strict compilers refuse an unused name.
    const unused = [...left.declared].filter(
      (name) => left.count(name) === 1 && !left.exported.has(name) && head.count(name) !== 1 && base.count(name) !== 1,
    );
    const withdrawn = [...head.exported].filter((name) => !left.declared.has(name));
    const wanted = [...left.imported].filter((name) => !head.imported.has(name));
    return all.filter(({ hunk }) => {
      const { brings, drops } = namesOf(hunk);
      if (hunk.file === file) return [...undeclared, ...unused].some((name) => brings.has(name) || drops.has(name));
      return (
        withdrawn.some((name) => brings.has(name) && atHead(hunk.file).imported.has(name)) ||
        wanted.some(
          (name) => drops.has(name) && atBase(hunk.file).exported.has(name) && !atHead(hunk.file).declared.has(name),
        )
      );
    });
  }

  const belongTogether = (a: Hunk, b: Hunk) =>
    (isPackageEdit(a) && isPackageEdit(b)) ||
    isSameRename(a, b) ||
    followsMove(a, b) ||
    followsMove(b, a) ||
    ledTo(a, b);

  return (first: readonly Testable[]): readonly Testable[] => {
    const group = [...first];
    const isOutside = ({ hunk }: Testable) => !group.some((member) => overlap(member.hunk, hunk));
    for (let fresh = first; fresh.length > 0; group.push(...fresh)) {
      const files = [...new Set(fresh.map(({ hunk }) => hunk.file))].filter((file) =>
        /\.(?!md|json|ya?ml)\w+$/.test(file),
      );
      const related = all.filter(({ hunk }) => fresh.some((member) => belongTogether(member.hunk, hunk)));
      const ends = fresh.flatMap((member) => otherEndsOf(member, byFile.get(member.hunk.file) ?? []));
      fresh = [...new Set([...files.flatMap((file) => neededIn(file, group)), ...related, ...ends])].filter(isOutside);
      if (group.length + fresh.length > first.length + MOST_ADDED) return first;
    }
    return group;
  };
}
