// The causes that a comment showed. A correction names only an id, and after the merge this says what the id stood for.
import * as z from 'zod';
import type { PastCause } from './history.ts';
import { pastCauseSchema } from './record.ts';

const MOST_BYTES = 8_000;
const STATE = /\n<!-- faultline-state:v1 ([\w-]+) -->$/;
const stateSchema = z.object({ causes: z.array(pastCauseSchema) });

const encoded = (causes: readonly PastCause[]) => Buffer.from(JSON.stringify({ causes })).toString('base64url');

/** A hidden last line for the comment, with as many causes as fit. Earlier ones stay, as an all-clear often precedes the merge. */
export function writeCommentState(current: readonly PastCause[], earlier: readonly PastCause[]): string {
  const isCorrected = ({ label }: PastCause) => Number(label?.by === 'person');
  const causes = [...current, ...earlier.filter(({ id }) => !current.some((cause) => cause.id === id))].sort(
    (a, b) => isCorrected(b) - isCorrected(a),
  );
  for (let count = causes.length; count > 0; count--) {
    const kept = causes.slice(0, count);
    // Translated titles never cost a cause its place.
    const forms = [kept, kept.map(({ titles: _, ...cause }) => cause)];
    const state = forms.map(encoded).find(({ length }) => length <= MOST_BYTES);
    if (state) return `\n\n<!-- faultline-state:v1 ${state} -->`;
  }
  return '';
}

/** Only the last line is read, where no text from a test can be. One that is damaged or newer holds nothing. */
export function readCommentState(body: string): PastCause[] {
  try {
    const state = Buffer.from(STATE.exec(body.trimEnd())?.[1] ?? '', 'base64url').toString();
    return stateSchema.parse(JSON.parse(state)).causes;
  } catch {
    return [];
  }
}
