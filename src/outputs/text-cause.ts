// One cause, or one plain failure, as rows of the terminal text.

import type { CauseJson, Suspect } from '../document/schema.ts';
import { firstLines, withoutBlankLines, withoutCommands } from '../text/printable.ts';
import { quote } from '../text/text.ts';
import { diffLines } from './diff-lines.ts';
import { failingSince, flakeRate, flakeRecord, neighbourLine } from './history-wording.ts';
import { namedHunks } from './hunks.ts';
import { isModelProse, modelCaveats } from './model-wording.ts';
import { intactLines, MOST_PROPOSALS } from './patch.ts';
import type { Phrasebook } from './phrasebook.ts';
import { BLANK, labelled, type Row, STYLES } from './text-layout.ts';
import { quarantineLines } from './upkeep-wording.ts';
import {
  accountOf,
  baselineNote,
  flakeWarning,
  isOpen,
  ownership,
  placeOf,
  sentences,
  sortEvidence,
  testName,
  testPlace,
} from './wording.ts';

const MOST_TESTS = 5;
const MOST_PATCH_BYTES = 16_000;

const rowsOf = (texts: readonly string[]): Row[] => texts.map((text) => ({ text }));

const diffStyle = (line: string) =>
  line.startsWith('-') ? STYLES.red : line.startsWith('+') ? STYLES.green : STYLES.dim;

export const errorRows = ({ error }: CauseJson): Row[] =>
  firstLines(withoutBlankLines(error.message), 12)
    .filter(Boolean)
    .map((text) => ({ text, verbatim: true, style: STYLES.dim }));

export const rerunRows = ({ rerun, updateSnapshots }: CauseJson): Row[] =>
  [rerun, updateSnapshots].flatMap((text) => (text ? [{ text, verbatim: true, style: STYLES.cyan }] : []));

export function testLine(test: CauseJson['tests'][number], say: Phrasebook): string {
  const { history } = test;
  const results = history?.lastResults.map((result) => say.run.outcomes[result]).join(' ');
  return sentences(
    testPlace(test),
    testName(test),
    test.project && `(${test.project})`,
    history && `· ${say.explained(say.history.base, `${results}${say.comma}${flakeRate(history, say)}`)}`,
  );
}

const commitPhrase = ({ commit, commitSubject }: { commit: string; commitSubject: string }) =>
  `${commit.slice(0, 7)} "${commitSubject}"`;

function hunkRows(cluster: CauseJson, say: Phrasebook): Row[] {
  const { quoted, listed } = namedHunks(cluster, say);
  const where = (hunk: Suspect) => say.cause.inCommit(placeOf(hunk), commitPhrase(hunk));
  return [
    ...quoted.flatMap(({ hunk, name, isLead }, index) => [
      // The gutter has named the first lead already.
      { text: isLead && index === 0 ? where(hunk) : say.explained(name, where(hunk)), style: STYLES.bold },
      { text: hunk.reason },
      ...diffLines(hunk).map((text) => ({ text, verbatim: true, style: diffStyle(text) })),
    ]),
    ...listed.flatMap((lead) => [{ text: where(lead), style: STYLES.bold }, { text: lead.reason }]),
  ];
}

/** The patch starts in the first column, where `git apply` wants it. */
function patchRows(label: string, intro: string, diff: string, field: string, say: Phrasebook): Row[] {
  const lines = intactLines(diff, MOST_PATCH_BYTES);
  if (!lines || lines.some((line) => withoutCommands(line) !== line))
    return [{ label, text: sentences(intro, say.fix.notShown(quote(field))) }];
  return [
    { label, text: sentences(intro, say.fix.howToApply) },
    BLANK,
    ...lines.map((text) => ({ text, untouched: true, style: diffStyle(text) })),
  ];
}

function patches({ fix, diagnosis: { codeDiffs = [] } }: CauseJson, say: Phrasebook): Row[] {
  const intro = sentences(say.fix.intro, fix?.verified ? say.fix.verified : say.fix.unverified);
  return [
    ...(fix ? [patchRows(say.labels.patch, intro, fix.diff, 'fix.diff', say)] : []),
    ...codeDiffs
      .slice(0, MOST_PROPOSALS)
      .map(({ file, diff, verified }) =>
        patchRows(say.labels.model, say.model.proposal(quote(file, 200), verified), diff, 'diagnosis.codeDiffs', say),
      ),
  ].flatMap((rows, index) => (index > 0 ? [BLANK, ...rows] : rows));
}

const offerRows = ({ quarantineOffer: offer }: CauseJson, say: Phrasebook): Row[] =>
  offer
    ? [
        { text: say.quarantine.offer(quote(offer.file)) },
        ...offer.text.split('\n').map((text) => ({ text, verbatim: true, style: STYLES.cyan })),
      ]
    : [];

export function causeRows(cluster: CauseJson, subject: string | undefined, isNew: boolean, say: Phrasebook): Row[] {
  const { labels } = say;
  const { diagnosis, context, tests } = cluster;
  const { key, missing } = sortEvidence(cluster);
  const byModel = isModelProse(cluster);
  const known = sentences(
    ...quarantineLines(cluster, say),
    ownership(cluster, subject, say),
    isNew && say.cause.isNew,
    !byModel && diagnosis.rootCause,
    baselineNote(cluster, say),
    failingSince(cluster, cluster.failingSince?.commit?.slice(0, 7), say),
    flakeRecord(cluster, say),
    flakeWarning(cluster, say),
  );
  const steps = diagnosis.suggestions.slice(0, isOpen(cluster) ? 2 : 1);
  const moreTests = tests.length > MOST_TESTS ? [say.andMore(tests.length - MOST_TESTS)] : [];
  return [
    ...rowsOf(
      [known, byModel ? accountOf(cluster, say) : '', sentences(...modelCaveats(cluster, say))].filter(Boolean),
    ),
    BLANK,
    ...labelled(labels.seen, rowsOf(key.map(({ summary }) => summary))),
    ...labelled(cluster.suspects.length > 0 ? labels.suspect : labels.lead, hunkRows(cluster, say)),
    ...labelled(labels.tried, rowsOf(cluster.experiments ? [cluster.experiments.summary] : [])),
    ...labelled(labels.context, rowsOf(context ? [say.cause.lastChanged(context.file, commitPhrase(context))] : [])),
    ...labelled(labels.error, cluster.suspects.length > 0 ? [] : errorRows(cluster)),
    ...labelled(labels.missing, rowsOf(isOpen(cluster) ? missing.map(({ summary }) => summary) : [])),
    ...labelled(labels.tests, rowsOf([...tests.slice(0, MOST_TESTS).map((test) => testLine(test, say)), ...moreTests])),
    ...labelled(say.owners.label, rowsOf(cluster.owners.length > 0 ? [cluster.owners.join(say.comma)] : [])),
    ...labelled(labels.similar, rowsOf((cluster.neighbours ?? []).map((past) => neighbourLine(past, say)))),
    ...labelled(labels.next, [
      ...rowsOf(steps.map((step) => (byModel ? say.explained(say.model.suggests, step) : step))),
      ...rerunRows(cluster),
      ...offerRows(cluster, say),
    ]),
    ...patches(cluster, say),
  ];
}
