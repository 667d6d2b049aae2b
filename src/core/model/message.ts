import { redact } from './redact.ts';
import { stripAnsi } from './text.ts';

const KEPT_FROM_EACH_END = 12_000;

const ends = (text: string, length: number) =>
  text.length <= 2 * length ? text : `${text.slice(0, length)}\n${text.slice(-length)}`;

/**
 * All that triage reads of an error's text. Cleaning it twice changes nothing, so a digest, which stores this, reads
 * like its report. The last cut comes after redaction, since half a secret no longer looks like one.
 */
export const cleanMessage = (message: string, secrets: readonly string[] = []): string =>
  ends(redact(stripAnsi(ends(message, 2 * KEPT_FROM_EACH_END)), secrets), KEPT_FROM_EACH_END);
