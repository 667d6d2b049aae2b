import type { Judged } from '../domain/case.ts';
import { linesOf, subjectOf } from '../domain/change.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import type { Language } from '../messages/language.ts';
import { word } from '../messages/message.ts';
import { clip } from '../text/text.ts';
import { excerptOf, focusOf, windowOf } from './excerpt.ts';
import { MOST_LEADS, MOST_SUSPECTS } from './limits.ts';
import type { Suspect } from './schema.ts';

const WIDEST = 24;
const LONGEST_NAME = 200;
/** A direct link is only `likely` while no other commit's comes this close. */
const MARGIN = 0.9;

const isTestCode = ({ role }: Attributed) => role === 'test';

/** A new test that fails may be wrong, or may have caught a bug in the code that it came with. So both are named. */
function withBothSides(best: readonly Attributed[], { ranked, isNewTest }: Judged, most: number): Attributed[] {
  const kept = best.slice(0, most);
  const [first] = kept;
  if (!first || kept.some(({ confirmed }) => confirmed) || !(isNewTest || isTestCode(first))) return kept;
  // An old test runs much of the app that has nothing to do with the step that was edited.
  const other = ranked.find(
    (one) => isTestCode(one) !== isTestCode(first) && (isNewTest || one.commit.sha === first.commit.sha),
  );
  return other && !kept.some(({ hunk }) => hunk.id === other.hunk.id) ? [...kept.slice(0, most - 1), other] : kept;
}

/** The suspects of a cause that comes from the change, or the leads of one that is undecided. */
export function hunksToName(lead: Judged): Attributed[] {
  const { fromChange } = lead.ruling;
  if (fromChange === false) return [];
  return fromChange
    ? withBothSides(lead.candidates, lead, MOST_SUSPECTS)
    : withBothSides(lead.ranked, lead, MOST_LEADS);
}

/** Of a long hunk, only the lines around the one that matters. */
export function linesToName(candidate: Attributed): [number, number] {
  const { hunk } = candidate;
  const [from, to] = windowOf(hunk.added.length, focusOf(candidate).added, WIDEST);
  return hunk.added.length > WIDEST ? [hunk.start + from, hunk.start + to - 1] : linesOf(hunk);
}

export function suspectsOf(candidates: readonly Attributed[], language: Language): Suspect[] {
  return candidates.map((candidate) => {
    const { hunk, commit, links, score } = candidate;
    const rivals = candidates.filter(
      (other) => other.commit.sha !== commit.sha && isDirect(other) && other.score >= MARGIN * score,
    );
    return {
      commit: commit.sha,
      commitSubject: clip(subjectOf(commit), LONGEST_NAME),
      commitAuthor: commit.author && clip(commit.author, LONGEST_NAME),
      file: hunk.file,
      lines: linesToName(candidate),
      grade: candidate.confirmed ? 'confirmed' : isDirect(candidate) && rivals.length === 0 ? 'likely' : 'possible',
      reason: word(links[0].reason, language),
      diff: excerptOf(candidate),
    };
  });
}

/** However strong its link, a lead is no more than possible: nothing shows yet that the change is at fault. */
export const leadsOf = (hunks: readonly Attributed[], language: Language): Suspect[] =>
  suspectsOf(hunks, language).map((lead) => ({ ...lead, grade: 'possible' }));
