import type { Attributed } from '../model/suspect.ts';
import { containsWords, normalise, wordsOf } from '../model/words.ts';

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
  if (isTypo(from, to)) return undefined;

  const newWords = [...wordsOf(to)].filter((word) => !wordsOf(from).has(word));
  const namesIt = containsWords(normalise(`${commit.message}\n${description}`), normalise(to));
  if (namesIt || (newWords.length > 0 && newWords.filter((word) => said.has(word)).length * 2 >= newWords.length))
    return 'stated';
  if (kept || /^[\d.]+$/.test(to)) return undefined;
  if (REWORDS.test(commit.message)) return 'stated';
  // A test id or an address has no meaning of its own to get wrong, so a refactor may well change one.
  const isHandle = /^[a-z/][\w/*-]*$/.test(from) && /[-_/]/.test(from);
  return links[0].kind !== 'text-added' && (isHandle || !DISCLAIMS.test(commit.message)) ? 'apparent' : undefined;
}
