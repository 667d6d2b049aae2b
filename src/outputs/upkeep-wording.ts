// Quarantine and repeated tests, as prose that every output shares.

import type { CauseJson, RepeatedTest, TriageDocument } from '../document/schema.ts';
import { quote } from '../text/text.ts';
import type { RunContext } from './context.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';

const MOST_LINES = 5;

const capped = (lines: readonly string[], say: Phrasebook): string[] =>
  lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), say.andMoreSentence(lines.length - MOST_LINES)]
    : [...lines];

export const isAllQuarantined = ({ tests }: CauseJson): boolean =>
  tests.length > 0 && tests.every(({ quarantined }) => quarantined);

/** What the entries of the cause's tests say, and first why one does not hold. */
export function quarantineLines({ tests }: CauseJson, say: Phrasebook): string[] {
  const lines = tests
    .toSorted((a, b) => Number(a.quarantined ?? false) - Number(b.quarantined ?? false))
    .flatMap(({ title, quarantine }) => {
      if (!quarantine) return [];
      const { until, reason, blocks } = quarantine;
      const name = quote(title, 120);
      return blocks ? say.quarantine.blocks[blocks](name, until) : say.quarantine.holds(name, until, reason);
    });
  return capped([...new Set(lines)], say);
}

/** An introduction, then a line for each entry. Empty when the change adds none. */
export function addedQuarantineLines(document: TriageDocument, subject = 'change'): string[] {
  if (!document.addedQuarantine) return [];
  const say = phrasebookOf(document);
  const { entries, count } = document.addedQuarantine;
  const lines = entries.map(({ test, until, reason }) => say.quarantine.entry(quote(test, 120), until, reason));
  const intro = count ? say.quarantine.added(subject, entries.length) : say.quarantine.addedByFork(entries.length);
  return [intro, ...capped(lines, say)];
}

export const unsteadyTests = ({ repeatedTests = [] }: TriageDocument): RepeatedTest[] =>
  repeatedTests.filter(({ failed }) => failed > 0);

export function repeatLines(document: TriageDocument): string[] {
  const say = phrasebookOf(document);
  const unsteady = unsteadyTests(document);
  const steady = (document.repeatedTests?.length ?? 0) - unsteady.length;
  const lines = unsteady.map(({ file, line, title, project, failed, runs, error }) => {
    const name = `${quote(title, 120)} (${[quote(line ? `${file}:${line}` : file), project].filter(Boolean).join(say.comma)})`;
    const text = failed < runs ? say.repeated.flaky(name, failed, runs) : say.repeated.failsAlone(name, runs);
    return error ? `${text} ${quote(error, 160)}` : text;
  });
  return [...capped(lines, say), ...(steady > 0 ? [say.repeated.steady(steady)] : [])];
}

/** `link` is the output's own. */
export function mergedPullNote(
  { id, fromChange }: CauseJson,
  { mergedPulls, repositoryUrl }: Pick<RunContext, 'mergedPulls' | 'repositoryUrl'>,
  link: (label: string, url: string | undefined) => string,
  { baseBreak }: Phrasebook,
): string {
  const number = mergedPulls?.get(id);
  if (number === undefined) return '';
  const pull = link(`#${number}`, repositoryUrl && `${repositoryUrl}/pull/${number}`);
  return fromChange ? baseBreak.brokenBy(pull) : baseBreak.firstFailsAfter(pull);
}
