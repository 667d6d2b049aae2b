// Was it meant? No experiment can show that, so this holds the author's words against the edit and against the failure.
// A bug mostly sits in a commit about the same area, so a word for the area never counts as stating the new behaviour.

import { hunksOf } from '../change/hunks.ts';
import type { Case } from '../domain/case.ts';
import type { Commit, FilePatch, Hunk } from '../domain/change.ts';
import { factsOf } from '../domain/failure.ts';
import { roleOf } from '../domain/roles.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import { containsWords, normalise } from '../text/words.ts';
import { type Comparison, comparesSnapshot, comparisonOf } from './intent/comparison.ts';
import { type Edit, editOf } from './intent/edit.ts';
import { isTypo, pageShowsCode, showsCode } from './intent/slips.ts';
import { type Statement, statementOf } from './intent/statement.ts';
import { amountOf, beyond, figuresIn, termsOf, withFigures } from './intent/terms.ts';

/** `stated`: its author says so. `apparent`: it looks deliberate, and nothing speaks against that. */
export type Intent = 'stated' | 'apparent' | undefined;

/** `kept`: the old text is still defined elsewhere, so it may have been mixed up and not reworded. */
type Replacement = Readonly<{ from: string; to?: string; kept: boolean }>;

type Context = Readonly<{ edit: Edit; said: Statement; files: readonly FilePatch[] }>;

const contextOf = (hunk: Hunk, commit: Commit, change: Case['change']): Context => ({
  edit: editOf(hunk),
  said: statementOf(commit.message, change?.description ?? ''),
  files: change?.files ?? [],
});

const has = (text: string, part: string) => containsWords(normalise(text), normalise(part));

/** The change makes the same replacement in a test, so this test was only forgotten. */
function isUpdatedAlike(from: string, to: string, files: readonly FilePatch[]): boolean {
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

function ofReplacement({ from, to, kept }: Replacement, { edit, said, files }: Context): Intent {
  if (to === undefined) return said.removes && !said.disclaims && said.mentions(termsOf(from)) ? 'stated' : undefined;
  if (showsCode(from, to, files)) return undefined;
  if (isUpdatedAlike(from, to, files)) return 'stated';
  if (isTypo(from, to)) return said.quotes(to) ? 'stated' : undefined;
  if (!/\p{L}/u.test(to)) return undefined;
  if (said.names(to, from)) return 'stated';
  if (kept || takesCode(from, to)) return undefined;
  // A test id or an address has no meaning of its own to get wrong, so a refactor may well change one.
  const isHandle = /^[a-z/][\w/*:<>{}-]*$/.test(from) && /[-_/]/.test(from);
  const isAboutIt = !edit.decides || said.mentions(termsOf(`${edit.old.code}\n${edit.now.code}`));
  return isHandle || (!said.disclaims && isAboutIt) ? 'apparent' : undefined;
}

/** The author gives each new number that the test met, or the number of the setting that it is worked out from. */
function statesFigures({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const [wanted, got] = [expected, received].map((text) => figuresIn(text).map(amountOf)) as [number[], number[]];
  const [gone, fresh] = [beyond(wanted, got), beyond(got, wanted)];
  const isSet = edit.now.amounts.some((amount) => said.gives(amount, true));
  if (fresh.length === 0 || !isSet) return false;
  if (fresh.every((amount) => said.gives(amount))) return true;
  // The test met the setting itself, or nothing at all, where the author promised another number.
  const contradicts = gone.some((amount) => edit.old.amounts.includes(amount)) || fresh.includes(0);
  return edit.onlyFigures && !contradicts && edit.now.amounts.every((amount) => said.gives(amount, true));
}

/** The new words that the test met are written in the hunk, and the author names them. */
function statesWords({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const written = edit.now.phrases.filter((phrase) => has(received, phrase) && !has(expected, phrase));
  const rest = written.reduce((text, phrase) => text.replaceAll(normalise(phrase), ' '), normalise(received));
  const isAll = beyond(termsOf(rest), termsOf(expected)).length === 0;
  const lost = beyond(termsOf(expected), termsOf(received));
  const isReplaced = lost.every((term) => edit.old.terms.includes(term));
  return isAll && isReplaced && written.some((phrase) => /\p{L}/u.test(phrase) && said.names(phrase, expected));
}

/** A list has as many items more, or fewer, as the hunk adds or removes and the author names. */
function statesItems({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const growth = /^\d+$/.test(expected) && /^\d+$/.test(received) ? Number(received) - Number(expected) : 0;
  const [own, other] = growth > 0 ? [edit.now, edit.old] : [edit.old, edit.now];
  const named = own.phrases.filter((phrase) => /^[\p{Lu}\p{Lo}]/u.test(phrase) && said.quotes(phrase));
  return growth !== 0 && other.phrases.length === 0 && named.length === Math.abs(growth) && growth < 0 === said.removes;
}

/** The same value in another form: other capitals or punctuation, a word spelled out, or something added beside it. */
function isRestyled({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const piecesOf = (text: string) => text.toLowerCase().match(/\p{L}+|-?\d+|\p{Sc}|%/gu) ?? [];
  const [was, is] = [piecesOf(expected), piecesOf(received)];
  const isSpelledOut = (short: string, long: string) =>
    /^\p{L}{3}/u.test(short) && long.startsWith(short) && long.length > short.length + 1;
  const isSame = (a: string, b = '') => a === b || isSpelledOut(a, b) || isSpelledOut(b, a);
  const isRespelled = was.length > 0 && was.length === is.length && was.every((piece, at) => isSame(piece, is[at]));
  const isExtended = edit.now.code.includes(expected) && received.includes(expected) && /\p{L}{2}/u.test(expected);
  return (isRespelled || isExtended) && said.presents && !said.disclaims && said.mentions(termsOf(edit.now.code));
}

/** Whether the very value that the test received is the one that the author meant. */
function ofComparison(comparison: Comparison, context: Context): Intent {
  const { expected, received } = comparison;
  const { edit, said, files } = context;
  if (!received.trim() || showsCode(expected, received, files)) return undefined;
  if (isUpdatedAlike(expected, received, files)) return 'stated';
  if (edit.decides || isTypo(expected, received)) return undefined;
  const keepsFigures = figuresIn(expected).join() === figuresIn(received).join();
  const keepsWords = withFigures(expected, () => '0') === withFigures(received, () => '0');
  // An example of the new form, as in: Write durations as "1h 30m".
  const isExample =
    !keepsWords && !keepsFigures && edit.now.code !== '' && /\d/.test(received) && said.quotes(received);
  const isStated = keepsWords
    ? statesFigures(comparison, context) || statesItems(comparison, context)
    : statesWords(comparison, context) && (keepsFigures || statesFigures(comparison, context));
  if (isStated || isExample) return 'stated';
  return isRestyled(comparison, context) ? 'apparent' : undefined;
}

/** A stored picture or tree differs after an edit to styles or markup. Any such edit that is meant makes it differ. */
function ofSnapshot({ hunk, role, anchor }: Attributed, { edit, said }: Context): Intent {
  const isLook = /^(style|template|locale)$/.test(role) || /<\w|\b(class|style)/i.test(edit.old.code + edit.now.code);
  if (edit.decides || said.disclaims) return undefined;
  const isNamed = edit.now.phrases.some(said.quotes) || edit.now.amounts.some((amount) => said.gives(amount));
  const subject = [edit.old.code, edit.now.code, anchor, hunk.file.replace(/.*\/|\.\w+$/g, '')].join('\n');
  return isNamed || (isLook && said.mentions(termsOf(subject))) ? 'stated' : undefined;
}

/** A selector leans on a tag, class or id that the hunk takes away, and the author names what goes or what comes. */
function ofMarkup({ finding: { symptom } }: Case, { edit, said }: Context): Intent {
  const selectors = symptom.element === 'absent' ? symptom.locator?.match(/(?<=locator\(')[^']+/g) : undefined;
  const markupIn = (code: string) => new Set(code.match(/(?<=<)[\w-]+|(?<=\b(?:class|className|id)=")[^"]+/g));
  const [before, after] = [markupIn(edit.old.code), markupIn(edit.now.code)];
  const [lost, gained] = [beyond(before, after).join(' '), beyond(after, before).join(' ')];
  const leansOnIt = selectors?.some((selector) => selector.match(/[a-z][\w-]*/gi)?.some((name) => has(lost, name)));
  if (!leansOnIt || !gained) return undefined;
  const isNamed = said.mentions(beyond(termsOf(gained), termsOf(edit.old.code)));
  return isNamed || (said.removes && said.mentions(termsOf(lost))) ? 'stated' : undefined;
}

/** The app threw, a request failed, or the page shows code. */
function isBroken({ finding, change }: Case, isRenamed: boolean): boolean {
  const { symptom, capture } = finding;
  const comparison = comparisonOf(finding);
  const asked = [symptom.locator, ...symptom.expected].join('\n');
  const files = change?.files ?? [];
  return (
    factsOf(finding, 'page-error', 'server-error').length > 0 ||
    // A stale test may itself ask for an old address, or provoke the refusal whose wording changed.
    factsOf(finding, 'request').some(({ status }) => !isRenamed || status < 400 || status >= 500) ||
    (comparison !== undefined && showsCode(comparison.expected, comparison.received, files)) ||
    pageShowsCode([capture.snapshot, ...symptom.received].join('\n'), asked, files)
  );
}

/** An added text replaces nothing, so only what the test received can show whether it was meant. */
const replacementIn = ({ links }: Attributed) =>
  links.find(({ replaced, kind }) => replaced && kind !== 'text-added')?.replaced;

/** Whether the hunk changes on purpose what the test relies on. */
export function intentOf(candidate: Attributed, c: Case): Intent {
  const replaced = isDirect(candidate) ? replacementIn(candidate) : undefined;
  if (candidate.role === 'test' || isBroken(c, replaced !== undefined)) return undefined;
  const context = contextOf(candidate.hunk, candidate.commit, c.change);
  const comparison = comparisonOf(c.finding);
  const intents = [
    replaced && ofReplacement(replaced, context),
    comparison && ofComparison(comparison, context),
    comparesSnapshot(c.finding) ? ofSnapshot(candidate, context) : ofMarkup(c, context),
  ];
  return intents.includes('stated') ? 'stated' : intents.find(Boolean);
}

/** What the test expected and received, if the hunk means it to receive just that. */
export function meantValueOf({ hunk, commit }: Attributed, c: Case): Comparison | undefined {
  const comparison = comparisonOf(c.finding);
  return comparison && ofComparison(comparison, contextOf(hunk, commit, c.change)) && comparison;
}

/** The same question for a replacement that no test has failed on yet. */
export const intentOfReplacement = (replaced: Replacement, hunk: Hunk, commit: Commit, { change }: Case): Intent =>
  ofReplacement(replaced, contextOf(hunk, commit, change));
