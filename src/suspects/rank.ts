// Puts every hunk in order by three answers: does the failure name it, could the test have run it, what kind of edit is it?
import type { CodeGraph } from '../domain/code.ts';
import { type Candidate, isDirect, type Link } from '../domain/suspect.ts';
import { say } from '../messages/message.ts';
import { memoizeWeakly } from '../text/collections.ts';
import { compareText, quote } from '../text/text.ts';
import { type Edit, holdsLine } from './edits.ts';
import { byStrength, type Inquiry, type Matcher } from './inquiry.ts';
import { movedAddress } from './links/addresses.ts';
import { changedRole, coveringElement, elementState, secondMatch } from './links/elements.ts';
import { brokenImport, bumpedPackage, missingModule } from './links/modules.ts';
import { newStep } from './links/new-step.ts';
import { records } from './links/records.ts';
import { flippedSwitch, outageSetting } from './links/settings.ts';
import { stackFrames } from './links/stacks.ts';
import { testCode } from './links/test-code.ts';
import { addedText, lostTranslation, namedInError, removedText, swappedValue } from './links/text.ts';
import type { Level } from './nearness.ts';

/** Of two links that are equally strong, the earlier one is told. */
const MATCHERS: readonly Matcher[] = [
  ...[stackFrames, missingModule, brokenImport, bumpedPackage, outageSetting, flippedSwitch, testCode, records],
  ...[lostTranslation, removedText, movedAddress, changedRole, newStep, coveringElement, secondMatch, elementState],
  ...[addedText, swappedValue, namedInError],
];

// Each step down halves a score. These are an order, not measurements, so none is tuned.
const BY_LEVEL: Readonly<Record<Level, number>> = {
  failing: 1,
  path: 1 / 2,
  shared: 1 / 4,
  unknown: 1 / 8,
  apart: 1 / 64,
};
const BY_EFFECT = { alters: 1, adds: 1 / 2, shows: 1 / 4, inert: 0 };
/** From here up, a hunk could explain the failure as well as anything else: logic that is added on the test's path. */
const PLAUSIBLE = BY_LEVEL.path * BY_EFFECT.adds;

/** Styles, texts and data act through their own links, and test code only in the tests that use it. */
function effectOf({ kind, logic, role, units }: Edit): number {
  if (kind === 'inert' || (role === 'test' && units.length > 0)) return 0;
  return BY_EFFECT[logic && /^(code|template|config)$/.test(role) ? kind : 'shows'];
}

const holdersIn = memoizeWeakly((edits: readonly Edit[]) => {
  const counts = new Map<string, number>();
  for (const { words } of edits) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
});

/** The words that a hunk shares with the failure, each worth less the more hunks have it. The sum stays under 1. */
function sharedWords({ words }: Edit, inquiry: Inquiry) {
  const holders = holdersIn(inquiry.edits);
  const shared = [...new Set([...inquiry.words, ...inquiry.subject])]
    .filter((word) => words.has(word))
    .map((word) => ({ word, rarity: 1 / Math.sqrt(holders.get(word) ?? 1) }))
    .sort((a, b) => b.rarity - a.rarity);
  const sum = shared.reduce((total, { rarity }) => total + rarity, 0);
  return { rarest: shared[0]?.word, affinity: sum / (sum + 2) };
}

function reachLink(edit: Edit, inquiry: Inquiry, word: string | undefined): Link {
  const { via, ambient = !via, weight } = inquiry.nearnessOf(edit);
  const name = edit.units.find((unit) => unit.name && unit.name !== 'default')?.name;
  const [bumped] = edit.packages;
  const spelt = word && new RegExp(`${word}\\p{L}*`, 'u').exec(`${edit.after} ${edit.before} ${edit.hunk.file}`)?.[0];
  const unreached = spelt ? say.suspects.sharesWords(quote(spelt)) : say.suspects.onlyChanges;
  const reached = via ? say.suspects.reaches(name && quote(name), via) : unreached;
  return {
    kind: 'reach',
    direct: false,
    strength: weight,
    ambient,
    reason: bumped ? say.suspects.bumpsPackage(quote(bumped)) : reached,
  };
}

function candidateOf(edit: Edit, found: readonly Link[], inquiry: Inquiry): Candidate | undefined {
  const { level, weight } = inquiry.nearnessOf(edit);
  const { rarest, affinity } = sharedWords(edit, inquiry);
  const [best] = found;
  const chance = BY_LEVEL[level] * effectOf(edit);
  const named = (best?.strength ?? 0) * (best?.direct ? 2 : level === 'apart' ? BY_LEVEL.apart : 1);
  if (chance + named === 0 && !best) return undefined;
  const reach = reachLink(edit, inquiry, rarest);
  const [unit] = edit.units;
  return {
    hunk: edit.hunk,
    role: edit.role,
    anchor: `${edit.hunk.file}#${unit?.route ? `${unit.route.method} ${unit.route.path}` : (unit?.name ?? '')}`,
    score: (chance * (1 + weight) * (1 + 2 * affinity)) / 2 + named * (1 + affinity),
    // What stops a build has an effect, whatever its tokens say.
    edit: best?.direct && edit.kind === 'inert' ? 'alters' : edit.kind,
    reached: chance >= PLAUSIBLE || named >= PLAUSIBLE,
    links: best ? [best, ...found.slice(1), reach] : [reach],
  };
}

/** The hunks that add a function which an edit starts to call. */
function newCalleesOf(edit: Edit, additions: readonly Edit[], graph: CodeGraph): Edit[] {
  const { file } = edit.hunk;
  const called = edit.units
    .flatMap((unit) => graph.edgesFrom(unit))
    .filter(({ to, line, kind }) => kind === 'uses' && to.kind === 'function' && holdsLine(edit, { file, line }));
  return additions.filter(
    (other) => other !== edit && called.some(({ to }) => holdsLine(other, { file: to.file, line: to.start })),
  );
}

const calleesIn = memoizeWeakly((edits: readonly Edit[]) => edits.filter(({ hunk }) => hunk.removed.length === 0));

/** A new function and the hunk that starts to call it are two halves of one edit, so they stand together. */
function pairUp(candidates: Map<Edit, Candidate>, { edits, graph }: Inquiry): void {
  for (const [edit, caller] of [...candidates].filter(([, { reached }]) => reached)) {
    for (const other of newCalleesOf(edit, calleesIn(edits), graph)) {
      const callee = candidates.get(other);
      if (!callee || isDirect(caller) || isDirect(callee) || !other.logic) continue;
      const score = Math.max(caller.score, callee.score);
      candidates.set(edit, { ...caller, score, anchor: callee.anchor, pair: callee.hunk.id });
      candidates.set(other, { ...callee, score, reached: true, pair: callee.hunk.id });
    }
  }
}

export const byRank = (a: Candidate, b: Candidate): number =>
  Number(isDirect(b)) - Number(isDirect(a)) || b.score - a.score;

/** Every hunk that can have an effect, best first. */
export function rank(inquiry: Inquiry): Candidate[] {
  const matchers = MATCHERS.flatMap((matcher) => matcher(inquiry) ?? []);
  const candidates = new Map<Edit, Candidate>();
  for (const edit of inquiry.edits) {
    const links = matchers.flatMap((match) => match(edit) ?? []).map((clue) => ({ strength: 1, ...clue }));
    const candidate = candidateOf(edit, links.sort(byStrength), inquiry);
    if (candidate) candidates.set(edit, candidate);
  }
  pairUp(candidates, inquiry);
  return [...candidates.values()].sort(
    (a, b) => byRank(a, b) || b.hunk.added.length - a.hunk.added.length || compareText(a.hunk.id, b.hunk.id),
  );
}
