/** For each of up to twenty equal stretches of the history, oldest first, the share of its runs that were hit. */
type Trend = Readonly<{ trend: readonly number[] }>;

export type TestTrend = Trend & Readonly<{ file: string; suite: readonly string[]; title: string; project: string }>;

/** What `faultline history` prints. Its JSON is public, and docs/history.md describes it. */
export type Trends = Readonly<{
  schemaVersion: 1;
  runs: number;
  from?: string;
  to?: string;
  flakiest: readonly (TestTrend & Readonly<{ runs: number; flaky: number; flakeRate: number }>)[];
  longestFailing: readonly (TestTrend &
    Readonly<{ failingSince: Readonly<{ commit?: string; at: string; runs: number }> }>)[];
  recurring: readonly (Trend & Readonly<{ id: string; title: string; times: number; lastSeen: string }>)[];
}>;
