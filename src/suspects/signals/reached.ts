import { factsOf } from '../../domain/failure.ts';
import type { Place } from '../../domain/run.ts';
import type { Link } from '../../domain/suspect.ts';
import { say, sentences } from '../../messages/message.ts';
import { focusOf, isPath, placesShowing } from '../../reach/reach.ts';
import { memoizeWeakly } from '../../text/collections.ts';
import { quote } from '../../text/text.ts';
import { pathOf } from '../../text/urls.ts';
import { containsWords, normalise, wordsOf } from '../../text/words.ts';
import type { Edit } from '../edits.ts';
import { valuesOf } from '../fact-values.ts';
import { type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { nearnessToRefusal } from '../refusal.ts';
import { isGuard, RISK } from '../risk.ts';
import { isStyle } from './styles.ts';

const STRONGEST = 1.9;
/** Weighing a hunk searches the repository, so in a huge change only the nearest are weighed. */
const MOST_WEIGHED = 150;
const BROKEN_NAME = 1.2;
const RECENT_STEPS = 3;
const NEARBY_LINES = 2;
const NEARNESS = { atElement: 1.5, atLastAction: 1.25, besideElement: 1.1 };

function topicOf({ finding, testSteps }: Inquiry): Set<string> {
  const { test, symptom, sought } = finding;
  const recent = testSteps.steps.filter(({ age }) => age < RECENT_STEPS).map(({ text }) => text);
  const facts = finding.facts.map((fact) =>
    fact.kind === 'request' ? `${pathOf(fact.url)} ${fact.body ?? ''}` : fact.message,
  );
  return wordsOf(
    [test?.title, ...sought.map(({ text }) => text), ...symptom.expected, ...symptom.received, ...recent, ...facts]
      .join(' ')
      .slice(0, 4000),
  );
}

/** Shared words count for less the more hunks share them. */
function affinityTo(topic: ReadonlySet<string>, edits: readonly Edit[]): (edit: Edit) => number {
  const worth = [...topic].map(
    (word) => [word, 0.3 / Math.sqrt(edits.filter(({ words }) => words.has(word)).length)] as const,
  );
  return ({ words }) =>
    Math.min(
      1,
      worth.reduce((sum, [word, share]) => sum + (words.has(word) ? share : 0), 0),
    );
}

export const placesOfLastAction = memoizeWeakly(({ testSteps, graph }: Inquiry): readonly Place[] => {
  const actions = testSteps.steps.filter(({ acts, age, text }) => acts && age > 0 && !isPath(text));
  return actions.filter(({ age }) => age === actions.at(-1)?.age).flatMap(({ text }) => placesShowing(text, graph));
});

export const liesAt = ({ hunk }: Edit, places: readonly Place[]): boolean =>
  places.some(
    ({ file, line }) =>
      file === hunk.file && line >= hunk.start - 1 && line < hunk.start + hunk.added.length + NEARBY_LINES,
  );

/** A new guard that had fired would have left its message or its status in the evidence. */
function isSilentGuard(edit: Edit, { finding }: Inquiry, evidence: string): boolean {
  const wouldShow = finding.capture.trace !== undefined || factsOf(finding, 'alert', 'request').length > 0;
  if (!wouldShow || !isGuard(edit.hunk)) return false;
  const marks = [...edit.gained.map(normalise), ...(edit.after.match(/\b[45]\d\d\b/g) ?? [])];
  return marks.length > 0 && !marks.some((mark) => containsWords(evidence, mark));
}

/** The failing test runs this code. That only ranks hunks; it never makes one more than `possible`. */
export const reached: Signal = (inquiry) => {
  const { finding, graph, edits } = inquiry;
  const affinity = affinityTo(topicOf(inquiry), edits);
  const focus = pageBroke(finding) ? [] : focusOf(finding).flatMap((text) => placesShowing(text, graph));
  const lastAction = placesOfLastAction(inquiry);
  const toRefusal = nearnessToRefusal(finding, graph);
  const evidence = normalise(
    [...finding.symptom.expected, ...finding.symptom.received, ...finding.facts.map(valuesOf)].join(' '),
  );

  function toElement(edit: Edit): number {
    if (liesAt(edit, focus)) return NEARNESS.atElement;
    if (liesAt(edit, lastAction)) return NEARNESS.atLastAction;
    return focus.some((place) => edit.units.some((unit) => unit === graph.unitAt(place))) ? NEARNESS.besideElement : 1;
  }

  const nearest = edits
    .filter(
      (edit) =>
        /^(code|template|config)$/.test(edit.role) && inquiry.reachOf(edit).weight > 0 && !isStyle(edit, inquiry),
    )
    .map((edit) => ({
      edit,
      ...inquiry.reachOf(edit),
      nearness: inquiry.reachOf(edit).weight * (0.7 + affinity(edit)),
    }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_WEIGHED);

  return nearest.flatMap(({ edit, weight, via, ambient, nearness }): Link[] => {
    if (!via) return [];
    const broken = edit.brokenName();
    const risk = isSilentGuard(edit, inquiry, evidence) ? RISK.rearranges : broken ? BROKEN_NAME : edit.risk();
    const strength = Math.min(STRONGEST, nearness * risk * (toRefusal(edit) ?? toElement(edit)));

    const name = edit.units.find((unit) => unit.name && unit.name !== 'default')?.name;
    const reason = sentences(say.suspects.reaches(name && quote(name), via), broken?.remark);
    // The failure itself confirms a broken name when it shows that name, or the hole that it leaves.
    const confirmed =
      broken &&
      weight >= 0.7 &&
      (containsWords(evidence, broken.name.toLowerCase()) || /\b(undefined|nan)\b/.test(evidence));
    return [
      {
        hunk: edit.hunk,
        kind: confirmed ? 'broken-name' : 'reach',
        strength: confirmed ? 2 + strength / 2 : strength,
        risk,
        ambient,
        reason,
        line: broken?.line,
      },
    ];
  });
};
