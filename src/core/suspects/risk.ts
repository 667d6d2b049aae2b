import type { Hunk } from '../model/change.ts';
import type { CodeGraph, Unit } from '../model/code.ts';
import { containsWords } from '../model/words.ts';
import { readsIn } from './broken-names.ts';
import { isInert, isMarkup, surplus, tokensOf } from './tokens.ts';

/** How likely an edit of each kind is to change what existing tests see, from 0 to 1. */
const RISK = {
  none: 0,
  cosmetic: 0.1,
  addsField: 0.2,
  addsMarkup: 0.25,
  addsStatement: 0.4,
  changesMarkup: 0.45,
  addsLogic: 0.55,
  rewrites: 0.7,
  deletes: 0.9,
  flips: 1,
} as const;

const CONDITION = /^(if|unless|elif|&&|\?|and)$/;
const OPERATOR =
  /^([=!]==?|[<>]=?|&&|\|\||\?\?|[-+*/%]=?|!|not|and|or|in|of|true|false|True|False|await|\.?(min|max|some|every|floor|ceil|round))$/;
const NUMBER = /^\d/;
const NAME = /^[A-Za-z_$]/;
const BEHAVIOUR_ATTRIBUTE =
  /\b(disabled|hidden|readonly|required|pattern|min|max|maxlength|sandbox)\b|type="(button|reset)"/gi;

type Sides = Readonly<{
  removed: readonly string[];
  added: readonly string[];
  before: string[];
  after: string[];
  lost: string[];
  gained: string[];
}>;

function markupRisk({ removed, added, lost, gained }: Sides, losesName: boolean): number {
  const attributes = (lines: readonly string[]) => lines.join('\n').match(BEHAVIOUR_ATTRIBUTE) ?? [];
  if (added.length === 0) return RISK.rewrites;
  if (lost.length > 0) return lost.some((token) => !NAME.test(token)) ? RISK.rewrites : RISK.addsLogic;
  // A new condition around what was there, or one that opens and leaves existing lines inside it.
  const opensOnly = added.length === 1 && !added[0]?.includes('</');
  if (gained.some((token) => CONDITION.test(token)) && (removed.length > 0 || opensOnly)) return RISK.rewrites;
  if (losesName || surplus(attributes(added), attributes(removed)).length > 0) return RISK.changesMarkup;
  return gained.length > 0 ? RISK.addsMarkup : RISK.cosmetic;
}

function insertionRisk({ added, after }: Sides, graph: CodeGraph): number {
  const fields = added.map((line) => /^\s*(?:[\w.]+\.|["'])?(\w+)["']?\s*(?::|=(?!=))/.exec(line)?.[1]);
  if (fields.every((field) => field && graph.occurrencesOf(field).length <= 1)) return RISK.cosmetic;
  if (after.some((token) => /^(if|return|throw|raise|continue|break|\.(filter|slice|sort|use))$/.test(token)))
    return RISK.addsLogic;
  return fields.every(Boolean) && added.every((line) => /,\s*$/.test(line)) ? RISK.addsField : RISK.addsStatement;
}

/** Each old name became one new name, and the old one is gone from the function. */
function onlyRenames({ before, after, lost }: Sides, body: string): boolean {
  const renames = new Map<string, string>();
  const keepsShape = before.every((token, index) => {
    const now = after[index] ?? '';
    if (!renames.has(token)) renames.set(token, now);
    return token === now || (NAME.test(token) && NAME.test(now) && !OPERATOR.test(token) && renames.get(token) === now);
  });
  return (
    before.length === after.length && keepsShape && lost.length > 0 && lost.every((name) => !containsWords(body, name))
  );
}

function rewriteRisk(sides: Sides, body: string): number {
  const { before, after, removed } = sides;
  if (before.join(' ') === after.join(' ')) return RISK.none;
  const isKey = (name: string) => removed.some((line) => line.includes(`${name}:`));
  if (!sides.lost.some(isKey) && onlyRenames(sides, body)) return RISK.cosmetic;
  // Pulling a value into a variable, or destructuring it, loses a mention of a name but not the name.
  const bare = (token: string) => token.replace(/^\??\./, '');
  const [namesBefore, namesAfter] = [new Set(before.map(bare)), new Set(after.map(bare))];
  const lost = sides.lost.filter((token) => !namesAfter.has(bare(token)) && token !== 'return');
  const gained = sides.gained.filter((token) => !namesBefore.has(bare(token)));
  const stillRead = new Set([...sides.added, ...body.split('\n')].flatMap(readsIn));
  const readsOtherField = removed.flatMap(readsIn).some((field) => field && !stillRead.has(field));
  const decisive = (token: string) => OPERATOR.test(token) || NUMBER.test(token);
  const isSmall = sides.lost.length + sides.gained.length <= 4;
  if (isSmall && [...sides.lost, ...gained].some(decisive)) return RISK.flips;
  if (lost.length > 0 || readsOtherField) return isSmall ? RISK.deletes : RISK.rewrites;
  if (sides.lost.length + sides.gained.length === 0) return RISK.rewrites;
  if (sides.gained.some(decisive)) return RISK.addsLogic;
  const calls = (lines: readonly string[]) => lines.join('').split('(').length;
  return calls(sides.added) === calls(removed) && sides.lost.length === 0 ? RISK.addsField : RISK.addsStatement;
}

export function riskOf(hunk: Hunk, unit: Unit | undefined, graph: CodeGraph, losesName: boolean): number {
  const [removed, added] = [hunk.removed, hunk.added].map((lines) => lines.filter((line) => !isInert(line))) as [
    string[],
    string[],
  ];
  if (removed.length + added.length === 0) return RISK.none;
  const [before, after] = [removed.flatMap(tokensOf), added.flatMap(tokensOf)];
  const sides = { removed, added, before, after, lost: surplus(before, after), gained: surplus(after, before) };
  const isPunctuation = (line: string) => !/\w/.test(line);
  if ([...removed, ...added].every((line) => isMarkup(line) || isPunctuation(line)))
    return markupRisk(sides, losesName);
  if (added.length === 0) return RISK.deletes;
  const isNewFunction =
    unit?.kind === 'function' && unit.start >= hunk.start && unit.end < hunk.start + hunk.added.length;
  if (removed.length === 0) return isNewFunction ? RISK.addsLogic : insertionRisk(sides, graph);
  return rewriteRisk(
    sides,
    graph
      .linesOf(hunk.file)
      .slice((unit?.start ?? 1) - 1, unit?.end)
      .join('\n'),
  );
}
