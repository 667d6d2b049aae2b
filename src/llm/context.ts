// What a model is shown, and how it is cut to a budget.

/** In the order of a prompt. The first two are the same for all causes. */
export const PART_NAMES = [
  'change',
  'diff',
  'rules',
  'error',
  'source',
  'test',
  'stack',
  'requests',
  'server',
  'console',
  'page',
  'environment',
  'history',
  'patterns',
  'hunks',
  'suspect',
] as const;
export type PartName = (typeof PART_NAMES)[number];

/** Lines of a file at head that the model has before it. */
export type Span = Readonly<{ file: string; from: number; to: number }>;

/** Sent whole or not at all. Pieces are shown by `position`, or else in the order of their worth. */
export type Piece = Readonly<{ text: string; position?: number; span?: Span }>;

/** `pieces` are redacted, the most useful first. */
export type Part = Readonly<{ name: PartName; heading?: string; pieces: readonly Piece[] }>;

const WEIGHTS: Partial<Record<PartName, number>> = {
  source: 6,
  hunks: 6,
  error: 3,
  server: 3,
  rules: 3,
  test: 3,
  suspect: 3,
};
/** For the tags around a part. */
export const FRAME = 60;

export const textOf = ({ heading, pieces }: Part): string =>
  [
    ...(heading ? [heading] : []),
    ...pieces.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0)).map(({ text }) => text),
  ].join('\n');

/** The parts take turns by weight, so that no long log crowds out the code. One that gets nothing is left out. */
export function withinBudget(parts: readonly Part[], characters: number): Part[] {
  const shares = parts.map((part) => ({ part, taken: 0, spent: 0 }));
  const load = ({ part, spent }: (typeof shares)[number]) => spent / (WEIGHTS[part.name] ?? 1);
  let left = characters;
  for (const open = new Set(shares); open.size > 0; ) {
    const share = [...open].reduce((least, other) => (load(other) < load(least) ? other : least));
    const { heading = '', pieces } = share.part;
    const cost = (pieces[share.taken]?.text.length ?? Infinity) + 1 + (share.taken ? 0 : FRAME + heading.length);
    if (cost > left) open.delete(share);
    else {
      left -= cost;
      share.spent += cost;
      share.taken++;
    }
  }
  return shares.flatMap(({ part, taken }) => (taken > 0 ? { ...part, pieces: part.pieces.slice(0, taken) } : []));
}
