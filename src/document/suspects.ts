import { linesOf, subjectOf } from '../domain/change.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import type { Language } from '../messages/language.ts';
import { word } from '../messages/message.ts';
import { clip } from '../text/text.ts';
import { MOST_LEADS } from './limits.ts';
import type { Suspect } from './schema.ts';

const WIDEST = 24;
const QUOTED_OF_EACH_SIDE = 6;
const LONGEST_LINE = 200;
/** A direct link is only `likely` while no other commit's comes this close. */
const MARGIN = 0.9;

/** At most `size` of `count` lines, around the one at `focus`. */
function windowOf(count: number, focus: number, size: number): [number, number] {
  const from = Math.max(0, Math.min(focus - Math.floor(size / 2), count - size));
  return [from, Math.min(count, from + size)];
}

function excerptOf({ hunk, links }: Attributed, focus: number): string {
  const lost = links[0].replaced?.from;
  const removed = hunk.removed.slice(
    ...windowOf(
      hunk.removed.length,
      lost ? hunk.removed.findIndex((line) => line.includes(lost)) : focus,
      QUOTED_OF_EACH_SIDE,
    ),
  );
  const added = hunk.added.slice(...windowOf(hunk.added.length, focus, QUOTED_OF_EACH_SIDE));
  const indent = Math.min(
    ...[...removed, ...added].filter((line) => line.trim()).map((line) => line.length - line.trimStart().length),
  );
  const show = (sign: string) => (line: string) => `${sign} ${clip(line.slice(indent), LONGEST_LINE)}`.trimEnd();
  return [...removed.map(show('-')), ...added.map(show('+'))].join('\n');
}

export function suspectsOf(candidates: readonly Attributed[], language: Language): Suspect[] {
  return candidates.map((candidate) => {
    const { hunk, commit, links, score } = candidate;
    const focus = (links.find(({ line }) => line)?.line ?? hunk.start) - hunk.start;
    const [from, to] = windowOf(hunk.added.length, focus, WIDEST);
    const rivals = candidates.filter(
      (other) => other.commit.sha !== commit.sha && isDirect(other) && other.score >= MARGIN * score,
    );
    return {
      commit: commit.sha,
      commitSubject: clip(subjectOf(commit), LONGEST_LINE),
      commitAuthor: commit.author && clip(commit.author, LONGEST_LINE),
      file: hunk.file,
      lines: hunk.added.length > WIDEST ? [hunk.start + from, hunk.start + to - 1] : linesOf(hunk),
      grade: candidate.confirmed ? 'confirmed' : isDirect(candidate) && rivals.length === 0 ? 'likely' : 'possible',
      reason: word(links[0].reason, language),
      diff: excerptOf(candidate, focus),
    };
  });
}

/** However strong its link, a lead is no more than possible: nothing shows yet that the change is at fault. */
export const leadsOf = (ranked: readonly Attributed[], language: Language): Suspect[] =>
  suspectsOf(ranked.slice(0, MOST_LEADS), language).map((lead) => ({ ...lead, grade: 'possible' }));
