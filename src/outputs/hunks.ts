// Which of a cause's suspects or leads an output shows, and under what name.
import type { CauseJson, Suspect } from '../document/schema.ts';
import { roleOf } from '../domain/roles.ts';
import { withoutModelVerdict } from './model-wording.ts';
import type { Phrasebook } from './phrasebook.ts';

export type Named = Readonly<{ hunk: Suspect; name: string; isLead: boolean }>;

export type NamedHunks = Readonly<{
  /** Quoted with their lines: the best one and, where the change writes both the test and the app, the other side. */
  quoted: readonly Named[];
  /** The other leads, a line each. The first is too often wrong to stand alone. */
  listed: readonly Suspect[];
  /** Out of the way, under `foldedName`. */
  folded: readonly Suspect[];
  foldedName: string;
}>;

const isTestCode = ({ file }: Suspect) => roleOf(file) === 'test';

const holds = ({ file, lines }: Suspect, place: Readonly<{ file?: string; line?: number }> = {}) =>
  `/${file}`.endsWith(`/${place.file}`) && lines[0] <= (place.line ?? 0) && (place.line ?? 0) <= lines[1];

function otherSideOf(best: Suspect, others: readonly Suspect[], { error, tests }: CauseJson): Suspect | undefined {
  if (best.grade === 'confirmed') return undefined;
  if (!isTestCode(best)) return others.find((one) => isTestCode(one) && holds(one, error));
  // Unless the whole test is new, only code that came with the edit is its other side.
  return others.find((one) => !isTestCode(one) && (one.commit === best.commit || holds(best, tests[0])));
}

export function namedHunks(cluster: CauseJson, say: Phrasebook): NamedHunks {
  const { suspects, leads } = cluster;
  const isLead = suspects.length === 0;
  const foldedName = isLead ? say.leads.others : say.titles.otherSuspects;
  const [best, ...others] = isLead ? leads : suspects;
  const { verdict } = withoutModelVerdict(cluster);
  // Every change has some hunk that ranks first. Beside an outage, it would only distract.
  if (!best || (isLead && !best.pickedBy && (verdict === 'environment' || verdict === 'infrastructure')))
    return { quoted: [], listed: [], folded: leads, foldedName };

  const side = otherSideOf(best, others, cluster);
  // A model's pick does not push out of sight a hunk that the failure names.
  const named =
    best.pickedBy && best.grade === 'possible'
      ? others.find((one) => one !== side && one.grade !== 'possible')
      : undefined;
  const rest = others.filter((one) => one !== side && one !== named);
  const quoted = [{ hunk: best, name: isLead ? say.leads.first : say.cause.grades[best.grade], isLead }];
  if (named) quoted.push({ hunk: named, name: say.cause.grades[named.grade], isLead });
  if (side) quoted.push({ hunk: side, name: say.leads.sides[isTestCode(side) ? 'test' : 'app'], isLead });
  return { quoted, listed: isLead ? rest : [], folded: isLead ? [] : rest, foldedName };
}

/** The one place to name where there is room for no more. */
export const firstHunk = (cluster: CauseJson, say: Phrasebook): Named | undefined => namedHunks(cluster, say).quoted[0];
