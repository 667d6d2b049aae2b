import type { Change } from '../domain/change.ts';
import type { Run } from '../domain/run.ts';
import type { Language } from '../messages/language.ts';
import { type Message, word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import type { SinceLastPush } from './past.ts';
import type { CauseJson, TriageDocument } from './schema.ts';
import { statusOf } from './status.ts';

/** How the document's text is written: in which language, and without which values. */
export type Wording = Readonly<{ language: Language; secrets: readonly string[] }>;

type Parts = Pick<TriageDocument, 'modelUsage' | 'addedQuarantine' | 'repeatedTests'> &
  Readonly<{
    clusters: Redacted<CauseJson>[];
    change?: Change;
    sinceLastPush?: SinceLastPush;
    notes: readonly Message[];
    noTriage?: boolean;
    allowEmpty?: boolean;
  }>;

function totalsOf({ tests, errors }: Run): TriageDocument['totals'] {
  const totals = { total: tests.length, passed: 0, failed: 0, flaky: 0, skipped: 0, runErrors: errors.length };
  for (const { outcome } of tests) totals[outcome]++;
  return totals;
}

export function toDocument(
  run: Run,
  { change, notes, sinceLastPush, ...parts }: Parts,
  wording: Wording,
): Redacted<TriageDocument> {
  const { language, secrets } = wording;
  const written = (messages: readonly Message[]) =>
    redactDeep(
      messages.map((message) => word(message, language)),
      secrets,
    );
  const { status, gaps } = statusOf(run, parts.allowEmpty);
  const fixed = sinceLastPush?.fixed.map((cause) => ({ ...cause, title: word(cause.title, language) })) ?? [];
  const triage: TriageDocument = {
    schemaVersion: 1,
    totals: totalsOf(run),
    run: { status, gaps: written(gaps), shards: run.shards, failedOnFlaky: run.failedOnFlaky },
    change: change && {
      base: change.base,
      head: change.head,
      commits: change.commits.length,
      files: change.files.length,
    },
    modelUsage: parts.modelUsage,
    triaged: parts.noTriage ? false : undefined,
    sinceLastPush: sinceLastPush && redactDeep({ ...sinceLastPush, fixed }, secrets),
    addedQuarantine: redactDeep(parts.addedQuarantine, secrets),
    repeatedTests: redactDeep(parts.repeatedTests, secrets),
    notes: written([...run.warnings, ...notes]),
    clusters: parts.clusters,
    language: language === 'en' ? undefined : language,
  };
  // The causes came redacted, and every other text was above.
  return triage as Redacted<TriageDocument>;
}
