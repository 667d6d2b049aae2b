// One cause in Markdown, at three lengths: an entry, a line and a section.

import type { CauseJson, Suspect } from '../document/schema.ts';
import { printable, withoutBlankLines } from '../text/printable.ts';
import { diffLines } from './diff-lines.ts';
import { commitUrl, fileUrl } from './github-urls.ts';
import { failingSince, flakeRecord } from './history-wording.ts';
import { firstHunk, namedHunks } from './hunks.ts';
import { fixSection } from './markdown-patches.ts';
import { blocks, bullets, code, excerpt, fence, link, prose } from './markup.ts';
import { isModelProse, modelCaveats, withoutModelVerdict } from './model-wording.ts';
import type { Phrasebook } from './phrasebook.ts';
import { causeUrl, testUrl } from './test-urls.ts';
import { mergedPullNote, quarantineLines } from './upkeep-wording.ts';
import {
  baselineNote,
  flakeWarning,
  isAside,
  isOpen,
  nextTitle,
  ownership,
  placeOf,
  reachOf,
  type Span,
  sentences,
  sortEvidence,
  type Tone,
  testPlace,
  toneOf,
  verdictName,
} from './wording.ts';

export const ICONS: Record<Tone, string> = {
  broken: '🔴',
  stale: '🟠',
  doubt: '🟡',
  flaky: '🔁',
  elsewhere: '⚪',
  clear: '✅',
};

export type Setting = Readonly<{
  say: Phrasebook;
  repositoryUrl: string | undefined;
  head: string | undefined;
  /** What to call the change. Undefined when there was none to compare. */
  subject: string | undefined;
  /** With a single cause, the headline has said whose it is. */
  alone: boolean;
  /** Ids of the causes that the last push did not have. */
  fresh: ReadonlySet<string>;
  takesCorrections: boolean;
  fixUrls: ReadonlyMap<string, string> | undefined;
  mergedPulls?: ReadonlyMap<string, number>;
  triageUrl?: string;
  hostedReportUrl?: string;
  /** A larger patch is left out whole. */
  patchBytes: number;
}>;

const LEAD_ERROR_LINES = 8;
const MOST_OWNERS = 5;
const LONGEST_COMMAND = 600;

export const commitLink = (sha: string, repositoryUrl: string | undefined): string =>
  link(code(sha.slice(0, 7)), commitUrl(repositoryUrl, sha));

export const fileLink = (span: Span, { repositoryUrl, head }: Setting): string =>
  link(code(placeOf(span)), fileUrl(repositoryUrl, head, span));

const commitPhrase = (at: { commit: string; commitSubject: string }, setting: Setting): string =>
  sentences(commitLink(at.commit, setting.repositoryUrl), at.commitSubject && `“${prose(at.commitSubject, 80)}”`);

export const titled = (title: string, text: string, { colon }: Phrasebook): string => `**${title}${colon}** ${text}`;

export function hunkLine(hunk: Suspect, setting: Setting): string {
  const { say } = setting;
  const where = say.cause.inCommit(fileLink(hunk, setting), commitPhrase(hunk, setting));
  return sentences(where + say.stop, prose(hunk.reason, 400));
}

export const list = (title: string, items: readonly string[]) =>
  items.length > 0 && blocks(`**${title}**`, bullets(items));

function hunksSection(cluster: CauseJson, setting: Setting): string {
  const { say } = setting;
  const { quoted, listed } = namedHunks(cluster, say);
  return blocks(
    ...quoted.flatMap(({ hunk, name }) => [
      titled(name, hunkLine(hunk, setting), say),
      hunk.diff && fence('diff', diffLines(hunk)),
    ]),
    list(
      say.leads.others,
      listed.map((lead) => hunkLine(lead, setting)),
    ),
  );
}

const heading = (cluster: CauseJson, say: Phrasebook): string =>
  `${ICONS[toneOf(cluster)]} ${verdictName(cluster, say)} · ${reachOf(cluster, say)} · ${prose(cluster.title, 160)}`;

/** What and where, for the list that lets a phone's first screen hold every cause. */
export function causeEntry(cluster: CauseJson, setting: Setting): string {
  const { say } = setting;
  const [suspect] = cluster.suspects;
  const where = suspect && sentences(suspect.grade === 'possible' && say.cause.perhaps, fileLink(suspect, setting));
  // What failed says more of an undecided cause than a lead does.
  return `${ICONS[toneOf(cluster)]} ${verdictName(cluster, say)} · ${where ?? prose(cluster.title, 160)}`;
}

export function causeLine(cluster: CauseJson, setting: Setting): string {
  const { say } = setting;
  const first = firstHunk(cluster, say);
  const [test] = cluster.tests;
  const where = first
    ? say.explained(first.name.toLowerCase(), fileLink(first.hunk, setting))
    : test && code(testPlace(test));
  return where ? `${heading(cluster, say)} · ${where}` : heading(cluster, say);
}

/** A command that was cut short would run something else. */
export const command = (rerun: string | undefined): string | false =>
  !!rerun && rerun.length <= LONGEST_COMMAND && fence('sh', [printable(rerun)]);

/** Running the test on another machine says nothing about an outage on CI. */
export function isWorthRunning(cluster: CauseJson): boolean {
  const { fromChange, verdict } = withoutModelVerdict(cluster);
  return fromChange !== false || verdict === 'flake';
}

/** In code, so that nobody is notified. */
const ownersLine = ({ owners }: CauseJson, say: Phrasebook): string | false =>
  owners.length > 0 &&
  titled(
    say.owners.title,
    owners
      .slice(0, MOST_OWNERS)
      .map((owner) => code(owner, 80))
      .join(say.comma),
    say,
  );

function evidenceLinks(cluster: CauseJson, { triageUrl, hostedReportUrl, say }: Setting): string {
  const [test] = cluster.tests;
  const links = [
    [say.run.links.cause, causeUrl(triageUrl, cluster)],
    [say.run.links.test, test && testUrl(hostedReportUrl, test)],
  ] as const;
  return links.flatMap(([label, url]) => (url ? link(label, url) : [])).join(' · ');
}

function quarantineOffer({ quarantineOffer: offer }: CauseJson, { say, patchBytes }: Setting): string | false {
  if (!offer || Buffer.byteLength(offer.text) > patchBytes) return false;
  return blocks(say.quarantine.offer(code(offer.file)), fence('yaml', offer.text.split('\n').map(printable)));
}

/** What is known of the cause, and then, in a paragraph of its own, what a model makes of it. */
function account(cluster: CauseJson, setting: Setting): string {
  const { say } = setting;
  const rootCause = prose(cluster.diagnosis.rootCause);
  const firstFailing = cluster.failingSince?.commit;
  const owner = setting.alone && !isAside(cluster) ? '' : ownership(cluster, setting.subject, say);
  const byModel = isModelProse(cluster);
  const caveats = sentences(...modelCaveats(cluster, say));
  return blocks(
    sentences(
      owner && `**${owner}**`,
      setting.fresh.has(cluster.id) && `**${say.cause.isNew}**`,
      mergedPullNote(cluster, setting, link, say),
      !byModel && rootCause,
      baselineNote(cluster, say),
      failingSince(cluster, firstFailing && commitLink(firstFailing, setting.repositoryUrl), say),
      prose(flakeRecord(cluster, say)),
      flakeWarning(cluster, say),
    ),
    byModel && titled(say.model.account, rootCause, say),
    caveats && (byModel ? `**${caveats}**` : caveats),
  );
}

export function causeSection(cluster: CauseJson, setting: Setting): string {
  const { say } = setting;
  const { context } = cluster;
  const [suspect] = cluster.suspects;
  const [nextStep] = cluster.diagnosis.suggestions;
  const { key, missing } = sortEvidence(cluster);
  const lacking = isOpen(cluster) && sentences(...missing.slice(0, 3).map(({ summary }) => prose(summary, 300)));
  const message = withoutBlankLines(cluster.error.message);
  return blocks(
    `#### ${heading(cluster, say)}`,
    sentences(...quarantineLines(cluster, say).map((line) => prose(line, 400))),
    account(cluster, setting),
    bullets(key.map(({ summary }) => prose(summary, 400))),
    // With no verdict and no suspect, the error itself says the most.
    withoutModelVerdict(cluster).verdict === 'unknown' &&
      !suspect &&
      message &&
      excerpt('text', message, LEAD_ERROR_LINES),
    hunksSection(cluster, setting),
    cluster.experiments && titled(say.titles.experiments, prose(cluster.experiments.summary, 700), say),
    context && say.cause.forContext(say.cause.lastChanged(fileLink(context, setting), commitPhrase(context, setting))),
    lacking && titled(say.titles.missing, lacking, say),
    ownersLine(cluster, say),
    nextStep && titled(nextTitle(cluster, say), prose(nextStep, 400), say),
    fixSection(cluster, setting.fixUrls?.get(cluster.id), say, setting.patchBytes),
    isWorthRunning(cluster) && (command(cluster.updateSnapshots) || command(cluster.rerun)),
    quarantineOffer(cluster, setting),
    evidenceLinks(cluster, setting),
  );
}
