import { gunzip, gzip } from '../../adapters/files/gzip.ts';
import { uploadRecord } from '../../adapters/github/record-artifacts.ts';
import { withinDeadline } from '../../adapters/github/upload-deadline.ts';
import type { HistoryArtifact } from '../../history/artifact.ts';
import { HISTORY_LIMITS, type History } from '../../history/history.ts';
import { packRecord, withStoredRecord } from '../../history/stored.ts';
import { quote } from '../../text/text.ts';
import { log } from '../log.ts';
import type { Step } from '../step.ts';

const PULL_REQUEST_RETENTION_DAYS = 14;

/** Only warns when it fails. */
export async function saveHistory(
  { job }: Step,
  artifact: HistoryArtifact,
  history: History,
  run: Readonly<{ id: string; now: string }>,
): Promise<void> {
  if (job.isEnterpriseServer) return log.info('On GitHub Enterprise Server, no history record can be uploaded.');

  let joined = history;
  const joinWith = (bytes: Uint8Array | undefined) => {
    joined = withStoredRecord(joined, run.id, bytes && gunzip(bytes, HISTORY_LIMITS.unpackedBytes));
    return packRecord(joined, run.now, gzip);
  };
  // Asking for longer than the repository allows would print a warning.
  const retentionDays =
    'pullNumber' in artifact ? Math.min(PULL_REQUEST_RETENTION_DAYS, job.retentionDays ?? Infinity) : undefined;

  try {
    const record = { name: artifact.name, bytes: await packRecord(history, run.now, gzip), joinWith };
    await withinDeadline(uploadRecord({ ...record, tempFolder: job.tempFolder, retentionDays }));
  } catch (error) {
    log.warning(
      `The history record could not be uploaded, so later runs will not know of this one: ${quote((error as Error).message, 200)}. ` +
        'If this keeps happening, check the quota for artifact storage.',
    );
  }
}
