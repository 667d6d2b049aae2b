import { jaccard } from '../clusters/similarity.ts';
import type { CausePast } from '../document/past.ts';
import type { Cause, OnBaseOf } from '../domain/case.ts';
import { type Failure, identityOf, isIntermittent } from '../domain/failure.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { Sighted } from '../domain/signature.ts';
import { distinctMessages, type Message, restored, say } from '../messages/message.ts';
import { memoize } from '../text/collections.ts';
import { readBaseline, sightedOf } from './baseline.ts';
import { correctedBy } from './corrections.ts';
import { formerIdsFinder } from './former-ids.ts';
import type { Traits } from './history.ts';
import { type Neighbour, neighboursOf, settledBy } from './neighbours.ts';
import { BaseAt, onEveryBase } from './on-base.ts';
import { episodesOf } from './past-failures.ts';
import { storedKeys, traitsOf } from './past-run.ts';
import type { HistoryStore } from './store.ts';
import { baseRunsOf, failsWith, flakeRateOf, shows, streakOf, Timeline } from './timeline.ts';

const LAST_RESULTS = 5;
/** Each is compared with every past failure. */
const MOST_WITH_NEIGHBOURS = 200;

const NO_PAST: CausePast = { neighbours: [], ofTest: () => undefined };

/** What the baseline and the base branch's recorded runs say about the failures of this run. */
export type BaseHistory = Readonly<{
  onBaseOf: OnBaseOf;
  /** The test is known to have failed on the base, but never in this way. */
  failsAnew(failure: Failure): boolean;
  /** The causes after people's corrections and similar past failures have had their say, and the past of each. */
  applyTo(
    causes: readonly Cause[],
  ): Promise<Readonly<{ causes: readonly Cause[]; of(cause: Cause): CausePast; notes: readonly Message[] }>>;
}>;

const shown = ({ cause, at, similarity, label, fixed, fixedIn }: Neighbour): CausePast['neighbours'][number] => ({
  title: restored(cause.title, cause.titles),
  at,
  similarity: Math.round(100 * similarity) / 100,
  label,
  fixed,
  fixedIn,
});

function testHistory(timeline: Timeline, key: string): ReturnType<CausePast['ofTest']> {
  const results = timeline.resultsOf(key);
  if (results.length === 0) return undefined;
  return {
    runs: results.length,
    flaky: results.filter(({ outcome }) => outcome === 'flaky').length,
    flakeRate: flakeRateOf(results),
    lastResults: results.slice(-LAST_RESULTS).map(({ outcome }) => outcome),
  };
}

export async function readBaseHistory(
  baseline: readonly ReportFile[],
  store: HistoryStore | undefined,
  secrets: readonly string[],
): Promise<BaseHistory> {
  const inBaseline = await readBaseline(baseline, secrets);
  const hasNamesake = ({ titleHash }: Failure) => titleHash !== undefined;
  if (!store) {
    return {
      onBaseOf: inBaseline,
      failsAnew: (failure) => inBaseline(failure, hasNamesake(failure)) === 'differs',
      applyTo: async (causes) => ({ causes, of: () => NO_PAST, notes: [] }),
    };
  }

  const past = await store.past();
  // A run that is triaged twice is no evidence about itself.
  const history = { ...past.history, runs: past.history.runs.filter(({ id }) => id !== store.run.id) };
  const bases = past.lineages.map((lineage) => new BaseAt(history, lineage));
  const timeline = bases[0]?.before.runs.length ? bases[0].before : new Timeline(history, baseRunsOf(history));
  const keyOf = storedKeys(secrets);
  const formerIdsOf = formerIdsFinder(store, keyOf);
  const idsOf = memoize((cause: Cause) => [cause.id, ...formerIdsOf(cause)]);
  const lookedUp = new Map<unknown, Sighted>();

  // A baseline that the user chose outranks history, which can only say more about a test that passed in it.
  const onBaseOf: OnBaseOf = (failure, hasNamesake) => {
    const chosen = inBaseline(failure, hasNamesake);
    if (chosen !== 'unknown' && chosen !== 'passes') return chosen;
    const sighted = sightedOf(failure, hasNamesake);
    lookedUp.set(identityOf(failure), sighted);
    const recorded = onEveryBase(bases, { ...sighted, key: keyOf(failure.test), recovered: isIntermittent(failure) });
    return chosen === 'unknown' || recorded === 'stable' || recorded === 'flakes' ? recorded : chosen;
  };

  function failsAnew(failure: Failure): boolean {
    const chosen = inBaseline(failure, hasNamesake(failure));
    const failed = timeline.resultsOf(keyOf(failure.test)).filter(({ failures }) => failures.length > 0);
    const sighted = sightedOf(failure, hasNamesake(failure));
    const isKnown = chosen === 'fails' || chosen === 'flakes' || failed.some((result) => shows(result, sighted));
    return !isKnown && (failed.length > 0 || chosen === 'differs');
  }

  /** The base's latest runs, back to the first of those in a row that failed in this way. */
  function failingRunsOf({ cases: [{ finding, onBase }] }: Cause) {
    const sighted = onBase === 'fails' && lookedUp.get(identityOf(finding));
    return sighted ? streakOf(timeline.resultsOf(keyOf(finding.test)), failsWith(sighted)).map(({ run }) => run) : [];
  }

  async function applyTo(causes: readonly Cause[]) {
    const corrections = (await store?.corrections?.(causes.flatMap(idsOf))) ?? [];
    const episodes = episodesOf(history);
    const tokens = memoize((traits: Traits) => new Map(Object.entries(traits)));
    const isOffBase = timeline.runs.length > 0 && bases.some(({ before }) => before.runs.length === 0);
    const notes = [...(past.notes ?? []), ...(isOffBase ? [say.history.noRunNearBase] : [])];
    const base = bases[0]?.commit;
    const unseen: CausePast = { neighbours: [], ofTest: (test) => testHistory(timeline, keyOf(test)) };
    const pasts = new Map<string, CausePast>();

    const settled = causes.map((cause, index) => {
      const own = episodes.length > 0 && index < MOST_WITH_NEIGHBOURS ? tokens(traitsOf(cause)) : undefined;
      const neighbours = own ? neighboursOf(episodes, (traits) => jaccard(own, tokens(traits))) : [];
      const failing = failingRunsOf(cause);
      const [first, last] = [failing[0], failing.at(-1)?.commit];
      if (base && last && last !== base) notes.push(say.history.judgedByEarlierRun(base.slice(0, 7), last.slice(0, 7)));
      const failingSince = first && { commit: first.commit, at: first.at, runs: failing.length };
      pasts.set(cause.id, { ...unseen, neighbours: neighbours.map(shown), failingSince });
      // Of several corrections, the last stands.
      const correction = corrections.findLast(({ cluster }) => idsOf(cause).includes(cluster));
      return correction ? correctedBy(correction, cause) : settledBy(neighbours, cause);
    });
    return { causes: settled, of: ({ id }: Cause) => pasts.get(id) ?? unseen, notes: distinctMessages(notes) };
  }

  return { onBaseOf, failsAnew, applyTo };
}
