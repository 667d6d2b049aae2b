// The pages use the comment's words wherever it has some. Their own controls are in English.

import type { CauseJson } from '../document/schema.ts';
import { LANGUAGE } from '../options/values.ts';
import { failingSince, flakeRecord, percent } from '../outputs/history-wording.ts';
import { phrasebookOf } from '../outputs/phrasebook.ts';
import { baselineNote, sentences, verdictName } from '../outputs/wording.ts';

const language = LANGUAGE.parse(document.documentElement.lang) ?? 'en';

export const say = phrasebookOf({ language });

/** What a card says and the comment does not. */
export const own = {
  en: {
    byRules: 'What the rules found',
    cause: 'Cause',
    hasPatch: 'has a patch',
    history: 'History',
    modelWork: 'What the model saw and did',
    screenshot: 'Screenshot',
    serverOutput: 'What the server or the build printed',
    notes: 'Notes',
    gaps: 'Results are missing',
  },
  zh: {
    byRules: '规则的判断',
    cause: '原因',
    hasPatch: '有补丁',
    history: '历史',
    modelWork: '模型看到的内容和执行的步骤',
    screenshot: '截图',
    serverOutput: '服务器或构建的输出',
    notes: '备注',
    gaps: '结果不完整',
  },
}[language];

export const STATUS_NAMES = { failed: 'Failed', flaky: 'Passed on retry', passed: 'Passed', skipped: 'Skipped' };

export const withoutStop = (sentence: string): string => sentence.replace(/[.。]$/, '');

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** Without its "probably" or "if", to filter by. */
export function verdictKind(cluster: CauseJson): string {
  const name = verdictName({ ...cluster, confidence: 1 }, say);
  if (Object.values(say.cause.undecidedBut).includes(name)) return say.cause.verdicts.unknown;
  return name === say.cause.staleIfIntended ? say.cause.verdicts.drift : name;
}

export function historyOf(cluster: CauseJson): string {
  const commit = cluster.failingSince?.commit;
  return sentences(
    !cluster.evidence.some(({ kind }) => kind === 'baseline') && baselineNote(cluster, say),
    failingSince(cluster, commit && shortSha(commit), say),
    flakeRecord(cluster, say),
  );
}

export function basisOf({ verdict, decidedBy, rule, confidence }: CauseJson): string {
  const who = decidedBy === 'rules' ? say.cause.rule(`\`${rule}\``) : say.cause.deciders[decidedBy];
  if (decidedBy === 'person' || decidedBy === 'model') return say.cause.decidedBy(who);
  return verdict === 'unknown' ? '' : say.cause.decidedBy(who, percent(confidence));
}

export function durationOf(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 90_000 ? `${(ms / 1000).toFixed(1)} s` : `${(ms / 60_000).toFixed(1)} min`;
}
