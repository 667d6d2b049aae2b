// Was it meant? No experiment can show that, so this holds the author's words against the edit and against the failure.
// A bug mostly sits in a commit about the same area, so a word for the area never counts as stating the new behaviour.

import type { Case } from '../domain/case.ts';
import type { Commit, Hunk } from '../domain/change.ts';
import { factsOf } from '../domain/failure.ts';
import { type Attributed, isDirect, type LinkKind } from '../domain/suspect.ts';
import { pathOf } from '../text/urls.ts';
import { namedHunk } from './blaming.ts';
import { type Comparison, comparesSnapshot, comparisonOf, type Lists, listsIn } from './intent/comparison.ts';
import { type Edit, editOf } from './intent/edit.ts';
import { type Markup, markupOf } from './intent/markup.ts';
import { type Context, contextOf, has, type Intent, ofReplacement, type Replacement } from './intent/replacement.ts';
import { leavesBlank, pageShowsCode, showsCode } from './intent/slips.ts';
import { successorOf } from './intent/successor.ts';
import { beyond, termsOf } from './intent/terms.ts';
import { ofComparison, statesLists, statesSetting } from './intent/values.ts';

const MOST_HUNKS = 10;

/** A stored picture or tree differs after an edit to styles or markup. Any such edit that is meant makes it differ. */
function ofSnapshot({ hunk, role, anchor }: Attributed, { edit, said }: Context): Intent {
  const isLook = /^(style|template|locale)$/.test(role) || /<\w|\b(class|style)/i.test(edit.old.code + edit.now.code);
  if (edit.decides || said.disclaims) return undefined;
  const isNamed = edit.now.phrases.some(said.quotes) || edit.now.amounts.some((amount) => said.gives(amount));
  const subject = [edit.old.code, edit.now.code, anchor, hunk.file.replace(/.*\/|\.\w+$/g, '')].join('\n');
  return isNamed || (isLook && said.mentions(termsOf(subject))) ? 'stated' : undefined;
}

/** A selector leans on a tag, class or id that the hunk takes away, and the author names what goes or what comes. */
function ofLayout({ finding: { symptom } }: Case, { edit, said }: Context): Intent {
  const selectors = symptom.element === 'absent' ? symptom.locator?.match(/(?<=locator\(')[^']+/g) : undefined;
  const markupIn = (code: string) => new Set(code.match(/(?<=<)[\w-]+|(?<=\b(?:class|className|id)=")[^"]+/g));
  const [before, after] = [markupIn(edit.old.code), markupIn(edit.now.code)];
  const [lost, gained] = [beyond(before, after).join(' '), beyond(after, before).join(' ')];
  const leansOnIt = selectors?.some((selector) => selector.match(/[a-z][\w-]*/gi)?.some((name) => has(lost, name)));
  if (!leansOnIt || !gained) return undefined;
  const isNamed = said.mentions(beyond(termsOf(gained), termsOf(edit.old.code)));
  return isNamed || (said.removes && said.mentions(termsOf(lost))) ? 'stated' : undefined;
}

/** The page, or the value that the test received, has a translation key, a missing value or an unfilled placeholder. */
export function showsCodeIn({ finding, change }: Case): boolean {
  const { symptom, capture } = finding;
  const [comparison, files] = [comparisonOf(finding), change?.files ?? []];
  const asked = [symptom.locator, ...symptom.expected].join('\n');
  return (
    (comparison !== undefined && showsCode(comparison.expected, comparison.received, files)) ||
    pageShowsCode([capture.snapshot, ...symptom.received].join('\n'), asked, files)
  );
}

/** The app threw, a request failed, or the page shows code. */
function isBroken(c: Case, { edit, page }: Context, replaced: Replacement | undefined): boolean {
  const { finding } = c;
  // A stale test may itself ask for an old address, or provoke the refusal whose wording changed.
  const isDeadEnd = (path: string) =>
    replaced?.to && has(path, replaced.to) && (has(replaced.to, replaced.from) || !has(path, replaced.from));
  const isProvoked = (status: number, url: string) =>
    replaced && status >= 400 && status < 500 && !(status === 404 && isDeadEnd(pathOf(url)));
  return (
    factsOf(finding, 'page-error', 'server-error').length > 0 ||
    factsOf(finding, 'request').some(({ status, url }) => !isProvoked(status, url)) ||
    leavesBlank(edit.now.code, comparisonOf(finding)?.received ?? page ?? '') ||
    showsCodeIn(c)
  );
}

/** Whether a test id, a class or a route has moved, as against a text that was compared or a link that leads elsewhere. */
function movesHandle(kind: LinkKind, from: string, { finding }: Case, edits: readonly Edit[]): boolean {
  const { symptom, sought } = finding;
  if (kind !== 'route-removed')
    return symptom.element === 'absent' && sought.some(({ by, text }) => by === 'attribute' && has(from, text));
  const isGone = factsOf(finding, 'request').some(({ status }) => status === 404);
  return isGone || edits.filter(({ old }) => old.code.includes(from)).length > 1;
}

/** The text or name that the hunk takes from the test, and what stands in its place. */
function replacementIn(candidate: Attributed, c: Case, { edit, said, page = '' }: Context): Replacement | undefined {
  // An added text replaces nothing, so only what the test received can show whether it was meant.
  const link = candidate.links.find(({ replaced, kind }) => replaced && kind !== 'text-added');
  if (!link?.replaced) return undefined;
  const { from, to: offered, kept } = link.replaced;
  const others = c.ranked.filter(({ commit, role }) => commit.sha === candidate.commit.sha && role !== 'test');
  const edits = [...new Set([edit, ...others.map(({ hunk }) => editOf(hunk))])];
  const heir = offered !== undefined && has(page, offered) ? undefined : successorOf(c.finding, from, edits, said);
  const to = heir ?? offered;
  if (!heir && !isDirect(candidate) && !(to && said.quotes(from) && said.quotes(to))) return undefined;
  const isHandle = movesHandle(link.kind, from, c, edits);
  // Who rewords a text writes the new one. Pointing at one that was there before is how two get mixed up.
  const isWritten =
    to && edits.some(({ now }) => now.code.includes(to) || now.phrases.some((own) => to.startsWith(own)));
  return { from, to, kept: kept || !(isWritten || isHandle), isHandle };
}

/** What a hunk changes on purpose, of all that a failed test relies on. A patch may take over only these. */
export type Meant = Readonly<{
  intent: Intent;
  replaced?: Replacement;
  value?: Comparison;
  lists?: Lists;
  markup?: Markup;
}>;

export function meantBy(candidate: Attributed, c: Case): Meant {
  const { finding } = c;
  const context = { ...contextOf(candidate.hunk, candidate.commit, c.change), page: finding.capture.snapshot };
  const { edit, said } = context;
  const replaced = replacementIn(candidate, c, context);
  if (c.isNewTest || candidate.role === 'test' || isBroken(c, context, replaced)) return { intent: undefined };
  const [value, lists, markup] = [comparisonOf(finding), listsIn(finding.symptom), markupOf(finding.symptom, edit)];
  const stated = (is: unknown): Intent => (is ? 'stated' : undefined);
  const intents = {
    replaced: replaced && ofReplacement(replaced, context),
    value: value && ofComparison(value, context),
    setting: stated(value && statesSetting(value, context)),
    lists: stated(lists && statesLists(lists, context)),
    markup: stated(markup && said.quotes(markup.kind === 'level' ? `h${markup.to}` : markup.to)),
    look: comparesSnapshot(finding) ? ofSnapshot(candidate, context) : ofLayout(c, context),
  };
  const all = Object.values(intents);
  return {
    intent: all.includes('stated') ? 'stated' : all.find(Boolean),
    replaced: intents.replaced && replaced,
    value: intents.value && value,
    lists: intents.lists && lists,
    markup: intents.markup && markup,
  };
}

/** Whether the hunk changes on purpose what the test relies on. */
export const intentOf = (candidate: Attributed, c: Case): Intent => meantBy(candidate, c).intent;

/** The best hunk whose author states the change. Below the first, it must account for the very value that the test met. */
export function statedHunk(c: Case): Attributed | undefined {
  const named = namedHunk(c);
  // One edit spans several hunks, and the one that the failure names need not be the one that shows intent.
  const hunks = named ? [named, ...c.ranked.filter(({ commit }) => commit.sha === named.commit.sha)] : c.ranked;
  return hunks.slice(0, MOST_HUNKS).find((hunk, rank) => {
    const { intent, replaced, value, lists, markup } = meantBy(hunk, c);
    const isNear = hunk.reached || hunk.edit === 'adds';
    return intent === 'stated' && (rank === 0 || (isNear && (replaced?.to || value || lists || markup)));
  });
}

/** The same question for a replacement that no test has failed on yet. */
export const intentOfReplacement = (replaced: Replacement, hunk: Hunk, commit: Commit, { change }: Case): Intent =>
  ofReplacement(replaced, contextOf(hunk, commit, change));
