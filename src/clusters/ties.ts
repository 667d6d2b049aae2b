// What joins two failures into one cause, and what holds them apart.
import { type Judged, likeliestHunk } from '../domain/case.ts';
import { breakdownOf, factsOf, isFlaky } from '../domain/failure.ts';
import { isDirect } from '../domain/suspect.ts';
import { wallKeyOf } from '../evidence/walls.ts';
import { maskNumbers } from '../text/mask.ts';
import { baseName } from '../text/paths.ts';
import { factKey, keyFactOf } from './tokens.ts';

/** What is known of a failure's cause. */
export type Marks = Readonly<{
  /** The cause itself: a hunk of the app that the failure names, a service that is out, a build that failed. */
  cause?: string;
  /** A hunk of the tests that the failure names. Each new test has its own, whatever stops it. */
  testEdit?: string;
  /** The exception's message. */
  thrown?: string;
  /** Its place, unless in a bundle: another test may have the same place from an overlay, in the source. */
  thrownAt?: string;
  /** The exception and its place, the failed request or the element that took the click. */
  fact?: string;
}>;

/** Failures with one key are joined, unless they both have one of the marks in `unless`, and it differs. */
export type Tie = Readonly<{ keyOf(c: Judged, marks: Marks): string | undefined; unless: readonly (keyof Marks)[] }>;

export const ANY_MARK = ['cause', 'testEdit', 'thrown', 'thrownAt', 'fact'] as const;

const BUNDLE = /\/(?:[._]next|chunks|assets|dist|build)\//;

function hunkKeyOf(c: Judged): string | undefined {
  const suspect = likeliestHunk(c);
  if (!suspect || suspect.links[0].ambient) return undefined;
  const { commit, hunk, anchor } = suspect;
  // One rewording or one data update touches many lines. Two faults in one commit are still two.
  if (c.ruling.verdict === 'drift') return `drift ${commit.sha}`;
  return c.ruling.verdict === 'data'
    ? `data ${commit.sha} ${hunk.file}`
    : `hunk ${commit.sha} ${anchor.endsWith('#') ? hunk.id : anchor}`;
}

/** With no app to be seen, it does not matter what a test waited for. */
function breakdownKeyOf({ finding }: Judged): string | undefined {
  const breakdown = breakdownOf(finding);
  // An overlay and a log word one error in two ways, but name one file.
  const file = breakdown?.logged === 'build' && breakdown.frames[0]?.file;
  return file ? `build ${baseName(file)}` : breakdown && factKey(breakdown);
}

function outsideKeyOf({ finding, ruling, doubt }: Judged): string | undefined {
  const { outage, pattern } = finding;
  if (ruling.rule === 'runner-failed') return `runner ${pattern?.id}`;
  if (isFlaky(finding)) return undefined;
  if (outage) return outage.target ? `outage ${outage.target}` : undefined;
  return doubt && `${doubt.kind} ${doubt.subject}`;
}

function ownMarksOf(c: Judged): Marks {
  const [suspect] = c.candidates;
  const named = suspect && isDirect(suspect) ? hunkKeyOf(c) : undefined;
  const [inApp, testEdit] = suspect?.role === 'test' ? [undefined, named] : [named, undefined];
  const [error] = factsOf(c.finding, 'server-error', 'page-error');
  const isNamedByError = suspect?.links.some(({ kind }) => kind === 'stack-frame' || kind === 'module');
  const cause = (isNamedByError ? inApp : undefined) ?? breakdownKeyOf(c) ?? inApp ?? outsideKeyOf(c);
  const [frame] = error?.frames ?? [];
  const thrownAt = frame && !BUNDLE.test(frame.file) ? `${baseName(frame.file)}:${frame.line}` : undefined;
  return { cause, testEdit, thrownAt, thrown: error && maskNumbers(error.message), fact: keyFactOf(c.finding) };
}

/** A handler that fails behind an outbound call, in a run where one service is known to be out, failed for that reason. */
export function marksOf(cases: readonly Judged[]): Marks[] {
  const all = cases.map(ownMarksOf);
  const [outage, ...others] = new Set(all.map(({ cause }) => cause).filter((cause) => cause?.startsWith('outage ')));
  return all.map((marks) =>
    outage && others.length === 0 && marks.cause?.startsWith('upstream ') ? { ...marks, cause: outage } : marks,
  );
}

/** The element that was not to be had. By its words where it has some, since two tests may ask for it in two ways. */
function elementKeyOf({ finding: { symptom, sought, shape } }: Judged): string | undefined {
  if (!symptom.element || symptom.element === 'present') return undefined;
  const last = sought.at(-1);
  return `${symptom.element} ${last?.by === 'text' ? last.text.toLowerCase() : shape.split('\n')[1]}`;
}

/** Strongest first, since a join cannot be undone. */
export const TIES: readonly Tie[] = [
  { keyOf: (_, { cause }) => cause, unless: [] },
  { keyOf: (_, { thrown }) => thrown, unless: ['cause', 'thrownAt'] },
  { keyOf: ({ finding }) => wallKeyOf(finding), unless: ['cause', 'thrown', 'thrownAt'] },
  { keyOf: (_, { fact }) => fact, unless: ['cause'] },
  { keyOf: (_, { testEdit }) => testEdit, unless: ['cause'] },
  { keyOf: elementKeyOf, unless: ['cause', 'fact'] },
  { keyOf: ({ finding }) => finding.shape, unless: ANY_MARK },
  // A lead is too often wrong to hold failures apart. That two of them have the same one is seldom chance.
  { keyOf: hunkKeyOf, unless: ['cause', 'testEdit'] },
];

/** What a cluster's id is made of, where it has no hunk. */
export const nameOf = (c: Judged): string | undefined => breakdownKeyOf(c) ?? outsideKeyOf(c) ?? keyFactOf(c.finding);
