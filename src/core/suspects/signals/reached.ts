import { factsOf } from '../../model/failure.ts';
import { stringsOf } from '../../model/phrases.ts';
import type { Place } from '../../model/run.ts';
import type { Link } from '../../model/suspect.ts';
import { quote } from '../../model/text.ts';
import { pathOf } from '../../model/urls.ts';
import { containsWords, normalise, wordsOf } from '../../model/words.ts';
import type { Edit } from '../edits.ts';
import { type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { focusOf, isPath, placesShowing } from '../reach.ts';
import { spread } from '../spread.ts';
import { isStyle } from './styles.ts';

const STRONGEST = 1.9;
const RECENT_STEPS = 3;
const NEARBY_LINES = 2;

function topicOf({ finding, journey }: Inquiry): Set<string> {
  const { test, symptom, sought } = finding;
  const recent = journey.steps.filter(({ age }) => age < RECENT_STEPS).map(({ text }) => text);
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
function affinity(edit: Edit, topic: ReadonlySet<string>, edits: readonly Edit[]): number {
  const shared = [...topic].filter((word) => edit.words.has(word));
  return Math.min(
    1,
    shared.reduce((sum, word) => sum + 0.3 / Math.sqrt(edits.filter(({ words }) => words.has(word)).length), 0),
  );
}

/** A changed line spells out the address, or would if the value that it fills in were not missing. */
function buildsPath({ hunk }: Edit, path: string): boolean {
  const patterns = hunk.added.flatMap(stringsOf).filter((text) => isPath(text) && /\w/.test(text));
  const bare = (text: string) => text.replace(/\/(\*|undefined|null|NaN|\d+|:\w+)(?=\/|$)|^\*|\/$/g, '');
  return patterns.some((pattern) => bare(path).endsWith(bare(pathOf(pattern))));
}

/** The failing test runs this code. That only ranks hunks; it never makes one more than `possible`. */
export const reached: Signal = (inquiry) => {
  const { finding, graph, edits } = inquiry;
  const topic = topicOf(inquiry);
  const focus = pageBroke(finding) ? [] : focusOf(finding).flatMap((text) => placesShowing(text, graph));
  const lastAction = inquiry.journey.steps.filter(({ acts, age }) => acts && age > 0).at(-1);
  const lastUsed = lastAction && !isPath(lastAction.text) ? placesShowing(lastAction.text, graph) : [];
  const refused = factsOf(finding, 'request').filter(({ status, age }) => status > 0 && age <= 1);
  const entries = refused.flatMap(({ method, url }) =>
    graph.serving(method, pathOf(url)).map((unit) => ({ unit, weight: 1, via: '' })),
  );
  const behindRefusal = spread(entries, graph, false);
  const serverFailed = refused.some(({ status }) => status >= 500) && entries.length > 0;
  const compared = normalise(
    [...finding.symptom.expected, ...finding.symptom.received, ...finding.facts.map(({ summary }) => summary)].join(
      ' ',
    ),
  );

  return edits.flatMap((edit): Link[] => {
    const { weight, via } = inquiry.reachOf(edit);
    if (weight === 0 || !/^(code|template|config|locale)$/.test(edit.role) || isStyle(edit, inquiry)) return [];
    const { hunk } = edit;
    const broken = edit.brokenName();
    const risk = broken ? 1.2 : edit.role === 'locale' ? 0.1 : edit.risk();
    const end = hunk.start + hunk.added.length + NEARBY_LINES;
    const isAt = (places: readonly Place[]) =>
      places.some(({ file, line }) => file === hunk.file && line >= hunk.start && line < end);
    const isInFocus = focus.some((place) => edit.units.includes(graph.unitAt(place) as never));
    const isBehindRefusal = edit.units.some((unit) => behindRefusal.has(unit));
    const buildsRefused = refused.some(
      ({ url, status }) => status >= 400 && status < 500 && buildsPath(edit, pathOf(url)),
    );
    const onServer = isBehindRefusal ? 1.35 : serverFailed ? 0.5 : undefined;
    const nearness = buildsRefused
      ? 1.7
      : (onServer ?? (isAt(focus) ? 1.5 : isAt(lastUsed) ? 1.25 : isInFocus ? 1.1 : 1));
    const strength = Math.min(STRONGEST, weight * risk * nearness * (0.7 + affinity(edit, topic, edits)));

    const name = edit.units.find((unit) => unit.name && unit.name !== 'default')?.name;
    const reason = `The test runs ${name ? quote(name) : 'this code'} ${via}, and this hunk changes it.${broken ? ` ${broken.remark}` : ''}`;
    // The failure itself confirms a broken name when it shows that name, or the hole that it leaves.
    const confirmed =
      broken &&
      weight >= 0.7 &&
      (containsWords(compared, broken.name.toLowerCase()) || /\b(undefined|nan)\b/.test(compared));
    return [
      {
        hunk,
        kind: confirmed ? 'broken-name' : 'reach',
        strength: confirmed ? 2 + strength / 2 : strength,
        reason,
        line: broken?.line,
      },
    ];
  });
};
