import type { Cluster, TriageDocument } from '../document/schema.ts';
import { diffLines } from './diff-lines.ts';
import { countsOf, gapsOf, headlineOf } from './headline.ts';
import { failingSince, fixedLines, flakeRate, flakeRecord, neighbourLine } from './history-wording.ts';
import { firstLines, oneLine, printable, withoutBlankLines, withoutCommands } from './printable.ts';
import {
  baselineNote,
  flakeWarning,
  GRADE_NAMES,
  isOpen,
  ownership,
  placeOf,
  reachOf,
  sentences,
  sortEvidence,
  type Tone,
  testName,
  testPlace,
  toneOf,
  verdictName,
} from './wording.ts';

const STYLES = { plain: '', bold: '1', dim: '2', red: '31', green: '32', cyan: '36' } as const;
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
const MOST_TESTS = 5;
const NARROWEST = 40;
const WIDEST = 120;
const LABEL_WIDTH = 9;

/** A paragraph of the output. Only prose is wrapped: a diff or a command must survive copying. */
type Row = Readonly<{ text: string; label?: string; style?: string; indent?: number; verbatim?: boolean }>;

const BLANK: Row = { text: '' };

/** The triage for a terminal or a job's log. */
export function renderText(document: TriageDocument, { color, width }: { color: boolean; width: number }): string {
  const { tone, text } = headlineOf(document, {});
  const { clusters } = document;
  const subject = document.change && 'change';
  const listed = clusters.slice(MOST_SECTIONS, MOST_SECTIONS + MOST_LINES);
  const unlisted = clusters.length - MOST_SECTIONS - MOST_LINES;
  const fresh = new Set(document.sinceLastPush?.new);
  const fixed = fixedLines(document).map((line) => ({ text: line }));
  const counts = countsOf(document).join(' · ');
  const rows: Row[] = [
    { text, style: TONE_STYLES[tone] },
    ...(counts ? [{ text: counts, style: STYLES.dim }] : []),
    ...gapsOf(document).map((gap) => ({ label: 'Gap', text: gap })),
    ...clusters
      .slice(0, MOST_SECTIONS)
      .flatMap((cluster, index) => [BLANK, heading(cluster, index), ...cause(cluster, subject, fresh.has(cluster.id))]),
    ...(listed.length > 0 ? [BLANK] : []),
    ...listed.map((cluster, index) => heading(cluster, MOST_SECTIONS + index)),
    ...(listed.length > 0
      ? [BLANK, { text: sentences(unlisted > 0 && `And ${unlisted} more.`, '--format json has every cause in full.') }]
      : []),
    ...(fixed.length > 0 ? [BLANK, ...labelled('Fixed', fixed)] : []),
    ...(document.notes.length > 0 ? [BLANK] : []),
    ...document.notes.map((note) => ({ label: 'Note', text: note })),
  ];
  const columns = Math.min(WIDEST, Math.max(NARROWEST, width || WIDEST));
  return `${rows.flatMap((row) => layOut(row, columns, color)).join('\n')}\n`;
}

const heading = (cluster: Cluster, index: number): Row => ({
  text: `${index + 1}. ${verdictName(cluster)} · ${reachOf(cluster)} · ${cluster.title}`,
  style: TONE_STYLES[toneOf(cluster)],
});

/** Puts the label on the first of the rows, and the others under it. */
const labelled = (label: string, rows: readonly Row[]): Row[] =>
  rows.map((row, index) => ({ ...row, label: index === 0 ? label : '' }));

function cause(cluster: Cluster, subject: string | undefined, isNew: boolean): Row[] {
  const { diagnosis, context, tests, rerun } = cluster;
  const { key, missing } = sortEvidence(cluster);
  const errorLines = firstLines(withoutBlankLines(cluster.error.message), 12).filter(Boolean);
  const moreTests = tests.length > MOST_TESTS ? [{ text: `and ${tests.length - MOST_TESTS} more` }] : [];
  const testRows = tests.slice(0, MOST_TESTS).map((test) => ({
    text: sentences(testPlace(test), testName(test), test.project && `(${test.project})`, onBase(test)),
  }));
  return [
    {
      text: sentences(
        ownership(cluster, subject),
        isNew && 'New since the last push.',
        diagnosis.rootCause,
        baselineNote(cluster),
        failingSince(cluster, cluster.failingSince?.commit?.slice(0, 7)),
        flakeRecord(cluster),
        flakeWarning(cluster),
      ),
    },
    BLANK,
    ...labelled(
      'Seen',
      key.map(({ summary }) => ({ text: summary })),
    ),
    ...labelled('Suspect', suspectRows(cluster)),
    ...labelled('Tried', cluster.experiments ? [{ text: cluster.experiments.summary }] : []),
    ...(context
      ? [
          {
            label: 'Context',
            text: `${context.file} last changed in ${context.commit.slice(0, 7)} "${context.commitSubject}".`,
          },
        ]
      : []),
    ...labelled(
      'Error',
      cluster.suspects.length > 0 ? [] : errorLines.map((text) => ({ text, verbatim: true, style: STYLES.dim })),
    ),
    ...labelled('Missing', isOpen(cluster) ? missing.map(({ summary }) => ({ text: summary })) : []),
    ...labelled('Tests', [...testRows, ...moreTests]),
    ...labelled(
      'Similar',
      (cluster.neighbours ?? []).map((past) => ({ text: neighbourLine(past) })),
    ),
    ...labelled('Next', [
      ...diagnosis.suggestions.slice(0, isOpen(cluster) ? 2 : 1).map((text) => ({ text })),
      ...(rerun ? [{ text: rerun, verbatim: true, style: STYLES.cyan }] : []),
    ]),
  ].map((row) => ({ ...row, indent: 3 }));
}

const onBase = ({ history }: Cluster['tests'][number]) =>
  history && `· base: ${history.lastResults.join(' ')}, ${flakeRate(history)}`;

function suspectRows({ suspects: [suspect] }: Cluster): Row[] {
  if (!suspect) return [];
  const commit = `${suspect.commit.slice(0, 7)} "${suspect.commitSubject}"`;
  return [
    { text: `${GRADE_NAMES[suspect.grade]}: ${placeOf(suspect)} in ${commit}`, style: STYLES.bold },
    { text: suspect.reason },
    ...diffLines(suspect).map((text) => ({
      text,
      verbatim: true,
      style: text.startsWith('-') ? STYLES.red : text.startsWith('+') ? STYLES.green : STYLES.dim,
    })),
  ];
}

function layOut(
  { text, label, style = STYLES.plain, indent = 0, verbatim }: Row,
  columns: number,
  color: boolean,
): string[] {
  const paint = (part: string, codes: string) =>
    color && codes && part.trim() ? `\u001b[${codes}m${part}\u001b[0m` : part;
  const gutter = label === undefined ? 0 : LABEL_WIDTH;
  const lines = verbatim
    ? [printable(text).replaceAll('\n', ' ')]
    : wrap(oneLine(text, 1200), columns - indent - gutter);
  // Commands are defused last, as wrapping can move `::` to the start of a line.
  return lines.map((line, index) =>
    `${' '.repeat(indent)}${paint((index === 0 ? (label ?? '') : '').padEnd(gutter), STYLES.dim)}${paint(withoutCommands(line), style)}`.trimEnd(),
  );
}

/** Breaks at spaces only, so that a path stays whole and a terminal can link it. */
function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= columns) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
