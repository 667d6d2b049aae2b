// The hunks that a model names, and their place among those of the rules.
import { MOST_LEADS, MOST_SUSPECTS } from '../document/limits.ts';
import type { CauseJson, Suspect } from '../document/schema.ts';
import { hunksToName, suspectsOf } from '../document/suspects.ts';
import { type Hunk, linesOf } from '../domain/change.ts';
import { roleOf } from '../domain/roles.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import { say, sentences } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import { clip } from '../text/text.ts';
import type { Briefing } from './briefing.ts';
import type { Material } from './inputs.ts';
import type { Reply } from './reply.ts';

const MOST_READ = 5;
/** So that the rules' best hunk is still listed, whatever the model says. */
const MOST_PROMOTED = 2;
/** A model that points at the line beside a hunk means that hunk. */
const SLACK = 3;
const LONGEST_REASON = 400;

/** `why` is the model's own text, and may be empty. */
export type ModelPick = Attributed & Readonly<{ why: string }>;

function hunkAt(file: string, line: number, all: readonly Hunk[]): Hunk | undefined {
  const inFile = all.filter((hunk) => hunk.file === file);
  if (line === 0) return inFile.length === 1 ? inFile[0] : undefined;
  const distance = (hunk: Hunk) => Math.max(linesOf(hunk)[0] - line, line - linesOf(hunk)[1], 0);
  return inFile.filter((hunk) => distance(hunk) <= SLACK).sort((a, b) => distance(a) - distance(b))[0];
}

/** In the model's order. What the rules know of a hunk is kept. */
export function picksOf({ suspects }: Reply, { cause, change }: Briefing): ModelPick[] {
  const picks = new Map<string, ModelPick>();
  for (const { file, line: named, reason: text } of suspects) {
    const hunk = hunkAt(file, named, change?.hunks ?? []);
    if (!hunk || picks.has(hunk.id)) continue;
    const known = cause.cases[0].ranked.find((one) => one.hunk.id === hunk.id);
    // A hunk's first line only names the hunk. Any other says where in it to look.
    const line = named > hunk.start && named < hunk.start + hunk.added.length ? named : undefined;
    const commit = (line === undefined && known?.commit) || change?.commitOf(hunk, { line });
    if (!commit) continue;
    const why = clip(text.trim(), LONGEST_REASON);
    const reason = sentences(
      say.llm.chosen,
      why !== '' && say.common.verbatim(why),
      known && isDirect(known) && known.links[0].reason,
    );
    const link = { kind: 'reach', direct: false, strength: 0, reason, line } as const;
    const unranked = { role: roleOf(file), anchor: '', edit: 'alters', reached: false, score: 0 } as const;
    picks.set(hunk.id, { ...unranked, hunk, ...known, commit, links: [link, ...(known?.links ?? [])], why });
  }
  return [...picks.values()].slice(0, MOST_READ);
}

/** The picks go first: as suspects if the change is shown to be at fault, and until then as leads. No grade changes. */
export function withPicksFirst(
  picks: readonly ModelPick[],
  { cause, cluster }: Briefing,
  { language, secrets }: Material,
): Partial<Record<'suspects' | 'leads', CauseJson['suspects']>> {
  if (picks.length === 0 || cluster.fromChange === false) return {};
  const [field, most] = cluster.fromChange ? (['suspects', MOST_SUSPECTS] as const) : (['leads', MOST_LEADS] as const);
  const own = hunksToName(cause.cases[0]);
  const promoted = picks.slice(0, own.length > 0 ? MOST_PROMOTED : most);
  const all = [...promoted, ...own.filter(({ hunk }) => !promoted.some((pick) => pick.hunk.id === hunk.id))];
  const listed = redactDeep(suspectsOf(all.slice(0, most), language), secrets).map(
    (suspect, index): Suspect => ({
      ...suspect,
      grade: cluster[field][own.findIndex(({ hunk }) => hunk.id === all[index]?.hunk.id)]?.grade ?? 'possible',
      ...(index < promoted.length && { pickedBy: 'model' }),
    }),
  );
  return { [field]: listed };
}
