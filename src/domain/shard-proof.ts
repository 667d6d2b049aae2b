import type { Translations } from '../messages/message.ts';
import type { Verdict } from './verdict.ts';

export type StoredText = Readonly<{ en: string }> & Translations;

export type ProvenHunk = Readonly<{
  file: string;
  start: number;
  commit: string;
  confirmed: boolean;
  reason: StoredText;
}>;

/** What a shard's experiments showed of a failure's cause. Digests store it, so fields may only be added. */
export type ShardProof = Readonly<{
  /** It holds only between these two commits. */
  base: string;
  head: string;
  /** The experiments ran this failure's own test, and not just another of its cause. */
  ranIt: boolean;
  /** It says nothing of a test that has passed since, in a re-run of the job. */
  wasFlaky: boolean;
  runs: number;
  summary: StoredText;
  /** Absent where the experiments decided nothing. */
  ruling?: Readonly<{ rule: string; verdict: Verdict; fromChange: boolean | null; because?: StoredText }>;
  suspects: readonly ProvenHunk[];
}>;
