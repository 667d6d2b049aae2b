// What a model's answer may change in a cluster. `fromChange`, on which every check and exit code rests, is not among it.

import { commitFinder } from '../change/commit-finder.ts';
import type { Explanation } from '../document/explanation.ts';
import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from '../document/limits.ts';
import type { CauseJson, Suspect } from '../document/schema.ts';
import { suspectsOf } from '../document/suspects.ts';
import { type Hunk, linesOf } from '../domain/change.ts';
import { roleOf } from '../domain/roles.ts';
import type { Attributed } from '../domain/suspect.ts';
import { liesOutside } from '../domain/verdict.ts';
import { say, sentences } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import { clip } from '../text/text.ts';
import type { Answer } from './answer.ts';
import { type Briefing, isUnplaced } from './briefing.ts';
import { calibrated, REVIEW_BELOW } from './calibration.ts';
import type { Material } from './inputs.ts';
import { vet } from './proposals.ts';
import type { Reply } from './reply.ts';

const LONGEST = { summary: LONGEST_SUMMARY, rootCause: LONGEST_ROOT_CAUSE, sentence: 400 };
const MOST = { suggestions: 4, suspects: 5, diffs: 3 };
/** What a rule gets until its hit rate is measured. No model's has been. */
const UNMEASURED = 0.5;
const GRADES: readonly Suspect['grade'][] = ['confirmed', 'likely', 'possible'];

export const isOpen = ({ verdict, fromChange, decidedBy }: CauseJson): boolean =>
  verdict === 'unknown' && fromChange === null && decidedBy === 'rules';

/** Prose that argues for such a verdict would wave the failure through, whatever the heading above it says. */
export const triesToClear = ({ verdict }: Reply, cluster: CauseJson): boolean =>
  liesOutside(verdict) && !isOpen(cluster) && cluster.fromChange !== false && !liesOutside(cluster.verdict);

/** The model's reason for each hunk that it named, in its order. */
function picksOf({ suspects }: Reply, hunks: readonly Hunk[]): Map<Hunk, string> {
  const picks = new Map<Hunk, string>();
  for (const { file, line, reason } of suspects) {
    const inFile = hunks.filter((one) => one.file === file);
    const hunk =
      line === 0 && inFile.length === 1
        ? inFile[0]
        : inFile.find((one) => linesOf(one)[0] <= line && line <= linesOf(one)[1]);
    if (hunk && !picks.has(hunk) && picks.size < MOST.suspects) picks.set(hunk, reason);
  }
  return picks;
}

/** Within a grade only: a guess does not displace a direct link, and what an experiment confirmed stays as it is. */
function reranked({ cluster, hunks }: Briefing, picks: readonly Hunk[]): number[] {
  const ranks = cluster.suspects.map((suspect, index) => {
    const place = suspect.grade === 'confirmed' ? -1 : picks.indexOf(hunks[index] as Hunk);
    return { index, grade: GRADES.indexOf(suspect.grade), place: place < 0 ? picks.length : place };
  });
  // The rules' order need not be by grade, so each grade keeps the positions that it has.
  const queues = GRADES.map((_, grade) =>
    ranks.filter((rank) => rank.grade === grade).sort((a, b) => a.place - b.place),
  );
  return ranks.map(({ index, grade }) => queues[grade]?.shift()?.index ?? index);
}

async function chosen(picks: ReadonlyMap<Hunk, string>, material: Material): Promise<Suspect[]> {
  const { repository, change, language, secrets } = material;
  if (!repository || !change || picks.size === 0) return [];
  const files = [...picks.keys()].map(({ file }) => file);
  const commitOf = await commitFinder(repository, change, files);
  const candidates = [...picks].flatMap(([hunk, why]): Attributed[] => {
    const commit = commitOf(hunk);
    const reason = sentences(
      say.llm.chosen,
      why.trim() !== '' && say.common.verbatim(clip(why.trim(), LONGEST.sentence)),
    );
    const links = [{ kind: 'reach', direct: false, strength: 0, reason }] as const;
    return commit
      ? [{ hunk, commit, links, role: roleOf(hunk.file), anchor: '', edit: 'alters', reached: false, score: 0 }]
      : [];
  });
  return redactDeep(suspectsOf(candidates, language), secrets);
}

async function diffsOf({ codeDiffs }: Reply, cluster: CauseJson, material: Material) {
  const diffs: { file: string; diff: string }[] = [];
  for (const proposal of codeDiffs.slice(0, MOST.diffs)) {
    const vetted = await vet(proposal, cluster, material);
    if ('diff' in vetted) diffs.push({ file: vetted.file, diff: vetted.diff });
  }
  return diffs;
}

/** An answer from the cache comes through here too, so a forged record has no more authority than a model. */
export async function explanationOf(briefing: Briefing, answer: Answer, material: Material): Promise<Explanation> {
  const { cluster, hunks, docLinks, lastResults } = briefing;
  const { reply, ...account } = redactDeep(answer, material.secrets);
  const rules = cluster.diagnosis;
  const confidence = calibrated(reply.confidence, account.contextUsed, lastResults);
  const decides = isOpen(cluster) && reply.verdict !== 'unknown';
  const verdict = decides ? reply.verdict : cluster.verdict;
  const picks = picksOf(reply, hunks);
  const mayChoose = isUnplaced(cluster) && !liesOutside(verdict);
  const suggestions = reply.suggestions.slice(0, MOST.suggestions).map((step) => clip(step, LONGEST.sentence));
  return {
    changes: {
      ...(decides && { verdict, decidedBy: 'model', confidence: Math.min(confidence, UNMEASURED) }),
      category: cluster.category === 'unknown' ? reply.category : cluster.category,
      ...(mayChoose && { suspects: await chosen(picks, material) }),
    },
    order: mayChoose ? undefined : reranked(briefing, [...picks.keys()]),
    diagnosis: {
      summary: clip(reply.summary, LONGEST.summary),
      rootCause: clip(reply.rootCause, LONGEST.rootCause),
      ...(suggestions.length > 0 && { suggestions }),
      links: [...new Set([...reply.docLinks.filter((link) => docLinks.includes(link)), ...rules.links])],
      ...account,
      modelConfidence: reply.confidence,
      calibratedConfidence: confidence,
      needsReview: confidence < REVIEW_BELOW,
      codeDiffs: await diffsOf(answer.reply, cluster, material),
    },
  };
}
