// What joins two failures into one cause.
import type { Judged } from '../domain/case.ts';
import { droppedHostOf } from '../domain/failure.ts';
import { wallKeyOf } from '../evidence/walls.ts';
import { hunkKeyOf, MARKS, type Marks } from './marks.ts';
import { interceptorOf } from './tokens.ts';

/** Failures with one key are joined, unless they both have one of the marks in `unless`, and it differs. */
export type Tie = Readonly<{ keyOf(c: Judged, marks: Marks): string | undefined; unless: readonly (keyof Marks)[] }>;

const locatorOf = ({ finding }: Judged) => finding.shape.split('\n')[1];

/** The element that was not to be had. By its words where it has some, since two tests may ask for it in two ways. */
function elementKeyOf(c: Judged): string | undefined {
  const { symptom, sought, capture } = c.finding;
  if (!symptom.element || symptom.element === 'present') return undefined;
  const page = capture.snapshot?.toLowerCase();
  const texts = sought.filter(({ by }) => by === 'text').map(({ text }) => text.toLowerCase());
  // Of a chain, the first link that the page lacks: a dialog that never opened has none of its fields.
  const lacking = texts.find((text) => page !== undefined && !page.includes(text));
  return `${symptom.element} ${lacking ?? (sought.at(-1)?.by === 'text' ? texts.at(-1) : locatorOf(c))}`;
}

/** One test at one line. Each browser words a failure in its own way. */
function stepKeyOf({ finding: { test, symptom } }: Judged): string | undefined {
  const lines = symptom.frames.map(({ line }) => line);
  return test && lines.length > 0 ? [test.file, ...test.suite, test.title, ...lines].join('\n') : undefined;
}

/** A server that hangs up on one test refuses the later ones. */
const downHostOf = ({ finding }: Judged) =>
  finding.outage?.kind === 'unreachable' ? finding.outage.target : droppedHostOf(finding);

/** Strongest first, since a join cannot be undone. */
export const TIES: readonly Tie[] = [
  { keyOf: (_, { cause }) => cause, unless: [] },
  { keyOf: downHostOf, unless: ['cause'] },
  { keyOf: (_, { thrown }) => thrown, unless: ['cause', 'thrownAt'] },
  { keyOf: ({ finding }) => wallKeyOf(finding), unless: ['cause', 'thrown', 'thrownAt'] },
  { keyOf: (_, { request }) => request, unless: ['cause', 'thrown'] },
  { keyOf: ({ finding }) => interceptorOf(finding), unless: ['cause'] },
  { keyOf: (_, { testEdit }) => testEdit, unless: ['cause'] },
  { keyOf: stepKeyOf, unless: ['cause'] },
  { keyOf: elementKeyOf, unless: ['cause', 'thrown', 'thrownAt', 'request'] },
  { keyOf: ({ finding }) => finding.shape, unless: MARKS },
  // A lead is too often wrong to hold failures apart. That two of them have the same one is seldom chance.
  { keyOf: hunkKeyOf, unless: ['cause', 'testEdit'] },
];
