import { quote } from '../text/text.ts';
import { redact } from './redact.ts';

const LONGEST_REASON = 300;

/** An error as a note shows it. Secrets go first, since one that is cut in two would no longer be found. */
export const reasonOf = (error: unknown, secrets: readonly string[]): string =>
  quote(redact(error instanceof Error ? error.message : String(error), secrets), LONGEST_REASON);
