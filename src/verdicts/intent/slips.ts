// New texts that nobody means, whatever the commit says.
import { hunksOf } from '../../change/hunks.ts';
import { type FilePatch, startOfLine } from '../../domain/change.ts';
import { roleOf } from '../../domain/roles.ts';
import { memoizeWeakly } from '../../text/collections.ts';
import { normalise } from '../../text/words.ts';
import { beyond } from './terms.ts';

/** One slip of the keyboard away from the old text. A change of case or punctuation alone is a matter of style. */
export function isTypo(from: string, to: string): boolean {
  const [a, b] = [from, to].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')) as [string, string];
  if (a === b || a.length < 5 || `${a}s` === b || `${b}s` === a || /[\d\p{Lo}]/u.test(a + b)) return false;
  let head = 0;
  while (a[head] === b[head]) head++;
  let tail = 0;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [was, is] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  return (was.length <= 1 && is.length <= 1) || (was.length === 2 && was === [...is].reverse().join(''));
}

/** A missing value, or a placeholder that nothing filled. */
const UNFILLED =
  /(?<![A-Za-z])(?:undefined|NaN|Invalid Date)|\[object \w{1,40}\]|\{\{? ?[A-Za-z_][\w.]{0,60} ?\}|%(?:\(\w{1,40}\))?[sd]\b/g;
/** These may be a page's own words, so they count only in the value that the test is about. */
const SUSPICIOUS = /\b(?:null|Infinity)\b|\{\d\}|\{\{|\$\{|\bmissing\b.{0,60}\btranslation|\btranslation missing/gi;
const NAME = /[\w@/]+(?:[.:-][\w@/]+)*/g;
const FILE_OR_HOST = /[@/]|\.(?:com|org|net|io|dev|co|cn|app|csv|pdf|json|txt|md|js|xlsx?|zip|png|jpe?g)$/i;
const KEY_SHAPE = /^[A-Za-z][\w-]+(?:[.:](?:[a-z][\w-]+|[A-Z_]{2,}))+$|^[A-Za-z]+(?:_[A-Za-z]+)+$/;
const CAMEL_CASE = /^[a-z]{2,}(?:[A-Z][a-z]+)+$/;
const TRANSLATED = /(?:\b(?:t|tr|_|__|translate|i18n)\(\s*|(?:i18nKey|data-i18n|keypath)=)["'`]([\w.:-]+)["'`]/g;
const CATALOGUE_KEY = /^\s*["']?([\w.-]+)["']?\s*[:=]/g;

const namesIn = (text: string) => (text.match(NAME) ?? []).filter((name) => !FILE_OR_HOST.test(name));
const isWording = (text: string) => /^\p{Lu}\p{Ll}|[\p{L}\d] \p{L}|\p{Lo}/u.test(text);
const gained = (pattern: RegExp, from: string, to: string) =>
  beyond(to.match(pattern) ?? [], from.match(pattern) ?? []);

/** The translation keys that the change starts to ask for, or takes out of a catalogue. */
const keysIn = memoizeWeakly((files: readonly FilePatch[]): ReadonlySet<string> => {
  const found = (lines: readonly string[], pattern: RegExp) =>
    lines.flatMap((line) => [...startOfLine(line).matchAll(pattern)].map(([, key = '']) => key));
  return new Set(
    files
      .flatMap(hunksOf)
      .flatMap(({ file, added, removed }) =>
        roleOf(file) === 'locale'
          ? beyond(found(removed, CATALOGUE_KEY), found(added, CATALOGUE_KEY))
          : found(added, TRANSLATED),
      ),
  );
});

/** Where `from` stood, `to` shows code: a translation key, a missing value or an unfilled placeholder. */
export function showsCode(from: string, to: string, files: readonly FilePatch[]): boolean {
  if (gained(UNFILLED, from, to).length + gained(SUSPICIOUS, from, to).length > 0) return true;
  const value = to.trim();
  if (value === from.trim() || !isWording(from)) return false;
  const isKey = CAMEL_CASE.test(value) || (keysIn(files).has(value) && !isWording(value));
  return isKey || beyond(namesIn(to), namesIn(from)).some((name) => KEY_SHAPE.test(name));
}

const TEMPLATE = /(?<=[>`])[^<>`]+(?=[<`]|$)|^[^<>`]+$/gm;
const PLAIN_VALUE = /\$?\{\{? ?[\w.?]+ ?\}?\}/g;

/** The page has a line of this code with nothing where its values belong, which is how most templates show `undefined`. */
export function leavesBlank(code: string, shown: string): boolean {
  const texts = shown.split('\n').map((line) => normalise(/"(.*)"|: (.*)/.exec(line)?.slice(1).join('') ?? ''));
  return (code.match(TEMPLATE) ?? []).some((template) => {
    const bare = normalise(template.replace(PLAIN_VALUE, ''));
    // An icon or a slot beside a label is no text, so the label must show that something is to follow.
    const awaitsValue = /[,:(@#]\s*\$?\{/.test(template);
    return (
      awaitsValue && bare !== normalise(template) && /\p{L}/u.test(bare) && [...texts, normalise(shown)].includes(bare)
    );
  });
}

/** The same for a whole page. There a dotted word is a key only if the change touches that key. */
export function pageShowsCode(snapshot: string, asked: string, files: readonly FilePatch[]): boolean {
  const page = snapshot.replace(/^ *- \/url:.*/gm, '');
  const keys = keysIn(files);
  const isKey = (name: string) =>
    KEY_SHAPE.test(name) && !asked.includes(name) && [name, ...name.split(/[.:]/)].some((part) => keys.has(part));
  return (page.match(UNFILLED) ?? []).some((code) => !asked.includes(code)) || namesIn(page).some(isKey);
}
