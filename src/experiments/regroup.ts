// Experiments correct the grouping: tests that a run tells apart are split, and causes that one revert cures are joined.
import { causesOf } from '../clusters/causes.ts';
import { hunkKeyOf } from '../clusters/marks.ts';
import type { Cause, Judged } from '../domain/case.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { judge } from '../verdicts/judge.ts';
import { likenessOf } from './batch.ts';
import { type Conclusion, type Experiment, type FinishedExperiment, keyOf, revertOf } from './experiment.ts';
import type { Experimenter } from './experimenter.ts';
import { type Inquiry, leadOf, takeResult } from './inquiry.ts';
import { overlap } from './revert.ts';
import { MOST_SUSPECTS } from './ruling.ts';
import { isGone } from './steps.ts';

const ON_HEAD: Experiment = { on: 'head', scope: 'test', times: 1 };

/** The run in which the sibling did the opposite of the diagnosed test. */
function partingOf(
  sibling: Judged,
  { finished, conclusion }: Inquiry,
  experimenter: Experimenter,
): FinishedExperiment | undefined {
  if (['intermittent', 'worse-on-head', 'new-race', 'comes-and-goes'].includes(conclusion.kind)) return undefined;
  const cure = conclusion.kind === 'confirmed' && keyOf(revertOf(conclusion.hunks, 'test'));
  const repeats = experimenter.seen(sibling, ON_HEAD)[0]?.result.outcome === 'same';
  for (const { experiment, result, otherTest } of finished) {
    const isDeciding = experiment.on === 'head' || experiment.on === 'base' || keyOf(experiment) === cure;
    const own = experimenter.seen(sibling, experiment)[0]?.result;
    if (otherTest || !isDeciding || !own || experiment.times > 1) continue;
    if ((own.outcome === 'same' && isGone(result)) || (repeats && isGone(own) && result.outcome === 'same'))
      return { experiment, result: own, otherTest: sibling.finding.test?.title };
  }
  return undefined;
}

/** Takes the tests that have another cause out of the inquiry, with those that are like them, and returns that cause. */
export function splitOff(inquiry: Inquiry, experimenter: Experimenter): Cause[] {
  const { cause, siblings, conclusion } = inquiry;
  const partings = siblings.map((sibling) => partingOf(sibling, inquiry, experimenter));
  const strays = siblings.filter((_, index) => partings[index]);
  const [lead, ...rest] = cause.cases;
  const stayers = [lead, ...siblings.filter((sibling) => !strays.includes(sibling))];
  const isLike = (c: Judged, others: readonly Judged[]) => others.some((other) => likenessOf(other) === likenessOf(c));
  const followers = rest.filter((c) => !strays.includes(c) && isLike(c, strays) && !isLike(c, stayers));
  const leaving = [...strays, ...followers];
  const cure = conclusion.kind === 'confirmed' ? conclusion.hunks : [];
  const [first, ...others] = leaving.map((c) =>
    judge({ ...c, ranked: c.ranked.filter(({ hunk }) => !cure.some((undone) => overlap(undone.hunk, hunk))) }),
  );
  if (!first) return [];
  inquiry.finished.push(...partings.filter((parting) => parting !== undefined));
  inquiry.siblings = stayers.slice(1);
  inquiry.cause = { ...cause, cases: [lead, ...rest.filter((c) => !leaving.includes(c))] };
  return [{ id: shortHash(`${cause.id}\n${first.finding.key}`, cause.id.length), cases: [first, ...others] }];
}

/** Another cause's conclusion, if its revert made this one's test pass too. */
export function sharedCure(
  inquiry: Inquiry,
  conclusions: Iterable<Conclusion>,
  experimenter: Experimenter,
): Conclusion | undefined {
  for (const conclusion of conclusions) {
    if (conclusion.kind !== 'confirmed' || !inquiry.reproduced) continue;
    const revert = revertOf(conclusion.hunks, inquiry.reproduced.scope);
    if (experimenter.seen(leadOf(inquiry), revert)[0]?.result.outcome !== 'passed') continue;
    takeResult(inquiry, revert, experimenter);
    return conclusion;
  }
  return undefined;
}

const cureOf = ({ conclusion }: Inquiry) =>
  conclusion.kind === 'confirmed' ? keyOf(revertOf(conclusion.hunks, 'test')) : undefined;

/** The first inquiry with the tests of the rest, and with the hunks and the passing run of each that had another cure. */
function joined([first, ...rest]: readonly [Inquiry, ...Inquiry[]]): Inquiry {
  const others = [...groupBy([first, ...rest], cureOf).values()].slice(1).map(([other]) => other);
  const lead = leadOf(first);
  const suspects = [first, ...others].flatMap((inquiry) => leadOf(inquiry).candidates);
  const candidates = [...groupBy(suspects, ({ hunk }) => hunk.id).values()].map(([one]) => one).slice(0, MOST_SUSPECTS);
  const cures = others.flatMap((other) =>
    other.finished
      .filter(({ experiment, otherTest }) => !otherTest && keyOf(experiment) === cureOf(other))
      .map((run) => ({ ...run, otherTest: leadOf(other).finding.test?.title })),
  );
  const cases = [...first.cause.cases.slice(1), ...rest.flatMap(({ cause }) => cause.cases)];
  return {
    ...first,
    cause: { ...first.cause, cases: [{ ...lead, candidates }, ...cases] },
    finished: [...first.finished, ...cures],
  };
}

/**
 * Causes that one revert cures are one, and so are the hunks of one deliberate edit. Causes that the base cleared are
 * grouped anew, since reading keeps an undecided failure apart from a cleared one.
 */
export function joinedByProof(inquiries: readonly Inquiry[]): Inquiry[] {
  const cleared = inquiries.map(leadOf).filter(({ ruling }) => ruling.rule === 'same-on-base');
  const causeOf = new Map(causesOf(cleared).flatMap((cause) => cause.cases.map((c) => [c, cause] as const)));
  const byCure = [...groupBy(inquiries, (one) => cureOf(one) ?? causeOf.get(leadOf(one)) ?? one).values()].map(joined);
  const editOf = (one: Inquiry) =>
    cureOf(one) && leadOf(one).ruling.verdict === 'drift' ? hunkKeyOf(leadOf(one)) : undefined;
  return [...groupBy(byCure, (one) => editOf(one) ?? one).values()].map(joined);
}
