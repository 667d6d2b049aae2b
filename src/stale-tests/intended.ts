import { commitFinder } from '../change/commit-finder.ts';
import { hunksOf } from '../change/hunks.ts';
import { type Case, type Cause, likeliestHunk } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import type { Attributed } from '../domain/suspect.ts';
import type { Source } from '../source/load.ts';
import { baseName } from '../text/paths.ts';
import { phrasesOf } from '../text/phrases.ts';
import { intentOfReplacement, type Meant, meantBy } from '../verdicts/intent.ts';
import { blankFor, withoutBlanks } from './blanks.ts';
import { type Rename, renamesIn } from './renames.ts';

const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number).sort().join();

type StaleCase = Readonly<{ c: Case; suspect: Attributed; meant: Meant }>;

/** Every rename that the change may make to the app. */
export const renamesOf = ({ files }: Change, { graph }: Source): Rename[] =>
  files
    .filter(({ path }) => /^(code|template|locale)$/.test(graph.roleOf(path)))
    .flatMap((file) => renamesIn(hunksOf(file)));

/** The cases that the change makes stale, each with the hunk that does. A lead will do where its author states the change. */
export const staleCasesOf = ({ cases }: Cause): StaleCase[] =>
  cases.flatMap((c) => {
    const suspect = c.ruling.verdict === 'drift' && c.ruling.fromChange !== false ? likeliestHunk(c) : undefined;
    const meant = suspect && meantBy(suspect, c);
    return meant && (c.ruling.fromChange || meant.intent === 'stated') ? [{ c, suspect, meant }] : [];
  });

/** A value that the app works out, such as a count, is in no line of the diff. */
function receivedValues({ suspect, meant: { value } }: StaleCase): Rename[] {
  if (!value) return [];
  const [from, to] = [value.expected.split('\n'), value.received.split('\n')];
  const rename = { kind: 'text', hunk: suspect.hunk, aligned: false, linked: true, received: true } as const;
  return from.length === to.length ? from.map((old, at) => ({ ...rename, from: old, to: to[at] ?? '' })) : [];
}

function linkedRenames({ suspect: { hunk, links }, meant: { replaced } }: StaleCase): Rename[] {
  if (!replaced?.from || !replaced.to) return [];
  const isPath = links.some((link) => link.kind === 'route-removed' && link.replaced?.from === replaced.from);
  const blanked = (text: string) => (isPath ? text.replace(/(?<=\/)[*:<{][^/]*/g, blankFor('', new Map())) : text);
  const [from, to] = [blanked(replaced.from), blanked(replaced.to)];
  // A new format for the same figures is a rename. Other figures are not.
  if (!isPath && numbersIn(from) !== numbersIn(to)) return [];
  return [{ from, to, kind: isPath ? 'path' : 'text', hunk, aligned: false, linked: true }];
}

/** The new text was in that file before, on another element: the mark of a line that was copied and not edited. */
function takesNeighboursText({ to, kind, hunk }: Rename, { files }: Change, { graph }: Source): boolean {
  const hunks = files.filter(({ path }) => path === hunk.file).flatMap(hunksOf);
  const count = (lines: readonly string[]) => lines.flatMap(phrasesOf).filter((phrase) => phrase === to).length;
  const added = count(hunks.flatMap((other) => other.added)) - count(hunks.flatMap((other) => other.removed));
  return /^(text|test-id)$/.test(kind) && added > 0 && count(graph.linesOf(hunk.file)) > added;
}

/** A script or a label of the app still looks for the old id or class, so the app is broken by its own rename. */
function isHalfDone({ from, kind }: Rename, { graph }: Source): boolean {
  if (kind !== 'name' || !/^[\w-]+$/.test(from)) return false;
  const seeks = new RegExp(
    `(?:(?:querySelector\\w*|closest|\\$)(?:<\\w+>)?\\([^)]*[#.]|(?:ById|ByClassName)\\(.|\\b(?:for|htmlFor)=.)${from}(?![\\w-])`,
  );
  return graph
    .occurrencesOf(from)
    .some(({ file, line }) => graph.roleOf(file) !== 'test' && seeks.test(graph.linesOf(file)[line - 1] ?? ''));
}

/** The old address is still served, so nothing has moved: a link or a redirect leads somewhere else. */
function leavesItsPage({ from, to, kind }: Rename, { graph }: Source): boolean {
  if (kind !== 'path') return false;
  const heirs = graph.serving('GET', to);
  return graph.serving('GET', from).some((unit) => !heirs.includes(unit) && unit.route?.path.endsWith(baseName(from)));
}

type Inputs = Readonly<{
  repository: Repository;
  change: Change;
  source: Source;
  accused: ReadonlySet<string>;
}>;

/**
 * The renames that a cause's tests may follow: those behind its verdict, and those that look as deliberate. A slip of
 * the keyboard, or a hunk that is `accused` of a regression, must go on failing its tests.
 */
export async function intendedAmong(
  renames: readonly Rename[],
  stale: readonly StaleCase[],
  { repository, change, source, accused }: Inputs,
): Promise<Rename[]> {
  const suspects = stale.map(({ suspect }) => suspect);
  const files = renames.map(({ hunk }) => hunk.file);
  const commitOf = await commitFinder(repository, change, files);
  const intentBehind = ({ from, to, kind, hunk }: Rename) => {
    const replaced = { from: withoutBlanks(from), to: withoutBlanks(to), kept: false, isHandle: kind !== 'text' };
    const commit = commitOf(hunk, { lostText: replaced.from });
    const isOwn = suspects.some((other) => other.hunk.id === hunk.id);
    if (!stale[0] || !commit || (accused.has(hunk.id) && !isOwn)) return undefined;
    const intent = intentOfReplacement(replaced, hunk, commit, stale[0].c);
    const isBeside = suspects.some((other) => other.commit.sha === commit.sha);
    return intent === 'stated' || (isBeside && numbersIn(from) === numbersIn(to)) ? intent : undefined;
  };
  const isDoubtful = (rename: Rename) => takesNeighboursText(rename, change, source) || leavesItsPage(rename, source);
  return [...renames.filter(intentBehind), ...stale.flatMap(linkedRenames), ...stale.flatMap(receivedValues)]
    .filter((rename) => !isHalfDone(rename, source))
    .filter((rename) => !isDoubtful(rename) || intentBehind(rename) === 'stated');
}
