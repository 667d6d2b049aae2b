// The change as a model sees it. It is the same for every cause of a run, so that a server can cache it.
import { commitFinder } from '../change/commit-finder.ts';
import { hunksOf } from '../change/hunks.ts';
import type { Cause } from '../domain/case.ts';
import { type Commit, type Hunk, linesOf, subjectOf } from '../domain/change.ts';
import { roleOf } from '../domain/roles.ts';
import { redact } from '../redaction/redact.ts';
import { isInert } from '../suspects/tokens.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { clip, plural } from '../text/text.ts';
import { FRAME, type Part, type Piece } from './context.ts';
import { mayShowAround, redactedLines, whyHidden } from './excerpts.ts';
import type { Material } from './inputs.ts';

/** Lines around a hunk, and lines of each of its sides. */
type Detail = Readonly<{ around: number; most: number }>;

/** Every hunk gets the first before any gets the next. */
const DETAILS: readonly Detail[] = [
  { around: 0, most: 12 },
  { around: 3, most: 80 },
  { around: 12, most: 600 },
];
const LONGEST_LINE = 500;
/** Hunks that are fewer lines apart are shown together, up to so many. */
const [NEAR, MOST_TOGETHER] = [24, 8];
/** Of a lock file or a document, a few hunks say what happened. */
const MOST_OF_AN_INERT_FILE = 4;
const MOST_FILES = 300;
const HEADING_ROOM = 200;

export type WholeChange = Readonly<{
  hunks: readonly Hunk[];
  commitOf(hunk: Hunk, clue?: Readonly<{ line?: number }>): Commit | undefined;
  /** As much of it as fits in so many characters. */
  partWithin(characters: number): Part;
}>;

/** Hunks of one file that lie close together, in its order. */
type Region = readonly [Hunk, ...Hunk[]];

const endOf = (hunk: Hunk) => hunk.start + hunk.added.length;

function remoteness({ file, added, removed }: Hunk): number {
  if (roleOf(file) === 'inert') return 3;
  if ([...added, ...removed].every(isInert)) return 2;
  return roleOf(file) === 'test' ? 1 : 0;
}

/** Lower is better. Each cause's best hunk comes before any cause's second, and those before what no rule ranks. */
function ranker(causes: readonly Cause[], count: number): (hunk: Hunk) => number {
  const ranks = new Map<string, number>();
  for (const { cases } of causes)
    for (const [rank, { hunk }] of cases[0].ranked.entries())
      ranks.set(hunk.id, Math.min(rank, ranks.get(hunk.id) ?? rank));
  return memoize((hunk: Hunk) => ranks.get(hunk.id) ?? count + remoteness(hunk));
}

function regionsOf(hunks: readonly Hunk[]): Region[] {
  const regions: [Hunk, ...Hunk[]][] = [];
  for (const hunk of hunks) {
    const open = regions.at(-1) ?? [];
    const last = open.at(-1);
    if (last?.file === hunk.file && hunk.start - endOf(last) <= NEAR && open.length < MOST_TOGETHER)
      regions.at(-1)?.push(hunk);
    else regions.push([hunk]);
  }
  return regions;
}

function headingOf(hunk: Hunk, commit: Commit | undefined): string {
  const [from, to] = linesOf(hunk);
  const status = hunk.previousPath ? `renamed from ${hunk.previousPath}` : hunk.status;
  return [
    `@@ ${hunk.file}:${from}${to > from ? `-${to}` : ''}`,
    ...(status === 'modified' ? [] : [`(file ${status})`]),
    ...(commit ? [`in ${commit.sha.slice(0, 7)} "${subjectOf(commit)}"`] : []),
  ].join(' ');
}

/** `head`: the file's redacted lines, where the code around its hunks may be shown. */
type Setting = Pick<WholeChange, 'commitOf'> & Readonly<{ head?: readonly string[]; secrets: readonly string[] }>;

function pieceOf(region: Region, { around, most }: Detail, { head, commitOf, secrets }: Setting): Piece {
  const row = (line: number | '', sign: string, text: string) => `${line}|${sign}${clip(text, LONGEST_LINE)}`.trimEnd();
  const unchanged = (from: number, to: number) =>
    head?.slice(from - 1, to - 1).map((text, at) => row(from + at, ' ', text)) ?? [];
  const side = (sign: string, lines: readonly string[], start?: number) => [
    ...lines.slice(0, most).map((text, at) => row(start ? start + at : '', sign, text)),
    ...(lines.length > most ? [`${sign}… ${lines.length - most} more lines`] : []),
  ];
  const [first] = region;
  const rows: string[] = [];
  let next = 1;
  for (const [index, hunk] of region.entries()) {
    const [before, refusal] = [Math.max(next, hunk.start - around), whyHidden(hunk)];
    next = Math.min(endOf(hunk) + around, region[index + 1]?.start ?? Infinity);
    rows.push(clip(redact(headingOf(hunk, commitOf(hunk)), secrets), LONGEST_LINE));
    if (refusal) rows.push(`(not shown: ${refusal})`);
    else
      rows.push(
        ...unchanged(before, hunk.start),
        ...side('-', redactedLines(hunk.removed, secrets)),
        ...side('+', head?.slice(hunk.start - 1, endOf(hunk) - 1) ?? redactedLines(hunk.added, secrets), hunk.start),
        ...unchanged(endOf(hunk), next),
      );
  }
  const margin = head ? around : 0;
  const [[from], [, to]] = [linesOf(first), linesOf(region.at(-1) ?? first)];
  const span = {
    file: first.file,
    from: Math.max(1, from - margin),
    to: Math.max(to, Math.min(to + margin, head?.length ?? 0)),
  };
  return { text: rows.join('\n'), span };
}

/** Best first, each region gets as much detail as there is room for. */
function fitted(regions: readonly Region[], characters: number, write: (region: Region, detail: Detail) => Piece) {
  const shown = new Map<Region, Piece>();
  const costOf = (piece: Piece | undefined) => (piece ? piece.text.length + 1 : 0);
  let left = characters;
  for (const [level, detail] of DETAILS.entries())
    for (const region of level === 0 ? regions : [...shown.keys()]) {
      if (level === 0 && left < HEADING_ROOM) break;
      if (level > 0 && roleOf(region[0].file) === 'inert') continue;
      const piece = write(region, detail);
      const more = costOf(piece) - costOf(shown.get(region));
      if (more > left) continue;
      left -= more;
      shown.set(region, piece);
    }
  return shown;
}

/** Undefined without a change. `causes` give the order. */
export async function wholeChangeOf(causes: readonly Cause[], material: Material): Promise<WholeChange | undefined> {
  const { repository, change, secrets } = material;
  if (!repository || !change) return undefined;
  const hunks = change.files.flatMap(hunksOf);
  const rankOf = ranker(causes, hunks.length);
  const byFile = groupBy(hunks, ({ file }) => file);
  const regions = [...byFile]
    .flatMap(([file, all]) =>
      regionsOf(
        all.filter(
          (hunk, index) => index < MOST_OF_AN_INERT_FILE || roleOf(file) !== 'inert' || rankOf(hunk) < hunks.length,
        ),
      ),
    )
    .sort((a, b) => Math.min(...a.map(rankOf)) - Math.min(...b.map(rankOf)));
  const files = [...new Set(regions.map(([{ file }]) => file))].slice(0, MOST_FILES);
  const commitOf = await commitFinder(repository, change, files);
  const texts = await repository.readFiles(files.filter((file) => byFile.get(file)?.every(mayShowAround)));

  const headOf = memoize((file: string) => {
    const lines = texts
      .get(file)
      ?.replace(/\r?\n$/, '')
      .split(/\r?\n/);
    // A checkout that is a merge with the base may number its lines differently.
    const fits = ({ start, added }: Hunk) => added.every((line, at) => lines?.[start - 1 + at] === line);
    return { head: lines && byFile.get(file)?.every(fits) ? redactedLines(lines, secrets) : undefined };
  });
  const setting = { commitOf: memoize((hunk: Hunk) => commitOf(hunk)), secrets };
  const write = (region: Region, detail: Detail) => pieceOf(region, detail, { ...setting, ...headOf(region[0].file) });
  const readable = regions.filter(([{ file }]) => files.includes(file));

  const partWithin = memoize((characters: number): Part => {
    const shown = fitted(readable, characters - FRAME - HEADING_ROOM, write);
    const missing = hunks.length - [...shown.keys()].flat().length;
    const heading = `The change has ${plural(hunks.length, 'hunk')}${missing > 0 ? `, of which ${missing} are left out` : ''}. Each follows its place and its commit, with line numbers after the change:`;
    return { name: 'diff', heading, pieces: [...shown.values()] };
  });
  return { hunks, commitOf, partWithin };
}
