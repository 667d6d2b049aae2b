import type { Hunk } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import { containsWords } from '../text/words.ts';
import { isKind, missing, nameIn, type Token, tokensIn } from './code-tokens.ts';
import { isInert, isMarkup, surplus } from './tokens.ts';

/** How likely an edit of each kind is to change what existing tests see, from 0 to 1. */
export const RISK = {
  none: 0,
  rearranges: 0.1,
  addsField: 0.2,
  tidiesInput: 0.3,
  addsStatement: 0.4,
  addsLogic: 0.55,
  extendsExpression: 0.7,
  loses: 0.8,
  deletes: 0.9,
  flips: 1,
} as const;

/** In tokens. A slip is small, and a large rewrite has usually been tried out. */
const SMALL_EDIT = 3;
const NARROWS =
  /^(filter|slice|splice|sort|toSorted|reverse|limit|use|useMemo|useCallback|memo|cache|lru_cache|debounce|setTimeout|sleep|preventDefault|stopPropagation|min|max|floor|ceil|round)$/;
const TIDIES =
  /^(trim|strip|toLowerCase|toUpperCase|lower|upper|casefold|String|Number|str|int|encodeURIComponent|normalize|null|undefined|None|\?\?|or|)$/;
const INTERCHANGEABLE =
  /^(some|find|forEach|map|includes|indexOf|length|sort|toSorted|then|concat|push|append|format|join|Error|Object|assign)$/;
const BEHAVIOUR_ATTRIBUTE =
  /\b(disabled|hidden|readonly|required|pattern|maxlength|sandbox)\b|type="(button|reset)"|\b(action|method)=|\bon[A-Z]\w+=|\s@\w+/gi;
const QUERY_WORDS = /\b(WHERE|AND|NOT|LIMIT|OFFSET|DESC|JOIN|HAVING)\b/g;
const CONDITION = /^flow:(if|&&|\?)$/;
/** Code that is almost never what its author meant. */
const SLIPS = [
  /forEach\(async /,
  /[=!]==? (\[\]|\{\}|NaN)/,
  /indexOf\([^()]*\) > 0/,
  /async \(\w+, next\).{0,9}(\n.*){0,8}\n\s*next\(\);/,
];
const CACHES = /cache-control.{0,40}max-age=[1-9]/i;
const LOGS = /^\s*((console|logger|log|logging|\w+\.logger)\.\w+|print)\(.*\);?\s*$/;
const GUARD_END = /^\s*(if\b.*)?(throw|raise|abort\(|return .*\b[45]\d\d\b)/;

/** A hunk beside the code that moved into it or out of it. */
export type Setting = Readonly<{
  hunk: Hunk;
  unit?: Unit;
  partners: readonly Hunk[];
  graph: CodeGraph;
  losesName: boolean;
}>;

const effective = (lines: readonly string[]) => lines.filter((line) => !isInert(line));

function swapsArguments(removed: readonly string[], added: readonly string[]): boolean {
  const pairs = (lines: readonly string[]) =>
    [
      ...lines
        .join(' ')
        .replace(/\{[^{}]*\}/g, '')
        .matchAll(/(?<![\w.])([a-z_][\w.]*)(?=(,| [-/<>]=?) +([a-z_][\w.]*)(?![\w(]))/gi),
    ].map(([, a, joint, b]) => [a, joint, b]);
  const before = new Set(pairs(removed).map((pair) => pair.join(' ')));
  return pairs(added).some((pair) => !before.has(pair.join(' ')) && before.has(pair.toReversed().join(' ')));
}

/** `a > b` became `a < b`. The tokens cannot tell, since they let `a > b` equal `b < a`. */
function reversesComparison(removed: readonly string[], added: readonly string[]): boolean {
  const comparisons = (lines: readonly string[]) => [
    ...lines.join('\n').matchAll(/([\w.)\]]{1,60}) ([<>])=? ([\w.(]{1,60})/g),
  ];
  const before = new Set(comparisons(removed).map(([, left, sign, right]) => `${left} ${sign} ${right}`));
  return comparisons(added).some(
    ([, left, sign, right]) =>
      !before.has(`${left} ${sign} ${right}`) && before.has(`${left} ${sign === '<' ? '>' : '<'} ${right}`),
  );
}

/** One line has the same parts in another order, as when a sort, two branches or a list is turned around. */
function onlyReorders(removed: readonly string[], added: readonly string[]): boolean {
  // The order of an object's keys, of attributes and of a comparison's sides means nothing.
  const partsOf = (line = '') => tokensIn([line.replace(/\{[^{}]*[,:][^{}]*\}|\S+ [<>]=? \S+/g, '')]);
  const [before, after] = [partsOf(removed[0]), partsOf(added[0])];
  const isOneLine = removed.length === 1 && added.length === 1 && !isMarkup(added[0] ?? '');
  // A template's tokens come in another order than those of the concatenation that it replaces.
  const unjoined = (line = '') => line.replace(/[`'"+${}\s]/g, '');
  if (!isOneLine || unjoined(removed[0]) === unjoined(added[0])) return false;
  return before.join() !== after.join() && before.toSorted().join() === after.toSorted().join();
}

function lossRisk(lost: readonly Token[], gained: readonly Token[], after: readonly Token[]): number | undefined {
  // A string that was only extended, or split in two, still has all of its words.
  const partsOf = (tokens: readonly Token[]) =>
    tokens.filter((token) => isKind(token, 'text')).flatMap((token) => nameIn(token).match(/\w+|[^\w\s]/g) ?? []);
  const buildsQuery = after.some((token) => /^(call:URL(SearchParams)?|call:urlencode)$/.test(token));
  const stillIn = (token: Token) =>
    isKind(token, 'text') &&
    partsOf([token]).length > 2 &&
    surplus(partsOf([token]), partsOf(after)).every(
      (part) => buildsQuery && (/\W/.test(part) || after.some((other) => nameIn(other) === part) || /[?&]/.test(token)),
    );
  const decisive = lost.filter(
    (token) => !isKind(token, 'name', 'flow') && !stillIn(token) && !INTERCHANGEABLE.test(nameIn(token)),
  );
  const isSmall = [...lost, ...gained].filter((token) => !isKind(token, 'name')).length <= SMALL_EDIT;
  if (decisive.length > 0) return isSmall ? RISK.flips : RISK.loses;
  const joins = (tokens: readonly Token[]) =>
    tokens.some((token) => /^flow:(&&|\|\||\?\?|and|or|of)$|^test:in$/.test(token));
  if (isSmall && joins(lost) && (joins(gained) || gained.length === 0)) return joins(gained) ? RISK.flips : RISK.loses;
  return undefined;
}

function onlyWaitsLonger(removed: readonly string[], lost: readonly Token[], gained: readonly Token[]): boolean {
  const [was, is] = [lost, gained].map((tokens) =>
    tokens.length === 1 ? Number(nameIn(tokens[0] ?? '')) : Number.NaN,
  ) as [number, number];
  return was >= 100 && is > was && /timeout|ttl|maxage|expir/i.test(removed.join());
}

/** New keys with their values, and new keyword arguments, leave the rest of an expression as it was. */
function withoutNewFields(lines: readonly string[], before: string): string[] {
  return lines.map((line) =>
    line.replace(
      /(?<=^\s*|[{,(] ?)["']?([\w-]+)["']?(?:: |=(?=[^ =]))(?:[^,(){}]|\([^()]*\))+/g,
      (field, key: string) => (containsWords(before, key) ? field : ''),
    ),
  );
}

function gainRisk(gained: readonly Token[], isInsertion: boolean): number {
  const telling = gained.filter((token) => !isKind(token, 'name', 'key'));
  if (telling.length === 0) return RISK.addsField;
  if (telling.some((token) => isKind(token, 'call') && NARROWS.test(nameIn(token)))) return RISK.extendsExpression;
  if (telling.every((token) => TIDIES.test(nameIn(token)) || isKind(token, 'text'))) return RISK.tidiesInput;
  // A fallback only matters where there was no answer before.
  if (
    !isInsertion &&
    telling.some((token) => /^flow:(\|\||\?\?|or)$/.test(token)) &&
    !telling.some((token) => /^test:([=<!]|in|is)/.test(token))
  )
    return RISK.addsStatement;

  if (!isInsertion && telling.some((token) => isKind(token, 'test')))
    return telling.length <= SMALL_EDIT ? RISK.loses : RISK.extendsExpression;
  const isNewLogic = isInsertion && telling.filter((token) => isKind(token, 'call')).length > 1;
  return isNewLogic || telling.some((token) => /^flow:(if|unless|&&|\?|and|continue|break)$/.test(token))
    ? RISK.addsLogic
    : RISK.addsStatement;
}

function markupRisk(
  { losesName }: Setting,
  removed: readonly string[],
  added: readonly string[],
  gained: readonly Token[],
): number {
  if (added.length === 0) return RISK.extendsExpression;
  // A new condition around what was there, or one that opens and leaves existing lines inside it.
  const old = removed.flatMap((line) => line.match(/<\w+|\w{4,}/g) ?? []);
  const isClosed = (line: string) => /<\/|\/>/.test(line);
  const conditions = added.filter((line) =>
    tokensIn([line]).some((token) => gained.includes(token) && CONDITION.test(token)),
  );
  const wraps = conditions.some((line) =>
    isClosed(line)
      ? old.length > 0 && old.every((word) => line.includes(word))
      : removed.length > 0 || added.length === 1,
  );
  if (wraps || (removed.length === added.length && gained.includes('test:!'))) return RISK.loses;
  if (removed.length > 0 && gained.some((token) => isKind(token, 'call') && NARROWS.test(nameIn(token))))
    return RISK.extendsExpression;
  // `item` became `item.id`, or `total` became `total - 1`, in an expression that was there.
  const extended =
    removed.length === added.length &&
    gained.length <= SMALL_EDIT &&
    added.join().split(/[{"]/).length === removed.join().split(/[{"]/).length;
  if (extended && gained.some((token) => isKind(token, 'field', 'test'))) return RISK.loses;
  const attributes = (lines: readonly string[]) => lines.join('\n').match(BEHAVIOUR_ATTRIBUTE) ?? [];
  if (losesName || surplus(attributes(removed), attributes(added)).length > 0) return RISK.addsLogic;
  if (removed.length > 0 && surplus(attributes(added), attributes(removed)).length > 0) return RISK.addsStatement;
  if (gained.some((token) => isKind(token, 'test')) && conditions.length === 0) return RISK.addsStatement;
  return gained.some((token) => !isKind(token, 'number', 'text')) ? RISK.addsField : RISK.rearranges;
}

/** A variable gave way to another, or to nothing, and yet is still around: that is no rename. */
function dropsVariable({ hunk, unit, graph }: Setting, lost: readonly Token[]): boolean {
  const body = graph
    .linesOf(hunk.file)
    .slice((unit?.start ?? 1) - 1, unit?.end)
    .join('\n');
  const isParameter = (name: string) =>
    hunk.removed.some(
      (line) => line.includes(`lambda ${name}`) || line.includes(`(${name}) =>`) || line.includes(`for ${name} in`),
    );
  return lost.some(
    (token) =>
      isKind(token, 'name') &&
      !isParameter(nameIn(token)) &&
      new RegExp(`(?<![.\\w])${nameIn(token).replaceAll('$', '\\$')}\\b`).test(body),
  );
}

export function editRisk(setting: Setting): number {
  const { hunk, partners, graph } = setting;
  const [removed, added] = [effective(hunk.removed), effective(hunk.added)];
  const onlyLogs = [...removed, ...added].every((line) => LOGS.test(line));
  if (onlyLogs) return added.length > 0 ? RISK.rearranges : RISK.none;
  const [had, has] = [
    [...removed, ...partners.flatMap((other) => effective(other.removed))],
    [...added, ...partners.flatMap((other) => effective(other.added))],
  ];
  const [before, after] = [tokensIn(had), tokensIn(has)];
  const ownOf = (tokens: readonly Token[], lines: readonly string[]) => {
    const own = new Set(tokensIn(lines));
    return tokens.filter((token) => own.has(token));
  };
  // A function that no longer exists anywhere under its old name was renamed.
  const lost = ownOf(missing(before, after), removed).filter(
    (token) =>
      !(
        isKind(token, 'call') &&
        /[a-z][A-Z]|_/.test(token) &&
        added.length > 0 &&
        graph.occurrencesOf(nameIn(token)).length === 0
      ),
  );
  const defined = new Set(
    partners.flatMap((other) =>
      [...other.added.join('\n').matchAll(/\b(?:function|def|const|let) (\w+)/g)].map(([, name]) => `call:${name}`),
    ),
  );
  const gainsIn = (lines: readonly string[]) =>
    ownOf(missing(after, before), lines).filter(
      (token) =>
        !defined.has(token) &&
        token !== 'test:await' &&
        !(isKind(token, 'call') && nameIn(token) === setting.unit?.name),
    );
  const gained = gainsIn(added);
  const inMarkup = [...removed, ...added].every((line) => isMarkup(line) || !/\w/.test(line));

  if (
    swapsArguments(removed, added) ||
    reversesComparison(had, added) ||
    SLIPS.some((slip) => slip.test(added.join('\n')) && !slip.test(had.join('\n')))
  )
    return RISK.flips;
  if (CACHES.test(added.join()) && !CACHES.test(had.join())) return RISK.extendsExpression;
  if (onlyWaitsLonger(removed, lost, gained)) return RISK.addsField;
  // The first route that matches wins, so moving one is no mere rearrangement.
  if (
    setting.unit?.kind === 'route' &&
    setting.unit.start >= hunk.start &&
    removed.length === 0 &&
    had.includes(added[0] ?? '')
  )
    return RISK.extendsExpression;
  if (added.length === 0 && !inMarkup) return lost.length > 0 ? RISK.deletes : RISK.rearranges;
  const narrowsQuery =
    removed.length > 0 &&
    surplus(added.join(' ').match(QUERY_WORDS) ?? [], had.join(' ').match(QUERY_WORDS) ?? []).length > 0;
  const loss =
    lossRisk(lost, gained, missing(after, before)) ??
    (narrowsQuery || dropsVariable(setting, lost) ? RISK.loses : undefined);
  if (loss) return loss;
  if (onlyReorders(removed, added)) return RISK.loses;
  if (inMarkup) return markupRisk(setting, removed, added, gained);

  const calls = (lines: readonly string[]) => lines.join(' ').match(/\w\(/g)?.length ?? 0;
  // `total()` that became `total` passes the function itself.
  if (gained.every((token) => isKind(token, 'name')) && calls(has) < calls(had)) return RISK.loses;
  if (gained.every((token) => isKind(token, 'name') || token === 'flow:return' || INTERCHANGEABLE.test(nameIn(token))))
    return removed.length > 0 || partners.length > 0 ? RISK.rearranges : RISK.tidiesInput;
  const assigned = removed.length === 0 ? added.map((line) => /^\s*[\w.]+\.(\w+) = /.exec(line)?.[1]) : [undefined];
  if (assigned.every((field) => field && graph.occurrencesOf(field).length <= 1)) return RISK.rearranges;
  return gainRisk(gainsIn(withoutNewFields(added, had.join('\n'))), removed.length === 0);
}

/** All that the hunk does is refuse something, with a message or a status of its own. */
export const isGuard = ({ added, removed }: Hunk): boolean =>
  removed.length === 0 &&
  added.some((line) => GUARD_END.test(line)) &&
  effective(added).every((line) => GUARD_END.test(line) || /^\s*(if\b|\})/.test(line));
