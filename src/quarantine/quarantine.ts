// Quarantines a failure, not a test: an entry holds only while nothing shows that the failure is a new one.
import type { CauseJson } from '../document/schema.ts';
import type { Failure } from '../domain/failure.ts';
import type { Config, QuarantineEntry } from '../domain/pattern.ts';
import type { Repository } from '../domain/repository.ts';
import type { Run, Test } from '../domain/run.ts';
import { say } from '../messages/message.ts';
import { compareText, quote } from '../text/text.ts';
import { readEntries } from './entries.ts';
import { covers } from './match.ts';
import { offerOf } from './offer.ts';

export type QuarantineSetting = Readonly<{
  /** As year-month-day, in UTC. */
  today: string;
  fromFork?: boolean;
}>;

type Mark = Pick<CauseJson['tests'][number], 'quarantined' | 'quarantine'>;

type FailsAnew = (failure: Failure) => boolean;

const MOST_UNMATCHED = 5;

export type Quarantine = Awaited<ReturnType<typeof openQuarantine>>;

export async function openQuarantine(
  run: Run,
  config: Config,
  repository: Repository | undefined,
  { today, fromFork = false }: QuarantineSetting,
) {
  const { entries, added, notes } = await readEntries(config, repository, fromFork);
  const latestFirst = entries.toSorted((a, b) => compareText(b.until, a.until));
  const isFor = (test: Test) => (entry: QuarantineEntry) => covers(entry, test, run.rootDirs);

  function markOf(failure: Failure, fromChange: boolean | null, failsAnew: FailsAnew): Mark | undefined {
    const { test } = failure;
    const entry = test && latestFirst.find(isFor(test));
    if (!entry) return undefined;
    const { until, reason } = entry;
    const objections = [
      ['expired', until < today],
      ['from-change', fromChange === true],
      ['new-failure', failsAnew(failure)],
      // Those tests have no entry, and nothing shows that they would pass.
      ['skips-others', test.outcome === 'failed' && run.passedOverIn?.includes(test.file)],
    ] as const;
    const [blocks] = objections.find(([, holds]) => holds) ?? [];
    return { quarantined: blocks === undefined, quarantine: { until, reason, blocks } };
  }

  return {
    entries,
    notes,
    added: added.length > 0 ? { entries: [...added], count: !fromFork } : undefined,
    /** What the document says of each cause, once the base's history is read. */
    given: (failsAnew: FailsAnew) => ({
      markOf: (failure: Failure, fromChange: boolean | null) => markOf(failure, fromChange, failsAnew),
      offerOf: (cause: CauseJson) => offerOf(cause, config, today),
    }),
    unmatched: () =>
      entries
        .filter((entry) => !run.tests.some((test) => isFor(test)(entry)))
        .slice(0, MOST_UNMATCHED)
        .map(({ test }) => say.quarantine.matchesNothing(quote(test, 120), quote(config.file ?? '', 120))),
  };
}
