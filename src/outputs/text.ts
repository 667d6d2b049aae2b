import type { CauseJson, TriageDocument } from '../document/schema.ts';
import { quote } from '../text/text.ts';
import { countsOf, gapsOf, headlineOf } from './headline.ts';
import { fixedLines } from './history-wording.ts';
import { usageLine } from './model-wording.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { causeRows, errorRows, rerunRows, testLine } from './text-cause.ts';
import { BLANK, labelled, layOut, type Row, STYLES } from './text-layout.ts';
import { addedQuarantineLines, repeatLines } from './upkeep-wording.ts';
import { reachOf, sentences, type Tone, toneOf, verdictName } from './wording.ts';

const TONE_STYLES: Record<Tone, string> = {
  broken: '1;31',
  stale: '1;33',
  doubt: '1;33',
  flaky: '1;35',
  elsewhere: '1',
  clear: '1;32',
};

const MOST_SECTIONS = 20;
const MOST_LINES = 100;
const NARROWEST = 40;
const WIDEST = 120;

/** The triage for a terminal or a job's log. */
export function renderText(document: TriageDocument, { color, width }: { color: boolean; width: number }): string {
  const say = phrasebookOf(document);
  const { tone, text } = headlineOf(document, {});
  const fixed = fixedLines(document).map((line) => ({ text: line }));
  const counts = countsOf(document).join(' · ');
  const usage = usageLine(document, say, quote);
  const rows: Row[] = [
    { text, style: TONE_STYLES[tone] },
    ...(counts ? [{ text: counts, style: STYLES.dim }] : []),
    ...addedQuarantineLines(document).map((line, index) => ({ text: line, indent: index > 0 ? 2 : 0 })),
    ...gapsOf(document).map((gap) => ({ label: say.labels.gap, text: gap })),
    ...clusterRows(document, say),
    ...repeatLines(document).flatMap((line) => [BLANK, { text: line }]),
    ...(fixed.length > 0 ? [BLANK, ...labelled(say.labels.fixed, fixed)] : []),
    ...(document.notes.length > 0 ? [BLANK] : []),
    ...document.notes.map((note) => ({ label: say.labels.note, text: note })),
    ...(usage ? [BLANK, { text: usage, style: STYLES.dim }] : []),
  ];
  const columns = Math.min(WIDEST, Math.max(NARROWEST, width || WIDEST));
  return `${rows.flatMap((row) => layOut(row, columns, color)).join('\n')}\n`;
}

function clusterRows({ clusters, change, sinceLastPush, triaged }: TriageDocument, say: Phrasebook): Row[] {
  const fresh = new Set(sinceLastPush?.new);
  const heading = (cluster: CauseJson, index: number): Row => {
    const { text, style } = triaged === false ? plainHeading(cluster, say) : causeHeading(cluster, say);
    return { text: `${index + 1}. ${text}`, style };
  };
  const body = (cluster: CauseJson): Row[] =>
    (triaged === false
      ? [...errorRows(cluster), ...rerunRows(cluster)]
      : causeRows(cluster, change && 'change', fresh.has(cluster.id), say)
    ).map((row) => ({ ...row, indent: 3 }));

  const sections = clusters
    .slice(0, MOST_SECTIONS)
    .flatMap((cluster, index) => [BLANK, heading(cluster, index), ...body(cluster)]);
  if (clusters.length <= MOST_SECTIONS) return sections;
  const unlisted = clusters.length - MOST_SECTIONS - MOST_LINES;
  return [
    ...sections,
    BLANK,
    ...clusters
      .slice(MOST_SECTIONS, MOST_SECTIONS + MOST_LINES)
      .map((cluster, index) => heading(cluster, MOST_SECTIONS + index)),
    BLANK,
    { text: sentences(unlisted > 0 && say.andMoreSentence(unlisted), say.run.jsonHasAll) },
  ];
}

const causeHeading = (cluster: CauseJson, say: Phrasebook): Row => ({
  text: `${verdictName(cluster, say)} · ${reachOf(cluster, say)} · ${cluster.title}`,
  style: TONE_STYLES[toneOf(cluster)],
});

const plainHeading = ({ tests: [test], title }: CauseJson, say: Phrasebook): Row => ({
  text: test ? sentences(testLine(test, say), test.outcome === 'flaky' && `· ${say.cause.passedOnRetry}`) : title,
  style: STYLES.bold,
});
