import { gzip } from '../../adapters/files/gzip.ts';
import { uploadRecord } from '../../adapters/github/record-artifacts.ts';
import type { History } from '../../core/model/history.ts';
import { quote } from '../../core/model/text.ts';
import { packRecord } from '../../triage/history/stored.ts';
import { log } from '../log.ts';
import type { Step } from '../step.ts';
import { withinDeadline } from '../upload-deadline.ts';
import type { Shelf } from './shelves.ts';

const PULL_REQUEST_RETENTION_DAYS = 14;

/** Packs the record in the background, and returns the work that uploads it. That only warns when it fails. */
export function packShelf(step: Step, shelf: Shelf, history: History, now: string): () => Promise<void> {
  const packing = packRecord(history, now, gzip);
  // A failure is reported with the upload.
  packing.catch(() => {});
  return () => saveShelf(step, shelf, packing);
}

async function saveShelf({ job }: Step, shelf: Shelf, packing: Promise<Uint8Array>): Promise<void> {
  try {
    const upload = uploadRecord({
      name: shelf.artifact,
      bytes: await packing,
      tempFolder: job.tempFolder,
      retentionDays: 'pullNumber' in shelf ? PULL_REQUEST_RETENTION_DAYS : undefined,
    });
    await withinDeadline(upload);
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
