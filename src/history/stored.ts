// Histories to bytes and back, for whatever keeps them.

import { type Message, say, sentences } from '../messages/message.ts';
import { HISTORY_LIMITS, type History } from './history.ts';
import { joinJobs } from './join-jobs.ts';
import { withinWindow, withRuns } from './merge.ts';
import { NewerRecordError, readRecord, writeRecord } from './record.ts';

const SHARE_KEPT_WHEN_TOO_LARGE = 0.75;

export type Opened =
  | Readonly<{ history: History; problem?: undefined }>
  | Readonly<{ history?: undefined; problem: Message; isNewer: boolean }>;

/** `text` is undefined when the record could not be unpacked. `remedy` says what to do about a damaged one. */
export function openRecord(name: Message, text: string | undefined, remedy?: Message): Opened {
  try {
    const history = readRecord(name, text ?? '');
    if (history) return { history };
    return { problem: sentences(say.history.recordDamaged(name), remedy), isNewer: false };
  } catch (error) {
    if (error instanceof NewerRecordError) return { problem: error.messages.both, isNewer: true };
    throw error;
  }
}

/** Adds the record that another job or attempt of run `id` has stored. One that cannot be read adds nothing. */
export function withStoredRecord(own: History, id: string, text: string | undefined): History {
  const { history } = openRecord(say.common.verbatim(id), text);
  return history ? joinJobs(history, own, id) : own;
}

/** The record to store. Its oldest runs go until it is within the window and the size, but the latest always stays. */
export async function packRecord(
  history: History,
  now: string,
  compress: (text: string) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  for (let kept = withinWindow(history, now); ; ) {
    const bytes = await compress(writeRecord(kept));
    if (bytes.length <= HISTORY_LIMITS.storedBytes || kept.runs.length <= 1) return bytes;
    kept = withRuns(kept, kept.runs.slice(-Math.floor(kept.runs.length * SHARE_KEPT_WHEN_TOO_LARGE)));
  }
}
