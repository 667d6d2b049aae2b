// Where a failing test's traffic first parts from what it was on the base.
import type { Hunk } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import { type Message, say } from '../messages/message.ts';
import { isSecretField, MASK, redact } from '../redaction/redact.ts';
import { groupBy } from '../text/collections.ts';
import { maskIdsAndTimes } from '../text/mask.ts';
import { quote } from '../text/text.ts';
import { containsWords } from '../text/words.ts';
import type { Exchange } from './exchanges.ts';

const CALLS_FOLLOWED = 4;
/** Ids, times and cache busters, whose values are new in every run. */
const VOLATILE_FIELD =
  /(^|[._])(id|uuid|t|ts|v|time|timestamp|at|nonce|rsc|_)$|[a-z](Id|At)$|((^|[._])ids|[a-z]Ids)\[\d+\]$/;

export type Difference = Readonly<{ method: string; route: string; side: 'request' | 'response' }> &
  Readonly<
    | { kind: 'sent' }
    | { kind: 'status'; head: number; base: number }
    | { kind: 'field'; field: string; head?: string; base?: string }
  >;

/** Requests that race come in any order, so each is matched by its route and by how often that was asked before. */
function byOccurrence(exchanges: readonly Exchange[]): Map<string, Exchange> {
  const routes = groupBy(exchanges, ({ method, route }) => `${method} ${route}`);
  const keyOf = (one: Exchange, name = `${one.method} ${one.route}`) => `${name} ${routes.get(name)?.indexOf(one)}`;
  return new Map(exchanges.map((one) => [keyOf(one), one]));
}

const steady = (field: string, value: string | undefined) =>
  value !== undefined && (VOLATILE_FIELD.test(field) || isSecretField(field))
    ? MASK
    : value && maskIdsAndTimes(value).replace(/\d{10,}/g, '#');

function fieldDifference(
  side: Difference['side'],
  head: Exchange,
  base: Exchange,
  again?: Exchange,
): Difference | undefined {
  for (const field of new Set([...base[side].keys(), ...head[side].keys()])) {
    const [now, before, repeated] = [head, base, again ?? head].map((one) => steady(field, one[side].get(field)));
    if (now !== before && now === repeated)
      return { kind: 'field', method: head.method, route: head.route, side, field, head: now, base: before };
  }
  return undefined;
}

/** `again` is a second run on head. What differs between those two is chance. */
export function firstDifference(
  head: readonly Exchange[],
  base: readonly Exchange[],
  again: readonly Exchange[] = head,
): Difference | undefined {
  const [before, repeated] = [byOccurrence(base), byOccurrence(again)];
  for (const [key, now] of byOccurrence(head)) {
    const [old, second] = [before.get(key), repeated.get(key)];
    const { method, route, status } = now;
    // A test that waits until it times out gives a page time to poll, so only a first request counts as an extra one.
    if (!old && second && key.endsWith(' 0')) return { kind: 'sent', method, route, side: 'request' };
    if (!old || !second) continue;
    const sent = fieldDifference('request', now, old, second);
    if (sent) return sent;
    if (status === 304 || old.status === 304 || status !== second.status) continue;
    if (status !== old.status)
      return { kind: 'status', method, route, side: 'response', head: status, base: old.status };
    const answered = fieldDifference('response', now, old, second);
    if (answered) return answered;
  }
  return undefined;
}

export function describeDifference(difference: Difference, secrets: readonly string[]): Message {
  const shown = (text: string) => quote(redact(text, secrets));
  const request = shown(`${difference.method} ${difference.route}`);
  if (difference.kind === 'sent') return say.experiments.onlyHeadSends(request);
  if (difference.kind === 'status') return say.experiments.statusDiffers(request, difference.head, difference.base);
  const { side, field, head, base } = difference;
  if (head === MASK || base === MASK) return say.experiments.fieldOnOneSide(side, request, shown(field), head === MASK);
  return say.experiments.fieldDiffers(side, request, shown(field), head && shown(head), base && shown(base));
}

/** 1 for a hunk on the side, server or client, where the difference arose, and 2 more if it edits the field's name. */
export function fitTo(difference: Difference | undefined, graph: CodeGraph): (hunk: Hunk) => number {
  if (!difference) return () => 0;
  const server = new Set<Unit>(graph.serving(difference.method, difference.route));
  for (let depth = 0; depth < CALLS_FOLLOWED; depth++)
    for (const unit of [...server])
      for (const { to, kind } of graph.edgesFrom(unit)) if (kind === 'uses') server.add(to);
  const path = difference.kind === 'field' ? difference.field.replace(/\.?length$/, '') : difference.route;
  const name = difference.kind === 'status' ? '' : (path.match(/(?<!:)\b[a-z][\w-]{2,}/gi)?.at(-1) ?? '');
  return ({ file, start, added, removed }) => {
    if (graph.roleOf(file) === 'inert') return 0;
    const isServer = [...server].some(
      (unit) => unit.file === file && unit.start <= start + added.length && start <= unit.end,
    );
    const isOnSide = server.size > 0 && isServer === (difference.side === 'response');
    const editsName = containsWords(added.join('\n'), name) !== containsWords(removed.join('\n'), name);
    return Number(isOnSide) + 2 * Number(editsName);
  };
}
