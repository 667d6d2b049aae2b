import type { Message } from '../messages/message.ts';
import type { Commit, FilePatch } from './change.ts';
import type { Failure, Finding } from './failure.ts';
import type { Attributed } from './suspect.ts';
import type { Verdict } from './verdict.ts';

/** How the same test did in the baseline. `differs`: it failed, but in another way. `stable`: it passed at once in several runs. */
export type OnBase = 'fails' | 'flakes' | 'differs' | 'passes' | 'stable' | 'unknown';

/** `hasNamesake`: another test of the run has the same name once both are redacted. */
export type OnBaseOf = (failure: Failure, hasNamesake: boolean) => OnBase;

/** A cause outside the change that would fit a failure, though nothing in the run proves it. */
export type Doubt = Readonly<{
  kind: 'upstream' | 'switch' | 'secret' | 'disk' | 'storage' | 'background' | 'outage';
  /** Equal for failures that the same outside cause would explain. */
  subject: string;
  route?: string;
  summary: Message;
}>;

/** All that is known of one examined failure. */
export type Case = Readonly<{
  finding: Finding;
  /** Failures just like it, whose attachments were not opened. */
  alike: readonly Failure[];
  onBase: OnBase;
  doubt?: Doubt;
  /** Absent when there is no change to compare, or this failure was not held against it. */
  change?: Readonly<{ editsRunner: boolean; description: string; partial: boolean; files: readonly FilePatch[] }>;
  /** The change adds this test. */
  isNewTest?: boolean;
  /** The suspects, best first. Empty until a ruling says that the change is at fault. */
  candidates: readonly Attributed[];
  /** Where to look, best first, whether or not a hunk may be accused. The document's `leads` are the first of these. */
  ranked: readonly Attributed[];
  /** Hunks that a model would revert first. They are no evidence, so no ruling may read them. */
  proposed?: readonly Attributed[];
  /** The text that its locator waits for is written nowhere in the app. */
  seeksUnknownText: boolean;
}>;

export type Ruling = Readonly<{
  rule: string;
  verdict: Verdict;
  fromChange: boolean | null;
  confidence: number;
  decidedBy?: 'experiment' | 'person';
  /** Why, in a sentence or two. Absent where the suspect's reason says it all. */
  because?: Message;
}>;

export type Judged = Case & Readonly<{ ruling: Ruling; experiments?: Readonly<{ runs: number; summary: Message }> }>;

/** Cases with one cause. The first is the one to diagnose. */
export type Cause = Readonly<{ id: string; cases: readonly [Judged, ...Judged[]] }>;

export type LastCommit = Readonly<{ commit: Commit; file: string }>;

/** `note` says why there is no patch, or what it leaves undone. */
export type StaleTestPatch = Readonly<{ fix?: Readonly<{ diff: string; verified: boolean }>; note?: Message }>;

export const passesOnBase = (onBase: OnBase): boolean => onBase === 'passes' || onBase === 'stable';

/** The hunk that a verdict rests on: the first suspect, or the first lead where nothing else explains the failure. */
export const likeliestHunk = ({ candidates, ranked, ruling }: Judged): Attributed | undefined =>
  candidates[0] ?? (ruling.rule === 'reached-change' ? ranked[0] : undefined);

/** Those that were examined, each followed by the ones like it. */
export const failuresIn = ({ cases }: Cause): Failure[] => cases.flatMap(({ finding, alike }) => [finding, ...alike]);
