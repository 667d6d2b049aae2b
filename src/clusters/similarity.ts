import { compareText } from '../text/text.ts';

/** Token to weight. A token has the same weight in every set. */
export type Tokens = ReadonlyMap<string, number>;
export type Pair = Readonly<{ a: number; b: number; score: number }>;
/** A set that has a token. `rest` weighs that token and the commoner ones. */
type Holder = Readonly<{ index: number; total: number; rest: number }>;

const ROUNDING = 1e-9;

/** Weighted Jaccard similarity: the weight that two sets share over the weight of their union. */
export function jaccard(a: Tokens, b: Tokens): number {
  let [shared, union] = [0, 0];
  for (const [token, weight] of a) {
    union += weight;
    if (b.has(token)) shared += weight;
  }
  for (const [token, weight] of b) if (!a.has(token)) union += weight;
  return union === 0 ? 0 : shared / union;
}

/**
 * Every pair at or above the threshold, without comparing all pairs. Each set is indexed by its rarest tokens until
 * the rest weigh less than the threshold allows, so two sets that share none of those cannot be alike enough.
 */
export function similarPairs(sets: readonly Tokens[], threshold: number): Pair[] {
  const counts = new Map<string, number>();
  for (const set of sets) for (const token of set.keys()) counts.set(token, (counts.get(token) ?? 0) + 1);
  const holders = new Map<string, Holder[]>();
  const pairs: Pair[] = [];
  for (const [b, set] of sets.entries()) {
    const rarestFirst = [...set].sort(([x], [y]) => (counts.get(x) ?? 0) - (counts.get(y) ?? 0) || compareText(x, y));
    const total = rarestFirst.reduce((sum, [, weight]) => sum + weight, 0);
    const near = new Set<number>();
    let rest = total;
    for (const [token, weight] of rarestFirst) {
      if (rest / total < threshold) break;
      const earlier = holders.get(token) ?? [];
      for (const other of earlier) {
        // If this is the rarest token that the two share, they share at most what is left of either.
        const most = Math.min(rest, other.rest);
        if (most / (total + other.total - most) >= threshold - ROUNDING) near.add(other.index);
      }
      earlier.push({ index: b, total, rest });
      holders.set(token, earlier);
      rest -= weight;
    }
    for (const a of near) {
      const score = jaccard(sets[a] as Tokens, set);
      if (score >= threshold) pairs.push({ a, b, score });
    }
  }
  return pairs.sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b);
}
