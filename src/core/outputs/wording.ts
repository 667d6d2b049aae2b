// The words for a cause that the comment, the check and the terminal share.
import type { Cluster, Evidence, Suspect } from '../document/schema.ts';
import { plural } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';

export type Tone = 'broken' | 'stale' | 'doubt' | 'flaky' | 'elsewhere' | 'clear';

const VERDICT_NAMES: Record<Verdict, string> = {
  regression: 'Regression',
  drift: 'Stale test',
  'test-bug': 'Test bug',
  data: 'Test data',
  flake: 'Flaky',
  environment: 'Environment',
  infrastructure: 'CI runner',
  unknown: 'Undecided',
};

export const GRADE_NAMES: Record<Suspect['grade'], string> = {
  confirmed: 'Confirmed cause',
  likely: 'Likely cause',
  possible: 'Only a guess',
};

/** A flake is never left to look harmless, whatever the diagnosis says. */
export const flakeWarning = ({ verdict, diagnosis }: Cluster): string =>
  verdict === 'flake' && !/\breal race\b/.test(`${diagnosis.rootCause} ${diagnosis.suggestions[0]}`)
    ? 'A flaky test can be a real race in the app.'
    : '';

/** Below this hit rate, a verdict is not stated as a fact. */
const SURE = 0.7;

export const passedOnRetry = ({ tests }: Cluster): boolean =>
  tests.length > 0 && tests.every((test) => test.outcome === 'flaky');

/** It turned nothing red, and the change is not shown to have caused it. */
export const isAside = (cluster: Cluster): boolean => passedOnRetry(cluster) && cluster.fromChange !== true;

export function toneOf(cluster: Cluster): Tone {
  if (cluster.fromChange === true) return cluster.verdict === 'drift' ? 'stale' : 'broken';
  if (cluster.verdict === 'flake') return 'flaky';
  return cluster.fromChange === null ? 'doubt' : 'elsewhere';
}

/** "Regression", "Test bug, probably", "Already failing". */
export function verdictName(cluster: Cluster): string {
  const { verdict, fromChange, onBase, confidence } = cluster;
  // On a pull request, "Regression" reads as "yours".
  if (fromChange === false && ['regression', 'drift', 'unknown'].includes(verdict)) {
    return onBase === 'fails' ? 'Already failing' : 'Unrelated failure';
  }
  if (verdict === 'drift' && fromChange) return 'Stale test, if the change is intended';
  return verdict !== 'unknown' && confidence < SURE ? `${VERDICT_NAMES[verdict]}, probably` : VERDICT_NAMES[verdict];
}

export const reachOf = ({ tests }: Cluster): string => (tests.length > 0 ? plural(tests.length, 'test') : 'whole run');

/** Whose it is, in a sentence. Empty where there was no change to compare. */
export function ownership({ fromChange }: Cluster, subject: string | undefined): string {
  if (subject === undefined) return '';
  return `${fromChange === null ? 'May be from' : fromChange ? 'From' : 'Not from'} this ${subject}.`;
}

export function baselineNote({ onBase, fromChange, tests, diagnosis }: Cluster): string {
  if (onBase === 'unknown' || diagnosis.rootCause.includes('base branch')) return '';
  if (onBase === 'fails') return 'The base branch shows the same failure.';
  // Beside an outage or a flake, an earlier pass would read as blame.
  if (fromChange === false || tests.length === 0) return '';
  return `${tests.length === 1 ? 'The test passes' : 'These tests pass'} on the base branch.`;
}

export const placeOf = ({ file, lines: [first, last] }: Suspect): string =>
  `${file}:${first}${last > first ? `-${last}` : ''}`;

export const testPlace = ({ file, line }: Cluster['tests'][number]): string => (line ? `${file}:${line}` : file);

export const testName = ({ suite, title }: Cluster['tests'][number]): string => [...suite, title].join(' › ');

const SEEN_AT_ONCE = ['request', 'server-error', 'page-error', 'alert'];
const MOST_SEEN_AT_ONCE = 4;

/** What the app answered and showed goes on top, unless the account has said it already. */
export function sortEvidence(cluster: Cluster): Record<'key' | 'missing' | 'other', Evidence[]> {
  const fresh = cluster.evidence.filter(({ summary }) => !cluster.diagnosis.rootCause.includes(summary));
  const key = fresh.filter(({ kind }) => SEEN_AT_ONCE.includes(kind));
  // One of each kind first, so that a row of failed requests does not push out the alert.
  const firsts = key.filter((fact, index) => key.findIndex(({ kind }) => kind === fact.kind) === index);
  const shown = [...new Set([...firsts, ...key])].slice(0, MOST_SEEN_AT_ONCE);
  return {
    key: key.filter((fact) => shown.includes(fact)),
    missing: fresh.filter(({ kind }) => kind === 'missing'),
    other: fresh.filter((fact) => fact.kind !== 'missing' && !shown.includes(fact)),
  };
}

/** More evidence matters only while the answer is open. */
export const isOpen = ({ verdict, fromChange, suspects }: Cluster): boolean =>
  verdict === 'unknown' || fromChange === null || (fromChange && (suspects[0]?.grade ?? 'possible') === 'possible');

export const sentences = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
