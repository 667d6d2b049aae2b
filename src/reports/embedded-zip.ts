import { Unzip, UnzipInflate } from 'fflate';
import { LIMITS, unpackedLimit, unpacksTooFar } from '../domain/report-file.ts';
import { UserError } from '../domain/user-error.ts';
import { say } from '../messages/message.ts';
import { damaged } from './errors.ts';

// Deflate expands at most about 1,000 times, so one step never adds more than 16 MB.
const STEP_BYTES = 16 * 1024;

/** The JSON files of a zip in memory, one at a time. Sizes are counted as they unpack: the stated ones can lie. */
export function* embeddedFiles(reportName: string, zip: Uint8Array): Generator<[name: string, bytes: Uint8Array]> {
  const limit = unpackedLimit(zip.length);
  const finished: [string, Uint8Array][] = [];
  let unpacked = 0;
  let entries = 0;

  const unzip = new Unzip((entry) => {
    if (++entries > LIMITS.entries) throw damaged(reportName, say.reports.embedsTooMany(LIMITS.entries));
    const chunks: Uint8Array[] = [];
    let size = 0;
    entry.ondata = (error, chunk, last) => {
      if (error) throw error;
      size += chunk.length;
      unpacked += chunk.length;
      if (unpacked > limit) throw unpacksTooFar(reportName, limit);
      if (size > LIMITS.embeddedFileBytes) throw unpacksTooFar(reportName, LIMITS.embeddedFileBytes);
      chunks.push(chunk);
      if (last && entry.name.endsWith('.json')) finished.push([entry.name, Buffer.concat(chunks.splice(0))]);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);

  for (let at = 0; at < zip.length; at += STEP_BYTES) {
    try {
      unzip.push(zip.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= zip.length);
    } catch (error) {
      throw error instanceof UserError ? error : damaged(reportName, say.reports.embeddedZipInvalid);
    }
    yield* finished.splice(0);
  }
}
