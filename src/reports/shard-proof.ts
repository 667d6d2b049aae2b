// Reads a shard's proof back from its digest.
import type { ShardProof, StoredText } from '../domain/shard-proof.ts';
import { VERDICTS } from '../domain/verdict.ts';
import { clip } from '../text/text.ts';
import { fieldsOf, isFields, listOf, numberOf, positiveOf, textOf } from './fields.ts';

const LONGEST_TEXT = 4_000;

function storedIn(value: unknown): StoredText {
  const { en, zh } = fieldsOf(value);
  return { en: clip(textOf(en), LONGEST_TEXT), zh: clip(textOf(zh), LONGEST_TEXT) || undefined };
}

function rulingIn(value: unknown): ShardProof['ruling'] {
  const { rule, verdict: stated, fromChange, because } = fieldsOf(value);
  const verdict = VERDICTS.find((known) => known === stated);
  if (!verdict || !/^[a-z]+(-[a-z]+){1,8}$/.test(textOf(rule))) return undefined;
  return {
    rule: textOf(rule),
    verdict,
    fromChange: typeof fromChange === 'boolean' ? fromChange : null,
    because: isFields(because) ? storedIn(because) : undefined,
  };
}

/** Nothing for a damaged one, since the rules can answer without it. */
export function shardProofIn(value: unknown): Readonly<{ proof?: ShardProof }> {
  const { base, head, ranIt, wasFlaky, runs, summary, ruling, suspects } = fieldsOf(value);
  if (!positiveOf(runs) || !textOf(fieldsOf(summary).en)) return {};
  const proof = {
    base: textOf(base),
    head: textOf(head),
    ranIt: ranIt === true,
    wasFlaky: wasFlaky === true,
    runs: numberOf(runs),
    summary: storedIn(summary),
    ruling: rulingIn(ruling),
    suspects: listOf(suspects)
      .map(fieldsOf)
      .map(({ file, start, commit, confirmed, reason }) => ({
        file: textOf(file),
        start: numberOf(start),
        commit: textOf(commit),
        confirmed: confirmed === true,
        reason: storedIn(reason),
      })),
  };
  return { proof };
}
