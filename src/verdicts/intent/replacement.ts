// Whether one text is meant to stand in another's place.
import { hunksOf } from '../../change/hunks.ts';
import type { Case } from '../../domain/case.ts';
import type { Commit, FilePatch, Hunk } from '../../domain/change.ts';
import { roleOf } from '../../domain/roles.ts';
import { containsWords, normalise } from '../../text/words.ts';
import { type Edit, editOf } from './edit.ts';
import { isTypo, showsCode } from './slips.ts';
import { type Statement, statementOf } from './statement.ts';
import { termsOf } from './terms.ts';

/** `stated`: its author says so. `apparent`: it looks deliberate, and nothing speaks against that. */
export type Intent = 'stated' | 'apparent' | undefined;

export type Replacement = Readonly<{
  from: string;
  to?: string;
  /** The old text is still defined elsewhere, so it may have been mixed up and not reworded. */
  kept: boolean;
  /** A test id or a route has no meaning of its own to get wrong, so a refactor may well change one. */
  isHandle?: boolean;
}>;

export type Context = Readonly<{ edit: Edit; said: Statement; files: readonly FilePatch[]; page?: string }>;

export const contextOf = (hunk: Hunk, commit: Commit, change: Case['change']): Context => ({
  edit: editOf(hunk),
  said: statementOf(commit.message, change?.description ?? ''),
  files: change?.files ?? [],
});

const VALUE = /^(?:[a-z_]+|[A-Z_]+|(?:#|\w+:\/)?\/\S*)$/;

export const has = (text: string, part: string) => containsWords(normalise(text), normalise(part));

/** The change makes the same replacement in a test, so this test was only forgotten. */
export function isUpdatedAlike(from: string, to: string, files: readonly FilePatch[]): boolean {
  // A bare number is in many lines for many reasons.
  if (!/\p{L}/u.test(from)) return false;
  return files
    .filter(({ path }) => roleOf(path) === 'test')
    .flatMap(hunksOf)
    .some(({ removed, added }) =>
      removed.some((line) => has(line, from) && added.includes(line.replaceAll(from, () => to))),
    );
}

/** Another currency, unit or time zone, or a note to self. */
function takesCode(from: string, to: string): boolean {
  const masked = (text: string) => text.replace(/\b[A-Z]{2,4}\b|\p{Sc}/gu, '\0');
  return masked(from) === masked(to) || /\b(TODO|FIXME|XXX|[Ll]orem ipsum)\b/.test(to);
}

export function ofReplacement({ from, to, kept, isHandle }: Replacement, { edit, said, files }: Context): Intent {
  if (to === undefined) return said.removes && !said.disclaims && said.mentions(termsOf(from)) ? 'stated' : undefined;
  if (showsCode(from, to, files)) return undefined;
  if (isUpdatedAlike(from, to, files)) return 'stated';
  if (isTypo(from, to)) return said.quotes(to) ? 'stated' : undefined;
  if (!/\p{L}/u.test(to)) return undefined;
  // Who announces a new thing does not mean it to push an old one out.
  if (said.adds && said.quotes(to) && !said.removes && !has(to, from) && !said.mentions(termsOf(from)))
    return undefined;
  if (said.names(to, from)) return 'stated';
  if (kept || takesCode(from, to)) return undefined;
  if (isHandle) return 'apparent';
  // A state, a key or the target of a link is not wording: another one is other behaviour.
  if (VALUE.test(to) && !has(from, to)) return undefined;
  const isAboutIt = !edit.decides || said.mentions(termsOf(`${edit.old.code}\n${edit.now.code}`));
  return !said.disclaims && isAboutIt ? 'apparent' : undefined;
}
