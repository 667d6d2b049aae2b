import { headlineOf } from '../outputs/headline.ts';
import type { Summary } from '../outputs/tool-results.ts';
import type { Report } from './report.ts';
import { brief, largestWithin } from './result.ts';

const LONGEST_PATH = 200;
const LONGEST_NOTE = 400;
const MOST_LISTED = 200;

const UNKNOWN = {
  exitCode: "A report does not hold the runner's exit code, and a run can fail with no failed test.",
  completeness: 'Tests that were filtered out or never collected leave no trace. Only known gaps are listed.',
  commit: 'Nothing shows that the report was made at the commit that is checked out.',
};

/** The counts always fit. The lists are cut to the room, though never the first gap. */
export function summaryOf({ snapshot }: Report, room: number): Summary {
  const { source, runner, reported, document } = snapshot;
  const { run, totals, clusters, change, notes } = document;
  const headline = headlineOf(document, {});
  const longest = Math.max(reported.length, run.gaps.length, notes.length);
  return largestWithin(room, [0, Math.min(longest, MOST_LISTED)], (count) => {
    let truncated = count < longest;
    const shorten = (text: string, limit: number) => {
      const short = brief(text, limit);
      truncated ||= short !== text;
      return short;
    };
    return {
      source: { ...source, path: shorten(source.path, LONGEST_PATH) },
      runner,
      status: run.status,
      headline,
      computed: { ...totals, clusters: clusters.length },
      reported: reported.slice(0, count).map(({ file, counters }) => ({ file: shorten(file, LONGEST_PATH), counters })),
      unknown: UNKNOWN,
      change,
      gaps: run.gaps.slice(0, Math.max(count, 1)).map((gap) => shorten(gap, LONGEST_NOTE)),
      notes: notes.slice(0, count).map((note) => shorten(note, LONGEST_NOTE)),
      truncated,
    };
  });
}
