import type { CodeGraph } from '../domain/code.ts';
import type { Finding } from '../domain/failure.ts';
import type { Place } from '../domain/run.ts';
import type { Link } from '../domain/suspect.ts';
import type { TestSteps } from '../reach/test-steps.ts';
import type { Edit } from './edits.ts';
import type { Nearness } from './nearness.ts';
import type { Terms } from './terms.ts';

/** One failure, held against the change. */
export type Inquiry = Terms &
  Readonly<{
    finding: Finding;
    graph: CodeGraph;
    edits: readonly Edit[];
    testSteps: TestSteps;
    /** The failure's own stack, in the repository's paths. */
    frames: readonly Place[];
    /** Where the app writes the element or value that failed, and the control that the test used last. */
    focus: readonly Place[];
    lastAction: readonly Place[];
    /** The change wrote the test, so the test has never passed. */
    isNewTest: boolean;
    nearnessOf(edit: Edit): Nearness;
    /** The test very probably ran it, or it is text or data, which no call leads to. */
    mayShow(edit: Edit): boolean;
  }>;

/** A link whose `strength` is 1 where it is left out. */
export type Clue = Omit<Link, 'strength'> & Readonly<{ strength?: number }>;

/** Prepares for one failure, and then gives what ties each edit to it. */
export type Matcher = (inquiry: Inquiry) => ((edit: Edit) => Clue | undefined) | undefined;

/** From 1 for a term that the checkout has once or not at all, down to near 0 for a common one. */
export const rarityOf = (places: readonly unknown[]): number => 1 / Math.sqrt(Math.max(1, places.length));

/** A term in more places than this is too common to tie a failure to one of them. */
export const RARE = rarityOf(Array(4));

export const byStrength = (a: Clue, b: Clue): number =>
  Number(b.direct) - Number(a.direct) || (b.strength ?? 1) - (a.strength ?? 1);

export const strongest = (clues: readonly (Clue | undefined)[]): Clue | undefined =>
  clues.filter((clue) => clue !== undefined).sort(byStrength)[0];
