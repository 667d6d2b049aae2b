import { setTimeout as sleep } from 'node:timers/promises';
import { gzip } from '../../adapters/files/gzip.ts';
import { uploadRecord } from '../../adapters/github/record-artifacts.ts';
import type { History } from '../../core/model/history.ts';
import { quote } from '../../core/model/text.ts';
import { packRecord } from '../../triage/history/stored.ts';
import { log } from '../log.ts';
import type { Step } from '../step.ts';
import type { Shelf } from './shelves.ts';

/** `@actions/artifact` would retry for a minute and a half. */
const DEADLINE_SECONDS = 15;
const PULL_REQUEST_RETENTION_DAYS = 14;

/** Only warns when it fails. It may leave the client retrying, so the process has to be ended afterwards. */
export async function saveShelf({ job }: Step, shelf: Shelf, history: History, now: string): Promise<void> {
  const giveUp = async () => {
    await sleep(DEADLINE_SECONDS * 1000, undefined, { ref: false });
    throw new Error(`no success within ${DEADLINE_SECONDS} s`);
  };
  try {
    const upload = uploadRecord({
      name: shelf.artifact,
      bytes: packRecord(history, now, gzip),
      tempFolder: job.tempFolder,
      retentionDays: 'pullNumber' in shelf ? PULL_REQUEST_RETENTION_DAYS : undefined,
    });
    await Promise.race([upload, giveUp()]);
  } catch (error) {
    const { name, message } = error as Error;
    if (name === 'GHESNotSupportedError') log.info('On GitHub Enterprise Server, no history record can be uploaded.');
    else {
      log.warning(
        `The history record could not be uploaded, so later runs will not know of this one: ${quote(message, 200)}. ` +
          'If this keeps happening, check the quota for artifact storage.',
      );
    }
  }
}
