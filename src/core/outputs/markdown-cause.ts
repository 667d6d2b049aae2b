// One cause in Markdown, at four lengths: an entry, a line, a section, and the section's folded details.
import type { Cluster, Suspect } from '../document/schema.ts';
import { plural } from '../model/text.ts';
import { VERDICTS } from '../model/verdict.ts';
import { diffLines } from './diff-lines.ts';
import { failingSince, flakeRate, flakeRecord, neighbourLine } from './history-wording.ts';
import { blocks, bullets, code, excerpt, fence, folded, link, prose, urlPath } from './markup.ts';
import { oneLine, printable, withoutBlankLines } from './printable.ts';
import {
  baselineNote,
  flakeWarning,
  GRADE_NAMES,
  isAside,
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

export const ICONS: Record<Tone, string> = {
  broken: '🔴',
  stale: '🟠',
  doubt: '🟡',
  flaky: '🔁',
  elsewhere: '⚪',
  clear: '✅',
};

export type Setting = Readonly<{
  repositoryUrl: string | undefined;
  head: string | undefined;
  /** What to call the change. Undefined when there was none to compare. */
  subject: string | undefined;
  /** With a single cause, the headline has said whose it is. */
  alone: boolean;
  /** Ids of the causes that the last push did not have. */
  fresh: ReadonlySet<string>;
  takesCorrections: boolean;
}>;

const LEAD_ERROR_LINES = 8;
const MOST_ERROR_LINES = 30;
const MOST_FACTS = 12;
const RESULT_ICONS = { passed: ICONS.clear, failed: '❌', flaky: ICONS.flaky };
const LONGEST_COMMAND = 600;

export const commitLink = (sha: string, repositoryUrl: string | undefined): string =>
  link(code(sha.slice(0, 7)), repositoryUrl && `${repositoryUrl}/commit/${urlPath(sha)}`);

function fileLink(label: string, file: string, anchor: string, { repositoryUrl, head }: Setting): string {
  // Without `plain`, GitHub renders a Markdown file and ignores the line.
  const query = /\.mdx?$/i.test(file) ? '?plain=1' : '';
  const url = repositoryUrl && head && `${repositoryUrl}/blob/${urlPath(`${head}/${file}`)}${query}${anchor}`;
  return link(code(label), url);
}

function hunkLink(suspect: Suspect, setting: Setting): string {
  const [first, last] = suspect.lines;
  return fileLink(placeOf(suspect), suspect.file, `#L${first}${last > first ? `-L${last}` : ''}`, setting);
}

const commitPhrase = (at: { commit: string; commitSubject: string }, setting: Setting): string =>
  sentences(commitLink(at.commit, setting.repositoryUrl), at.commitSubject && `“${prose(at.commitSubject, 80)}”`);

const suspectLine = (suspect: Suspect, setting: Setting): string =>
  `**${GRADE_NAMES[suspect.grade]}:** ${hunkLink(suspect, setting)} in ${commitPhrase(suspect, setting)}. ${prose(suspect.reason, 400)}`;

const heading = (cluster: Cluster): string =>
  `${ICONS[toneOf(cluster)]} ${verdictName(cluster)} · ${reachOf(cluster)} · ${prose(cluster.title, 160)}`;

/** What and where, for the list that lets a phone's first screen hold every cause. */
export function causeEntry(cluster: Cluster, setting: Setting): string {
  const [suspect] = cluster.suspects;
  const where = suspect && sentences(suspect.grade === 'possible' && 'perhaps', hunkLink(suspect, setting));
  return `${ICONS[toneOf(cluster)]} ${verdictName(cluster)} · ${where ?? prose(cluster.title, 160)}`;
}

export function causeLine(cluster: Cluster, setting: Setting): string {
  const [suspect] = cluster.suspects;
  const [test] = cluster.tests;
  if (suspect)
    return `${heading(cluster)} · ${GRADE_NAMES[suspect.grade].toLowerCase()}: ${hunkLink(suspect, setting)}`;
  return test ? `${heading(cluster)} · ${code(testPlace(test))}` : heading(cluster);
}

/** A command that was cut short would run something else. */
const command = (rerun: string | undefined): string | false =>
  !!rerun && rerun.length <= LONGEST_COMMAND && fence('sh', [printable(rerun)]);

/** Running the test on another machine says nothing about an outage on CI. */
const isWorthRunning = ({ fromChange, verdict }: Cluster): boolean => fromChange !== false || verdict === 'flake';

export function causeSection(cluster: Cluster, setting: Setting): string {
  const { diagnosis, context } = cluster;
  const [suspect] = cluster.suspects;
  const [nextStep] = diagnosis.suggestions;
  const { key, missing } = sortEvidence(cluster);
  const message = withoutBlankLines(cluster.error.message);
  const firstFailing = cluster.failingSince?.commit;
  const owner = setting.alone && !isAside(cluster) ? '' : ownership(cluster, setting.subject);
  return blocks(
    `#### ${heading(cluster)}`,
    sentences(
      owner && `**${owner}**`,
      setting.fresh.has(cluster.id) && '**New since the last push.**',
      prose(diagnosis.rootCause),
      baselineNote(cluster),
      failingSince(cluster, firstFailing && commitLink(firstFailing, setting.repositoryUrl)),
      prose(flakeRecord(cluster)),
      flakeWarning(cluster),
    ),
    bullets(key.map(({ summary }) => prose(summary, 400))),
    // With no verdict and no hunk, the error itself is the best lead.
    cluster.verdict === 'unknown' && !suspect && message && excerpt('text', message, LEAD_ERROR_LINES),
    suspect && suspectLine(suspect, setting),
    suspect?.diff && fence('diff', diffLines(suspect)),
    cluster.experiments && `**Experiments:** ${prose(cluster.experiments.summary, 700)}`,
    context &&
      `For context, ${fileLink(context.file, context.file, '', setting)} last changed in ${commitPhrase(context, setting)}.`,
    isOpen(cluster) && missing.length > 0 && `**Missing evidence:** ${missingEvidence(cluster)}`,
    nextStep && `**Next:** ${prose(nextStep, 400)}`,
    isWorthRunning(cluster) && command(cluster.rerun),
  );
}

const missingEvidence = (cluster: Cluster): string =>
  sentences(
    ...sortEvidence(cluster)
      .missing.slice(0, 3)
      .map(({ summary }) => prose(summary, 300)),
  );

function testList({ tests }: Cluster, most: number): string {
  const rows = tests
    .slice(0, most)
    .map((test) =>
      sentences(
        code(testPlace(test)),
        prose(testName(test), 200),
        test.project && `(${prose(test.project, 40)})`,
        test.outcome === 'flaky' && '· passed on retry',
        test.history &&
          `· base: ${test.history.lastResults.map((result) => RESULT_ICONS[result]).join('')} ${prose(flakeRate(test.history))}`,
      ),
    );
  return bullets(tests.length > most ? [...rows, `and ${tests.length - most} more`] : rows);
}

function docsLink(url: string): string {
  const page = /^https:\/\/playwright\.dev\/docs\/(?:api\/class-)?([a-z-]+)/.exec(url)?.[1];
  return link(page ? `Playwright: ${page.replaceAll('-', ' ')}` : code(url.replace(/^https?:\/\//, ''), 60), url);
}

function basis({ verdict, decidedBy, rule, confidence }: Cluster): string | false {
  const by = { rules: `rule ${code(rule)}`, experiment: 'an experiment', person: 'a person', model: 'a model' };
  if (decidedBy === 'person') return `Decided by ${by.person}.`;
  return verdict !== 'unknown' && `Decided by ${by[decidedBy]}, with ${Math.round(confidence * 100)}% confidence.`;
}

const howToCorrect = ({ id }: Cluster): string =>
  `**Wrong?** With write access, comment ${code(`/faultline ${id} VERDICT`)} and re-run the job. ` +
  `Verdicts: ${VERDICTS.join(', ')}.`;

export function causeDetails(cluster: Cluster, setting: Setting, mostTests: number): string {
  const { diagnosis, error, tests } = cluster;
  const { other, missing } = sortEvidence(cluster);
  const facts = [...other, ...(isOpen(cluster) ? [] : missing)].slice(0, MOST_FACTS);
  const titled = (title: string, list: string) => list !== '' && `**${title}**\n\n${list}`;
  const errorPlace =
    error.file &&
    fileLink(
      error.line ? `${error.file}:${error.line}` : error.file,
      error.file,
      error.line ? `#L${error.line}` : '',
      setting,
    );
  const listed = tests.length === 1 ? 'the test' : `the ${tests.length} tests`;
  return folded(
    tests.length > 0 ? `Evidence, error and ${listed}` : 'Evidence and error',
    blocks(
      diagnosis.summary && `**In plain words:** ${prose(diagnosis.summary)}`,
      titled('Evidence', bullets(facts.map(({ summary }) => prose(summary, 400)))),
      oneLine(error.message, 10) &&
        blocks(
          sentences('**Error**', errorPlace && `at ${errorPlace}`),
          excerpt('text', error.message, MOST_ERROR_LINES),
        ),
      titled('Other suspects', bullets(cluster.suspects.slice(1).map((suspect) => suspectLine(suspect, setting)))),
      titled('Also try', bullets(diagnosis.suggestions.slice(1, 6).map((step) => prose(step, 400)))),
      titled(plural(tests.length, 'test'), testList(cluster, mostTests)),
      !isWorthRunning(cluster) && command(cluster.rerun),
      titled(
        'Similar past failures',
        bullets((cluster.neighbours ?? []).map((past) => prose(neighbourLine(past), 320))),
      ),
      sentences(
        basis(cluster),
        diagnosis.links.length > 0 && `See ${diagnosis.links.slice(0, 4).map(docsLink).join(', ')}.`,
      ),
      setting.takesCorrections && howToCorrect(cluster),
    ),
  );
}
