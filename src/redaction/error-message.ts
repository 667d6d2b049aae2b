import { redact } from './redact.ts';

const KEPT_FROM_EACH_END = 12_000;
// Fewer than `stripAnsi` removes: stored signatures are made of what is left.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they start with the escape character
const COLOUR_CODES = /\u001b\[[0-9;]{0,40}[A-Za-z]/g;

const ends = (text: string, length: number) =>
  text.length <= 2 * length ? text : `${text.slice(0, length)}\n${text.slice(-length)}`;

/**
 * All that triage reads of an error's text. Cleaning it twice changes nothing, so a digest, which stores this, reads
 * like its report. The last cut comes after redaction, since half a secret no longer looks like one.
 */
export const cleanMessage = (message: string, secrets: readonly string[] = []): string =>
  ends(redact(ends(message, 2 * KEPT_FROM_EACH_END).replace(COLOUR_CODES, ''), secrets), KEPT_FROM_EACH_END);
