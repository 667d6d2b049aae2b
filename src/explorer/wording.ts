// The pages use the comment's words for a run and a cause, and get them all through this file.
import type { Cluster } from '../core/document/schema.ts';
import { failingSince, flakeRecord, percent } from '../core/outputs/history-wording.ts';
import { baselineNote, verdictName } from '../core/outputs/wording.ts';

export { diffLines } from '../core/outputs/diff-lines.ts';
export { countsOf, gapsOf, headlineOf } from '../core/outputs/headline.ts';
export { fixedLines, flakeRate, neighbourLine, percent } from '../core/outputs/history-wording.ts';
export {
  flakeWarning,
  GRADE_NAMES,
  ownership,
  passedOnRetry,
  placeOf,
  reachOf,
  type Tone,
  testName,
  testPlace,
  toneOf,
  verdictName,
} from '../core/outputs/wording.ts';

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** Without its "probably" or "if", to filter by. */
export const verdictKind = (cluster: Cluster): string => verdictName(cluster).replace(/,.*/, '');

export const historyOf = (cluster: Cluster): string =>
  [baselineNote(cluster), failingSince(cluster, cluster.failingSince?.commit?.slice(0, 7)), flakeRecord(cluster)]
    .filter(Boolean)
    .join(' ');

export function basisOf({ verdict, decidedBy, rule, confidence }: Cluster): string {
  if (decidedBy === 'person') return 'Decided by a person.';
  if (verdict === 'unknown') return '';
  const by = { rules: `rule \`${rule}\``, experiment: 'an experiment', model: 'a model' }[decidedBy];
  return `Decided by ${by}, with ${percent(confidence)} confidence.`;
}
