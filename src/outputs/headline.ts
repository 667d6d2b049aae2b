// The first line of every output: whether to act.
import { isQuarantined, quarantinedCount, shouldFail } from '../document/fail-on.ts';
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { RunContext } from './context.ts';
import { pushCounts } from './history-wording.ts';
import { withoutModelVerdict } from './model-wording.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { isAllQuarantined, unsteadyTests } from './upkeep-wording.ts';
import { isAside, isShownOurs, type Tone } from './wording.ts';

export type Headline = Readonly<{ tone: Tone; text: string }>;

const nothingRan = ({ totals }: TriageDocument): boolean => totals.passed + totals.failed + totals.flaky === 0;

export const isIncomplete = (document: TriageDocument): boolean =>
  document.run.status === 'incomplete' || document.run.gaps.length > 0;

function elsewhere(causes: readonly CauseJson[], { headline }: Phrasebook): string {
  if (causes.every((cause) => cause.onBase === 'fails')) return headline.baseFails;
  const adviceFor: Partial<Record<CauseJson['verdict'], string>> = headline.advice;
  const advice = new Set(causes.map((cause) => adviceFor[cause.verdict]));
  const [only] = advice;
  return (advice.size === 1 && only) || headline.elsewhere(causes.length);
}

const isOpenFlake = (cluster: CauseJson): boolean =>
  isAside(cluster) && withoutModelVerdict(cluster).fromChange !== false && !isAllQuarantined(cluster);

/** Whose the failures are. Undefined when none turned the run red or comes from the change. */
function blame(document: TriageDocument, subject: string, say: Phrasebook): Headline | undefined {
  const { headline, explained } = say;
  const all = document.clusters.length;
  const causes = document.clusters
    .filter((cluster) => !isAside(cluster) && !isQuarantined(cluster, document))
    .map(withoutModelVerdict);
  const ours = causes.filter((cause) => cause.fromChange === true).length;
  const undecided = causes.filter((cause) => cause.fromChange === null).length;
  const lead = (usual: string) => (nothingRan(document) ? headline.noTestRan : usual);

  if (ours > 0) {
    const shown = causes.filter(isShownOurs).length;
    const counted = shown || ours;
    const text = headline.comesFrom(counted, all, subject, shown > 0);
    const others = ours - counted + undecided;
    const more = others > 0 ? headline.moreMay(others) : '';
    if (document.run.status === 'passed') return { tone: 'doubt', text: explained(headline.onlyOnRetry, text) };
    return { tone: 'broken', text: explained(lead(shown > 0 ? headline.needsFix : headline.needsLook), text + more) };
  }
  if (undecided > 0) {
    const isNew = causes.every(
      ({ fromChange, onBase, tests }) => fromChange !== null || (onBase === 'passes' && tests.length > 0),
    );
    const text = document.change
      ? headline.mayComeFrom(undecided, all, subject, isNew)
      : headline.nothingToCompare(all);
    return { tone: 'doubt', text: explained(lead(headline.needsLook), text) };
  }
  // What failed may lie elsewhere, but the flakes fail such a run too.
  if (causes.length === 0 || (document.run.failedOnFlaky && document.clusters.some(isOpenFlake))) return undefined;
  if (nothingRan(document))
    return { tone: 'doubt', text: explained(headline.untested(subject), elsewhere(causes, say)) };
  if (isIncomplete(document)) return { tone: 'doubt', text: headline.incompleteButCleared(subject) };
  return { tone: 'elsewhere', text: explained(headline.notThis(subject), elsewhere(causes, say)) };
}

/** With triage turned off, only what failed. */
function untriagedFailure({ totals }: TriageDocument, { headline }: Phrasebook): Headline | undefined {
  if (totals.failed > 0) return { tone: 'broken', text: headline.testsFailed(totals.failed) };
  return totals.runErrors > 0 ? { tone: 'broken', text: headline.runHadErrors } : undefined;
}

export function headlineOf(document: TriageDocument, { subject = 'change' }: RunContext): Headline {
  const say = phrasebookOf(document);
  const { headline } = say;
  const { totals } = document;
  const failure = document.triaged === false ? untriagedFailure(document, say) : blame(document, subject, say);
  if (failure) return failure;
  if (document.run.status === 'failed' && !shouldFail(document, 'any'))
    return {
      tone: 'elsewhere',
      text: say.quarantine.notBlocked(totals.failed + (document.run.failedOnFlaky ? totals.flaky : 0)),
    };
  if (document.run.failedOnFlaky) return { tone: 'broken', text: headline.retryNotAllowed(totals.flaky) };
  if (nothingRan(document))
    return document.run.status === 'passed' && totals.total === 0
      ? { tone: 'clear', text: headline.nothingToRun }
      : { tone: 'doubt', text: headline.untested(subject) };
  if (isIncomplete(document) && totals.failed === 0) return { tone: 'doubt', text: headline.incomplete };
  if (document.run.status === 'failed')
    return { tone: 'doubt', text: say.explained(headline.needsLook, headline.runFailed) };
  const unsteady = unsteadyTests(document).length;
  if (unsteady > 0) return { tone: 'doubt', text: say.repeated.headline(unsteady) };
  if (totals.flaky > 0) return { tone: 'flaky', text: headline.neededRetry(totals.flaky) };
  return { tone: 'clear', text: headline.allClear(totals.passed) };
}

/** The gaps that the headline has not named already. */
export const gapsOf = (document: TriageDocument): string[] =>
  document.run.gaps.filter((gap) => !(nothingRan(document) && gap === phrasebookOf(document).alreadySaid.noTestsRan));

/** "14 failed", "212 passed", "4 of 4 shards". */
export function countsOf(document: TriageDocument): string[] {
  const {
    totals,
    run: { shards },
  } = document;
  const { run, quarantine } = phrasebookOf(document);
  const quarantined = quarantinedCount(document);
  const outcomes = (['failed', 'flaky', 'passed', 'skipped'] as const).filter((outcome) => totals[outcome] > 0);
  return [
    ...(totals.runErrors > 0 ? [run.errors(totals.runErrors)] : []),
    ...outcomes.map((outcome) => run.outcome(totals[outcome], run.outcomes[outcome])),
    ...(quarantined > 0 ? [quarantine.total(quarantined)] : []),
    ...(shards && shards.total > 1 ? [run.shards(shards.found, shards.total)] : []),
    ...pushCounts(document),
  ];
}

/** Where to read on. */
export function linksOf({ triageUrl, reportUrl, runUrl }: RunContext, { run: { links } }: Phrasebook) {
  return [
    { label: links.triage, url: triageUrl },
    { label: links.report, url: reportUrl },
    // Reports are a run's artifacts, so the run's page is the next best way to them.
    { label: reportUrl ? links.run : links.runAndReport, url: runUrl },
  ].filter(({ url }) => url);
}

/** Nothing for anyone to read: the run is green, and the change hides no failure and adds no flaky test. */
export const isAllClear = (document: TriageDocument): boolean =>
  document.run.status === 'passed' &&
  document.clusters.length === 0 &&
  !document.addedQuarantine &&
  unsteadyTests(document).length === 0;
