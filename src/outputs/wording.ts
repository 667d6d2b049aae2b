// The words for a cause that the comment, the check and the terminal share.

import type { CauseJson, Evidence } from '../document/schema.ts';
import { isModelProse, withoutModelVerdict } from './model-wording.ts';
import { ENGLISH, type Phrasebook } from './phrasebook.ts';
import { isAllQuarantined } from './upkeep-wording.ts';

export type Tone = 'broken' | 'stale' | 'doubt' | 'flaky' | 'elsewhere' | 'clear';

/** What the rules' account says is not said twice. A model's account stands in for no fact. */
const saidByRules = (cluster: CauseJson): string => (isModelProse(cluster) ? '' : cluster.diagnosis.rootCause);

/** A flake is never left to look harmless, whatever the diagnosis says. */
export function flakeWarning(cluster: CauseJson, say: Phrasebook = ENGLISH): string {
  const { rootCause, suggestions } = cluster.diagnosis;
  const isSaid = !isModelProse(cluster) && say.alreadySaid.race.test(`${rootCause} ${suggestions[0]}`);
  return cluster.verdict === 'flake' && !isSaid ? say.cause.mayBeRace : '';
}

/** Below this hit rate, a verdict is not stated as a fact. */
const SURE = 0.7;

export const passedOnRetry = ({ tests }: CauseJson): boolean =>
  tests.length > 0 && tests.every((test) => test.outcome === 'flaky');

/** It turned nothing red, and the change is not shown to have caused it. */
export const isAside = (cluster: CauseJson): boolean =>
  passedOnRetry(cluster) && withoutModelVerdict(cluster).fromChange !== true;

export function toneOf(cluster: CauseJson): Tone {
  const { fromChange, verdict } = withoutModelVerdict(cluster);
  if (fromChange === true) return verdict === 'drift' ? 'stale' : 'broken';
  if (verdict === 'flake') return 'flaky';
  if (isAllQuarantined(cluster)) return 'elsewhere';
  return fromChange === null ? 'doubt' : 'elsewhere';
}

/** "Regression", "Test bug, probably", "Already failing". */
export function verdictName(cluster: CauseJson, { cause, model }: Phrasebook = ENGLISH): string {
  const { verdict, fromChange, onBase, confidence } = withoutModelVerdict(cluster);
  // On a pull request, "Regression" reads as "yours".
  if (fromChange === false && ['regression', 'drift', 'unknown'].includes(verdict)) {
    return onBase === 'fails' ? cause.alreadyFailing : cause.unrelated;
  }
  if (verdict !== cluster.verdict) return model.verdict(cause.verdicts[cluster.verdict]);
  if (verdict === 'drift' && fromChange) return cause.staleIfIntended;
  const undecidedBut: Partial<Record<CauseJson['verdict'], string>> = cause.undecidedBut;
  const guess = cluster.leads.length > 0 && cluster.decidedBy === 'rules' && undecidedBut[verdict];
  if (guess) return guess;
  return verdict !== 'unknown' && confidence < SURE ? cause.probably(cause.verdicts[verdict]) : cause.verdicts[verdict];
}

export function reachOf({ tests }: CauseJson, say: Phrasebook = ENGLISH): string {
  if (tests.length === 0) return say.cause.wholeRun;
  const held = tests.filter(({ quarantined }) => quarantined).length;
  if (held === 0) return say.tests(tests.length);
  return (
    say.tests(tests.length) +
    say.comma +
    (held < tests.length ? say.quarantine.count(held) : say.quarantine.name.toLowerCase())
  );
}

/** It comes from the change, and more than a guess at a hunk says so. */
export const isShownOurs = ({ fromChange, decidedBy, suspects }: CauseJson): boolean =>
  fromChange === true &&
  (decidedBy === 'experiment' || decidedBy === 'person' || suspects.some(({ grade }) => grade !== 'possible'));

/** Whose it is, in a sentence. Empty where there was no change to compare. */
export function ownership(cluster: CauseJson, subject: string | undefined, say: Phrasebook = ENGLISH): string {
  if (subject === undefined) return '';
  const { fromChange } = withoutModelVerdict(cluster);
  return fromChange && !isShownOurs(cluster)
    ? say.cause.probablyFrom(subject)
    : say.cause.ownership(fromChange, subject);
}

export function baselineNote(cluster: CauseJson, say: Phrasebook = ENGLISH): string {
  const { onBase, fromChange, tests } = withoutModelVerdict(cluster);
  if (onBase === 'unknown' || say.alreadySaid.baseBranch.test(saidByRules(cluster))) return '';
  if (onBase === 'fails') return say.cause.failsOnBase;
  // Beside an outage or a flake, an earlier pass would read as blame.
  return fromChange === false || tests.length === 0 ? '' : say.cause.passesOnBase(tests.length);
}

export const nextTitle = (cluster: CauseJson, say: Phrasebook): string =>
  isModelProse(cluster) ? say.model.next : say.titles.next;

/** The root cause in plain text, under a model's name where it is a model's. */
export const accountOf = (cluster: CauseJson, say: Phrasebook): string =>
  isModelProse(cluster) ? say.explained(say.model.account, cluster.diagnosis.rootCause) : cluster.diagnosis.rootCause;

/** A file, with its line or its first and last where they are known. */
export type Span = Readonly<{ file: string; lines?: readonly (number | undefined)[] }>;

export const endsOf = ({ lines = [] }: Span) => [...new Set(lines)].filter(Boolean);

export const placeOf = (span: Span): string => [span.file, endsOf(span).join('-')].filter(Boolean).join(':');

export const testPlace = ({ file, line }: Readonly<{ file: string; line?: number }>): string =>
  line ? `${file}:${line}` : file;

export const testName = ({ suite, title }: Readonly<{ suite: readonly string[]; title: string }>): string =>
  [...suite, title].join(' › ');

const SEEN_AT_ONCE = ['request', 'server-error', 'page-error', 'alert', 'file'];
const MOST_SEEN_AT_ONCE = 4;

/** What the app answered and showed goes on top, unless the account has said it already. */
export function sortEvidence(cluster: CauseJson): Record<'key' | 'missing' | 'other', Evidence[]> {
  const fresh = cluster.evidence.filter(({ summary }) => !saidByRules(cluster).includes(summary));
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
export function isOpen(cluster: CauseJson): boolean {
  const { verdict, fromChange, suspects } = withoutModelVerdict(cluster);
  return (
    verdict === 'unknown' || fromChange === null || (fromChange && (suspects[0]?.grade ?? 'possible') === 'possible')
  );
}

/** A Chinese full stop brings its own space. */
export const sentences = (...parts: readonly (string | false | undefined)[]): string =>
  parts.reduce<string>(
    (text, part) => (part ? `${text}${text === '' || text.endsWith('。') ? '' : ' '}${part}` : text),
    '',
  );
