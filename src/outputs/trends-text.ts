import type { TestTrend, Trends } from '../history/trends.ts';
import { dayOf } from '../text/days.ts';
import { oneLine, withoutCommands } from '../text/printable.ts';
import { plural } from '../text/text.ts';
import { percent } from './history-wording.ts';

const BARS = '▁▂▃▄▅▆▇█';
const GAP = '  ';
const NARROWEST_NAME = 30;

/** Anything above zero rises off the floor. */
export const barsOf = (trend: readonly number[]) =>
  trend.map((share) => BARS[Math.ceil(share * (BARS.length - 1))]).join('');

const nameOf = ({ file, suite, title, project }: TestTrend) =>
  `${[file, ...suite, title].join(' › ')}${project && ` (${project})`}`;

/** The last column takes what is left of the width. */
function table(title: string, head: readonly string[], rows: readonly (readonly string[])[], width: number): string {
  if (rows.length === 0) return `${title}: none`;
  const all = [head, ...rows];
  const widths = head.slice(0, -1).map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  const left = Math.max(NARROWEST_NAME, width - widths.reduce((sum, one) => sum + one + GAP.length, GAP.length));
  const lines = all.map((row) =>
    row.map((cell, column) => oneLine(cell, widths[column] ?? left).padEnd(widths[column] ?? 0)).join(GAP),
  );
  return [title, ...lines.map((line) => GAP + withoutCommands(line))].join('\n');
}

/** The output of `faultline history`. */
export function renderTrends({ runs, from, to, flakiest, longestFailing, recurring }: Trends, width: number): string {
  if (!from || !to)
    return 'No run of the base branch is recorded. Record one with "faultline analyze --history DIR", without --base.\n';
  const days = dayOf(from) === dayOf(to) ? `on ${dayOf(to)}` : `from ${dayOf(from)} to ${dayOf(to)}`;
  return `${[
    `${plural(runs, 'run')} of the base branch ${days}. Trends go from old to new.`,
    table(
      'Flakiest tests',
      ['Rate', 'Runs', 'Trend', 'Test'],
      flakiest.map((test) => [
        percent(test.flakeRate),
        `${test.flaky} of ${test.runs}`,
        barsOf(test.trend),
        nameOf(test),
      ]),
      width,
    ),
    table(
      'Longest failing',
      ['Since', 'Runs', 'Trend', 'Test'],
      longestFailing.map((test) => {
        const { at, commit = '', runs: failed } = test.failingSince;
        return [`${dayOf(at)} ${commit.slice(0, 7)}`, String(failed), barsOf(test.trend), nameOf(test)];
      }),
      width,
    ),
    table(
      'Causes that keep coming back',
      ['Last seen', 'Times', 'Trend', 'Cause'],
      recurring.map(({ lastSeen, times, trend, title }) => [dayOf(lastSeen), String(times), barsOf(trend), title]),
      width,
    ),
  ].join('\n\n')}\n`;
}
