import type { Change } from '../domain/change.ts';
import type { Run } from '../domain/run.ts';
import type { Language } from '../messages/language.ts';
import { type Message, word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { TriageDocument } from './schema.ts';

/** How the document's text is written: in which language, and without which values. */
export type Wording = Readonly<{ language: Language; secrets: readonly string[] }>;

type Parts = Pick<TriageDocument, 'clusters' | 'modelUsage' | 'sinceLastPush' | 'triaged'> &
  Readonly<{ change?: Change; notes: readonly Message[] }>;

function totalsOf({ tests, errors }: Run): TriageDocument['totals'] {
  const totals = { total: tests.length, passed: 0, failed: 0, flaky: 0, skipped: 0, runErrors: errors.length };
  for (const { outcome } of tests) totals[outcome]++;
  return totals;
}

export function toDocument(run: Run, { change, notes, ...parts }: Parts, wording: Wording): TriageDocument {
  const { language, secrets } = wording;
  const written = (messages: readonly Message[]) =>
    redactDeep(
      messages.map((message) => word(message, language)),
      secrets,
    );
  const totals = totalsOf(run);
  const status = totals.failed + totals.runErrors > 0 ? 'failed' : run.gaps.length > 0 ? 'incomplete' : 'passed';
  return {
    schemaVersion: 1,
    totals,
    run: { status, gaps: written(run.gaps), shards: run.shards },
    change: change && {
      base: change.base,
      head: change.head,
      commits: change.commits.length,
      files: change.files.length,
    },
    modelUsage: parts.modelUsage,
    triaged: parts.triaged,
    sinceLastPush: redactDeep(parts.sinceLastPush, secrets),
    notes: written([...run.warnings, ...notes]),
    clusters: parts.clusters,
    language: language === 'en' ? undefined : language,
  };
}
