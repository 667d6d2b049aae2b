// What a model's answer may change in a cluster: whatever rests on a guess. `fromChange`, and so every check, does not.

import type { Explanation } from '../document/explanation.ts';
import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from '../document/limits.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import { isIntermittent } from '../domain/failure.ts';
import { isDirect } from '../domain/suspect.ts';
import { liesOutside } from '../domain/verdict.ts';
import { redactDeep } from '../redaction/deep.ts';
import { clip } from '../text/text.ts';
import type { Answer } from './answer.ts';
import type { Briefing } from './briefing.ts';
import { calibrated, REVIEW_BELOW } from './calibration.ts';
import type { Material, Topic } from './inputs.ts';
import { picksOf, withPicksFirst } from './picks.ts';
import type { Reply } from './reply.ts';

const LONGEST_STEP = 400;
const MOST_STEPS = 4;
/** What a rule gets until its hit rate is measured. No model's has been. */
const UNMEASURED = 0.5;

/** No experiment or person has spoken, and nothing has cleared the change. */
export const mayReorder = ({ cases: [{ ruling }] }: Cause): boolean => !ruling.decidedBy && ruling.fromChange !== false;

/** Nor does the verdict rest on the base's result, the author's tag or a pass of the same commit. */
export const mayReplaceVerdict = ({ cause, cluster }: Topic): boolean =>
  mayReorder(cause) &&
  cluster.onBase !== 'fails' &&
  cluster.rule !== 'author-tag' &&
  !isIntermittent(cause.cases[0].finding);

/** Nothing names the first hunk, so a model may know better what to revert first. */
export function needsProposal(cause: Cause): boolean {
  const [first] = cause.cases[0].ranked;
  return mayReorder(cause) && !(first && isDirect(first));
}

/** Prose that argues for such a verdict would wave the failure through, whatever the heading above it says. */
export function triesToClear({ verdict }: Reply, topic: Topic): boolean {
  const { fromChange, verdict: ruled } = topic.cluster;
  const isOpen = fromChange === null && mayReplaceVerdict(topic);
  return liesOutside(verdict) && !isOpen && fromChange !== false && !liesOutside(ruled);
}

/**
 * What stands of a reply that was written before the experiments. Its prose is about its first hunk, so where they found
 * another, only its reason for that one is left. Undefined if it gave none.
 */
export function afterExperiments(reply: Reply, briefing: Briefing): Reply | undefined {
  const [{ ruling, candidates }] = briefing.cause.cases;
  if (ruling.decidedBy !== 'experiment') return reply;
  const picks = picksOf(reply, briefing);
  const found = candidates.filter(({ confirmed }, index) => confirmed || index === 0);
  if (found.length === 0) return picks.length === 0 && reply.verdict === ruling.verdict ? reply : undefined;
  const right = picks.find((pick) => found.some(({ hunk }) => hunk.id === pick.hunk.id));
  if (!right || right === picks[0]) return right && reply;
  return right.why ? { ...reply, summary: right.why, rootCause: right.why, suggestions: [], codeDiffs: [] } : undefined;
}

function verdictOf({ verdict }: Reply, topic: Topic): CauseJson['verdict'] {
  const { fromChange, verdict: ruled } = topic.cluster;
  const excuses = fromChange === true && liesOutside(verdict);
  return mayReplaceVerdict(topic) && verdict !== 'unknown' && !excuses ? verdict : ruled;
}

/** An answer from the cache comes through here too, so a forged record has no more authority than a model. */
export function explanationOf(briefing: Briefing, answer: Answer, material: Material): Explanation {
  const { cause, cluster, docLinks, lastResults } = briefing;
  const { reply, ...account } = redactDeep(answer, material.secrets);
  const confidence = calibrated(reply.confidence, account.contextUsed, lastResults);
  const verdict = verdictOf(reply, briefing);
  const isReplaced = verdict !== cluster.verdict;
  const suggestions = reply.suggestions.slice(0, MOST_STEPS).map((step) => clip(step, LONGEST_STEP));
  return {
    changes: {
      ...(isReplaced && { verdict, decidedBy: 'model', confidence: Math.min(confidence, UNMEASURED) }),
      category: cluster.category === 'unknown' ? reply.category : cluster.category,
      ...(mayReorder(cause) && withPicksFirst(picksOf(reply, briefing), briefing, material)),
    },
    diagnosis: {
      summary: clip(reply.summary, LONGEST_SUMMARY),
      rootCause: clip(reply.rootCause, LONGEST_ROOT_CAUSE),
      ...(suggestions.length > 0 && { suggestions }),
      ...(isReplaced && { rulesVerdict: cluster.verdict }),
      links: [...new Set([...reply.docLinks.filter((link) => docLinks.includes(link)), ...cluster.diagnosis.links])],
      ...account,
      modelConfidence: reply.confidence,
      calibratedConfidence: confidence,
      needsReview: confidence < REVIEW_BELOW,
    },
  };
}
