/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Computes a value once per key. */
export const memoize = <K, V>(compute: (key: K) => V): ((key: K) => V) => keptIn(new Map<K, V>(), compute);

/** Computes a value when it is first needed. */
export function once<V>(compute: () => V): () => V {
  const kept = memoize(compute);
  return () => kept(undefined);
}

/** `memoize` for a function that outlives a triage: the value goes when its key does. */
export const memoizeWeakly = <K extends object, V>(compute: (key: K) => V): ((key: K) => V) =>
  keptIn(new WeakMap<K, V>(), compute);

type Store<K, V> = { get(key: K): V | undefined; has(key: K): boolean; set(key: K, value: V): unknown };

const keptIn =
  <K, V>(known: Store<K, V>, compute: (key: K) => V) =>
  (key: K): V => {
    const kept = known.get(key);
    if (kept !== undefined || known.has(key)) return kept as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };

/** What `items` has more often than `others`. */
export function surplus(items: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const other of others) spare.set(other, (spare.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const left = spare.get(item) ?? 0;
    spare.set(item, left - 1);
    return left <= 0;
  });
}
