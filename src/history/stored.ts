// Histories to bytes and back, for whatever keeps them.

import { HISTORY_LIMITS, type History } from './history.ts';
import { mergeHistories, withinWindow, withRuns } from './merge.ts';
import { NewerRecordError, readRecord, writeRecord } from './record.ts';

export { readCommentState, writeCommentState } from './comment-state.ts';
export { trendsOf } from './trends.ts';
export { mergeHistories };

const SHARE_KEPT_WHEN_TOO_LARGE = 0.75;

export type Opened =
  | Readonly<{ history: History; problem?: undefined }>
  | Readonly<{ history?: undefined; problem: string; isNewer: boolean }>;

/** `text` is undefined when the record could not be unpacked. `remedy` says what to do about a damaged one. */
export function openRecord(name: string, text: string | undefined, remedy: string): Opened {
  try {
    const history = readRecord(name, text ?? '');
    if (history) return { history };
    return { problem: `The history record ${name} is damaged, so it was not used. ${remedy}`, isNewer: false };
  } catch (error) {
    if (error instanceof NewerRecordError) return { problem: error.message, isNewer: true };
    throw error;
  }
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
