import type { Attributed } from '../domain/suspect.ts';
import { containsWords, normalise, wordsOf } from '../text/words.ts';

const REWORDS =
  /\b(renam|reword|wording|retitl|relabel|rephras|rebrand|terminolog|copy\b|say\b|call\b|friendl|clearer|shorte[nr]|test ?ids?\b)/i;
const DISCLAIMS =
  /\brefactor|\bno (visible|behaviou?r(al)?|functional|ui) change|\btidy|\bclean.?up|\bextract|\bsimplif|\binline\b|\bdedup/i;
const REMOVES = /\b(remove|drop|retire|hide|delete|replace)/i;

/** One slip of the keyboard away from the old text. A change of case or punctuation alone is a matter of style. */
function isTypo(from: string, to: string): boolean {
  const [a, b] = [from, to].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')) as [string, string];
  if (a === b || a.length < 5 || `${a}s` === b || `${b}s` === a || /\d/.test(a + b)) return false;
  let head = 0;
  while (a[head] === b[head]) head++;
  let tail = 0;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [was, is] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  return (was.length <= 1 && is.length <= 1) || (was.length === 2 && was === [...is].reverse().join(''));
}

/** Code that shows where a text should: a catalogue's key, a placeholder left unfilled, a missing value. */
const CODE_AS_TEXT =
  /^[a-z]\w+(?:[.:][a-z]\w+)*[.:](?!(?:com|org|net|io|dev|csv|pdf|json|txt|xlsx?|zip|png)$)[a-z]\w+$|\b(?:undefined|null|NaN|Invalid Date)\b|\[object \w+\]|\{\{|\$\{/;
const isWording = (text: string) => /^\p{Lu}|\p{L} \p{L}|\p{Lo}/u.test(text) && !CODE_AS_TEXT.test(text);

/** Another currency, unit or time zone, or a note to self. */
function takesCode(from: string, to: string): boolean {
  const masked = (text: string) => text.replace(/\b[A-Z]{2,4}\b|\p{Sc}/gu, '\0');
  return masked(from) === masked(to) || /\b(TODO|FIXME|XXX|[Ll]orem ipsum)\b/.test(to);
}

/**
 * Whether a hunk looks like a deliberate change to what the test expects. `stated`: its author says so.
 * No experiment can show intent, so this reads the commit message and the pull request.
 */
export function intentOf({ commit, links }: Attributed, description: string): 'stated' | 'apparent' | undefined {
  const replaced = links.find((link) => link.replaced)?.replaced;
  if (!replaced) return undefined;
  const { from, to, kept } = replaced;
  const said = wordsOf(commit.message);
  if (to === undefined)
    return REMOVES.test(commit.message) &&
      !DISCLAIMS.test(commit.message) &&
      [...wordsOf(from)].some((word) => said.has(word))
      ? 'stated'
      : undefined;
  if (isTypo(from, to) || (isWording(from) && CODE_AS_TEXT.test(to))) return undefined;

  const newWords = [...wordsOf(to)].filter((word) => !wordsOf(from).has(word));
  const namesIt = containsWords(normalise(`${commit.message}\n${description}`), normalise(to));
  if (namesIt || (newWords.length > 0 && newWords.filter((word) => said.has(word)).length * 2 >= newWords.length))
    return 'stated';
  if (kept || /^[\d.]+$/.test(to)) return undefined;
  if (REWORDS.test(commit.message)) return 'stated';
  if (takesCode(from, to)) return undefined;
  // A test id or an address has no meaning of its own to get wrong, so a refactor may well change one.
  const isHandle = /^[a-z/][\w/*-]*$/.test(from) && /[-_/]/.test(from);
  return links[0].kind !== 'text-added' && (isHandle || !DISCLAIMS.test(commit.message)) ? 'apparent' : undefined;
}
