// One way to search, for the HTML report and the MCP server.
import type { CauseJson } from '../document/schema.ts';
import type { Phrasebook } from './phrasebook.ts';
import { ownership, placeOf, verdictName } from './wording.ts';

/** No page shows the backticks, so nobody would type them. */
export const searchable = (...parts: readonly (string | undefined)[]): string =>
  parts.join('\n').replaceAll('`', '').toLowerCase();

/** Each must occur, in any order. What stands in double quotes is one word. */
export const wordsIn = (query: string): string[] =>
  [...searchable(query).matchAll(/"([^"]+)"(?!\S)|\S+/g)].map(([word, quoted]) => quoted ?? word);

export const hasAll = (words: readonly string[], ...texts: readonly string[]): boolean =>
  words.every((word) => texts.some((text) => text.includes(word)));

/** What a cause's card shows, its tests aside. */
export function textOfCause(cause: CauseJson, say: Phrasebook): string {
  const { diagnosis, error, context } = cause;
  return searchable(
    ...[cause.id, cause.title, cause.verdict, cause.rule, verdictName(cause, say), ownership(cause, 'change', say)],
    ...[diagnosis.summary, diagnosis.rootCause, diagnosis.rulesRootCause, ...diagnosis.suggestions],
    ...[error.message, error.file && placeOf({ file: error.file, lines: [error.line] })],
    ...[cause.experiments?.summary, cause.fix?.diff, cause.updateSnapshots, ...cause.owners],
    ...[context?.commit, context?.commitSubject, context?.file],
    ...cause.evidence.flatMap(({ summary, excerpt }) => [summary, excerpt]),
    ...(cause.neighbours ?? []).map(({ title }) => title),
    ...[...cause.suspects, ...cause.leads].flatMap((one) => [
      placeOf(one),
      one.commit,
      one.commitSubject,
      one.commitAuthor,
      one.reason,
      one.diff,
    ]),
  );
}
