import { type Cause, passesOnBase } from '../domain/case.ts';
import { liesOutside, VERDICTS } from '../domain/verdict.ts';
import { type Message, say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { withRuling } from '../verdicts/overrule.ts';
import type { Correction, KeptCorrection, PastCause } from './history.ts';

/** At the start of a line, so not in a quotation. Words after the verdict are the author's reasons. */
const COMMAND = /^`?\/faultline[ \t]+([\da-f]{8})[ \t]+([\w-]{1,40})/gim;

export type Command = Readonly<{ cluster: string; word: string; author: string }>;

/** A verdict says what is wrong. Whose it is still follows from the evidence, unless the verdict rules the change out. */
function fromChangeAfter({ verdict }: Correction, { cases: [lead] }: Cause): boolean | null {
  if (liesOutside(verdict) || lead.onBase === 'fails') return false;
  // With outside causes ruled out by a person, a pass on the base leaves only the change.
  return verdict !== 'unknown' && (lead.candidates.length > 0 || passesOnBase(lead.onBase)) ? true : null;
}

export const correctedBy = (correction: Correction, cause: Cause): Cause =>
  withRuling(cause, {
    rule: 'corrected',
    decidedBy: 'person',
    verdict: correction.verdict,
    fromChange: fromChangeAfter(correction, cause),
    confidence: correction.verdict === 'unknown' ? 0 : 1,
    because: say.history.corrected(quote(correction.author), correction.verdict),
  });

/** The corrections in a person's comment. `word` stands where the verdict belongs, and may be none. */
export function commandsIn(comment: string): { cluster: string; word: string }[] {
  // With a personal token our own comment is a person's, and it quotes whatever a test printed.
  if (comment.startsWith('<!-- faultline:')) return [];
  return [...comment.toLowerCase().matchAll(COMMAND)].map(([, cluster = '', word = '']) => ({ cluster, word }));
}

/** Of the commands of people who are entitled, oldest first. Only the last for a cause gets a note when it is wrong. */
export function correctionsOf(commands: readonly Command[]): { corrections: Correction[]; notes: Message[] } {
  const notes: Message[] = [];
  const corrections = commands.flatMap((command) => {
    const { cluster, word, author } = command;
    const verdict = VERDICTS.find((known) => known === word);
    if (!verdict && command === commands.findLast((later) => later.cluster === cluster))
      notes.push(say.history.correctionNamesNoVerdict(quote(`/faultline ${cluster} ${word}`), VERDICTS));
    return verdict ? { cluster, verdict, author } : [];
  });
  return { corrections, notes };
}

/** What history keeps of the corrections on a pull request that has been merged. */
export const keptCorrections = (
  causes: readonly PastCause[],
  corrections: readonly Correction[],
  merge: Pick<KeptCorrection, 'at' | 'pullRequest'>,
): KeptCorrection[] =>
  causes.flatMap((cause) => {
    const verdict = corrections.findLast(({ cluster }) => cluster === cause.id)?.verdict;
    return verdict && verdict !== 'unknown' ? { ...cause, label: { verdict, by: 'person' as const }, ...merge } : [];
  });
