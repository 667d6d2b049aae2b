import { type Hunk, startOfLine } from '../domain/change.ts';
import { redact } from '../redaction/redact.ts';
import { memoizeWeakly } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';
import { blankFor, isBlank } from './blanks.ts';

/** A text of the app that the change replaces. Values that the app fills in stand in it as blanks. */
export type Rename = Readonly<{
  from: string;
  to: string;
  kind: 'text' | 'test-id' | 'name' | 'path';
  hunk: Hunk;
  /** The diff itself puts the two in one place. Otherwise only the page can show that they belong together. */
  aligned: boolean;
  /** It is what made the hunk a suspect. */
  linked?: boolean;
  /** It is what a test expected and what it received, and not a text of the source. */
  received?: boolean;
  /** The new text is in another kind of element. */
  retagged?: boolean;
  /** One class became several, which `to` joins with dots. Only a class selector can follow that. */
  compound?: boolean;
}>;

type Phrase = Readonly<{ text: string; slot: string; line: string; hunk: Hunk }>;

const MOST_LINES = 400;
const MOST_LOOSE_PAIRS = 400;
/** More are utility classes, which say nothing about what the element is. */
const MOST_CLASSES = 2;
const FILLED_IN = /\$\{[^{}'"`]*\}|\{\{[^{}'"`]*\}\}|<%=[^%'"]*%>|\{[^{}'"`:]+\}|%[sd]\b|(?<=\/)(?::\w+|<[\w:]+>)/g;
const SLOT = /<([\w.-]+)(?:[^<>]|=>)*>\s*$|([\w.:-]+)["']?\s*[=:(]\s*\{?\s*["'`]$/;
/** In `a ? 'one' : 'many'`, the first text is not the key of the second. */
const SECOND_BRANCH = /\?\s*(["'`])[^"'`]*\1\s*:\s*["'`]$/;

/** A blank is the same for the same expression, so that it is known again after the words around it have moved. */
function phrasesOn(lines: readonly string[], hunk: Hunk, blanks: Map<string, string>): Phrase[] {
  return lines
    .slice(0, MOST_LINES)
    .map(startOfLine)
    .flatMap((source) => {
      const safe = redact(source);
      const secrets = safe === source ? [] : phrasesOf(source).filter((phrase) => !safe.includes(phrase));
      const line = source.replace(FILLED_IN, (code) => blankFor(code.replace(/\W/g, ''), blanks));
      return [...new Set(phrasesOf(line))]
        .filter((text) => [...text].some((character) => !isBlank(character) && /\p{L}/u.test(character)))
        .filter((text) => !secrets.some((secret) => text.includes(secret)))
        .flatMap((text) => slotsOf(text, line).map((slot) => ({ text, slot, line, hunk })));
    });
}

/** The tags, attributes and keys that hold a phrase on its line. */
function slotsOf(text: string, line: string): string[] {
  const befores: string[] = [];
  for (let at = line.indexOf(text); at >= 0; at = line.indexOf(text, at + text.length))
    if (/^\s*$|^["'`<]|^\s+</.test(line.slice(at + text.length))) befores.push(line.slice(0, at));
  const slots = befores.flatMap((before) => {
    if (SECOND_BRANCH.test(before.slice(-200))) return 'else';
    const [, tag, key] = SLOT.exec(before.slice(-200)) ?? [];
    return tag ? `<${tag}` : (key ?? []);
  });
  return slots.length > 0 ? [...new Set(slots)] : [''];
}

function kindOf({ text, slot }: Phrase): Rename['kind'] {
  if (/^#?\/\S*$/.test(text)) return 'path';
  if (/test-?id$|^data-(test|qa|cy|pw)$/i.test(slot)) return 'test-id';
  return /^(class(Name)?|id|name|for|data-[\w-]+)$/.test(slot) && !/\p{Lu}.* /u.test(text) ? 'name' : 'text';
}

const wordsAround = memoizeWeakly(({ line }: Phrase) => new Set(line.match(/[\p{L}\p{N}]+/gu)));

function likeness(a: Phrase, b: Phrase): number {
  const [left, right] = [wordsAround(a), wordsAround(b)];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared / (left.size + right.size - shared);
}

/** The new phrase in an old one's place: in the same slot, on the line that is most like the old line. */
function successorOf(old: Phrase, lost: readonly Phrase[], gained: readonly Phrase[]): Phrase | undefined {
  const ofKind = (phrases: readonly Phrase[]) => phrases.filter((phrase) => kindOf(phrase) === kindOf(old));
  const inSlot = (phrases: readonly Phrase[]) => ofKind(phrases).filter(({ slot }) => slot === old.slot);
  const [rivals, heirs] = [inSlot(lost), inSlot(gained)];
  if (heirs.length === 0)
    return ofKind(lost).length === 1 && ofKind(gained).length === 1 ? ofKind(gained)[0] : undefined;
  const closest = (to: Phrase, among: readonly Phrase[]) => {
    const [best, next] = among.toSorted((a, b) => likeness(to, b) - likeness(to, a));
    return best && next && likeness(to, best) === likeness(to, next) ? undefined : best;
  };
  const heir = closest(old, heirs);
  if (heir && closest(heir, rivals) === old) return heir;
  return rivals.length === heirs.length ? heirs[rivals.indexOf(old)] : undefined;
}

/** An attribute can hold several names, of which one changed. */
function renameOf(old: Phrase, heir: Phrase, aligned: boolean): Rename[] {
  const kind = kindOf(old);
  const only = (a: Phrase, b: Phrase) => a.text.split(' ').filter((name) => !b.text.split(' ').includes(name));
  const [[from, ...moreLost], [to, ...moreGained]] =
    kind === 'name' ? [only(old, heir), only(heir, old)] : [[old.text], [heir.text]];
  if (!from || !to || moreLost.length > 0) return [];
  if (moreGained.length > 0) {
    const names = [to, ...moreGained];
    const isClassList = /^class/.test(heir.slot) && names.every((name) => /^[a-z_][\w-]*$/i.test(name));
    return isClassList && names.length <= MOST_CLASSES
      ? [{ from, to: names.join('.'), kind, hunk: old.hunk, aligned, compound: true }]
      : [];
  }
  const retagged = old.slot !== heir.slot && old.slot.startsWith('<');
  return [{ from, to, kind, hunk: old.hunk, aligned, retagged }];
}

/** What the hunks of one file may have renamed. */
export function renamesIn(hunks: readonly Hunk[]): Rename[] {
  const blanks = new Map<string, string>();
  const sides = hunks.map((hunk) => {
    const [before, after] = [phrasesOn(hunk.removed, hunk, blanks), phrasesOn(hunk.added, hunk, blanks)];
    const without = (these: Phrase[], those: Phrase[]) =>
      these.filter((a) => !those.some((b) => a.text === b.text && kindOf(a) === kindOf(b)));
    return { lost: without(before, after), gained: without(after, before) };
  });
  const aligned = sides.flatMap(({ lost, gained }) =>
    lost.flatMap((old) => {
      const heir = successorOf(old, lost, gained);
      return heir ? renameOf(old, heir, true) : [];
    }),
  );
  const texts = (side: 'lost' | 'gained') => sides.flatMap((both) => both[side]).filter((p) => kindOf(p) === 'text');
  const [lost, gained] = [texts('lost'), texts('gained')];
  const pairs = lost.length * gained.length > MOST_LOOSE_PAIRS ? [] : lost;
  return [...aligned, ...pairs.flatMap((old) => gained.flatMap((heir) => renameOf(old, heir, false)))];
}
