// Node aborts when its heap is full, and nothing can catch that. So readers ask before they fill it.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { megabytes } from '../../domain/report-file.ts';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';

const MB = 1024 * 1024;
/** For V8's young generation, which the limit includes, and for the triage. A small heap spares a third instead. */
const SPARE_BYTES = 256 * MB;
/** A heap that is fuller after a collection would need the next one at once. */
const SHARE_AFTER_COLLECTING = 0.95;

let bytesSinceLook = 0;

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** Throws a UserError about the report `name` unless the heap has room for so many more bytes. */
export function checkHeap(name: string, bytes: number): void {
  bytesSinceLook += bytes;
  if (bytesSinceLook < MB) return;
  bytesSinceLook = 0;
  const limit = getHeapStatistics().heap_size_limit;
  const usable = limit - Math.min(SPARE_BYTES, limit / 3);
  const needed = () => getHeapStatistics().used_heap_size + bytes;
  if (needed() <= usable) return;
  // What is in use may be the text of the report before.
  collectGarbage();
  if (needed() > usable * SHARE_AFTER_COLLECTING)
    throw new UserError(say.reports.exceedsHeap(name, megabytes(limit)), say.reports.enlargeHeap);
}
