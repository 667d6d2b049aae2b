// The pages use the comment's words wherever it has some. Their own controls are in English.
import type { Cluster } from '../core/document/schema.ts';
import { languageIn } from '../core/model/language.ts';
import { failingSince, flakeRecord, percent } from '../core/outputs/history-wording.ts';
import { phrasebookOf } from '../core/outputs/phrasebook.ts';
import { baselineNote, sentences, verdictName } from '../core/outputs/wording.ts';

export const say = phrasebookOf({ language: languageIn('lang', document.documentElement.lang) });

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** Without its "probably" or "if", to filter by. */
export function verdictKind(cluster: Cluster): string {
  const name = verdictName({ ...cluster, confidence: 1 }, say);
  return name === say.cause.staleIfIntended ? say.cause.verdicts.drift : name;
}

export function historyOf(cluster: Cluster): string {
  const commit = cluster.failingSince?.commit;
  return sentences(
    baselineNote(cluster, say),
    failingSince(cluster, commit && shortSha(commit), say),
    flakeRecord(cluster, say),
  );
}

export function basisOf({ verdict, decidedBy, rule, confidence }: Cluster): string {
  const who = decidedBy === 'rules' ? say.cause.rule(`\`${rule}\``) : say.cause.deciders[decidedBy];
  if (decidedBy === 'person' || decidedBy === 'model') return say.cause.decidedBy(who);
  return verdict === 'unknown' ? '' : say.cause.decidedBy(who, percent(confidence));
}
