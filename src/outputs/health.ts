// The suite's health in Markdown, for the issue and for the base branch's job summary.
import { type Health, isHealthy, STEADY_RUNS, type TroubledTest } from '../health/health.ts';
import { dayOf } from '../text/days.ts';
import type { RunContext } from './context.ts';
import { commitLink } from './markdown-cause.ts';
import { blocks, code, prose } from './markup.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { barsOf } from './trends-text.ts';
import { testName } from './wording.ts';

/** GitHub takes 65,536 bytes in an issue. */
const MOST_BYTES = 60_000;
const MOST_ROWS = [20, 10, 3];

/** A pipe ends a cell even inside code. Prose has escaped its own. */
const row = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replace(/\\?\|/g, '\\|')).join(' | ')} |`;

function table(title: string, head: readonly string[], rows: readonly string[][], most: number, say: Phrasebook) {
  if (rows.length === 0) return false;
  const lines = [head, head.map(() => '---'), ...rows.slice(0, most)].map(row);
  return blocks(`#### ${title}`, lines.join('\n'), rows.length > most && say.andMoreSentence(rows.length - most));
}

function testRow(test: TroubledTest, { repositoryUrl }: RunContext, { health }: Phrasebook): string[] {
  const { commit, at } = test.firstBad;
  const minutes = test.retrySeconds / 60;
  return [
    `${prose(testName(test), 120)}<br>${code(test.file, 100)}${test.project && ` (${prose(test.project, 40)})`}`,
    health.share(test.bad, test.runs),
    code(barsOf(test.trend)),
    test.owners
      .slice(0, 3)
      .map((owner) => code(owner, 60))
      .join(' '),
    prose(test.cause ?? '', 120),
    `${commit ? `${commitLink(commit, repositoryUrl)} ` : ''}${dayOf(at)}`,
    minutes > 0 ? health.minutes(minutes < 0.1 ? '&lt;0.1' : minutes.toFixed(1)) : '',
  ];
}

export function renderHealth(health: Health, branch: string, context: RunContext): string {
  const say = phrasebookOf(context);
  const { columns, states } = say.health;
  const head = (count: string) => [
    columns.test,
    count,
    columns.trend,
    columns.owner,
    columns.cause,
    columns.firstBad,
    columns.retries,
  ];
  const rowsOf = (tests: readonly TroubledTest[]) => tests.map((test) => testRow(test, context, say));
  const quarantines = health.quarantines
    .toSorted((a, b) => Number(a.state === 'holds') - Number(b.state === 'holds'))
    .map(({ test, file, until, reason, state }) => [
      `${prose(test, 120)}${file ? `<br>${code(file, 100)}` : ''}`,
      prose(until),
      prose(reason, 200),
      states[state],
    ]);
  const pages = MOST_ROWS.map((most) =>
    blocks(
      `### ${say.health.heading(code(branch, 80))}`,
      isHealthy(health) ? say.health.allWell : say.health.basis(health.runs, STEADY_RUNS),
      table(say.health.failing, head(columns.failed), rowsOf(health.failing), most, say),
      table(say.health.flakiest, head(columns.flaked), rowsOf(health.flaky), most, say),
      table(
        say.health.quarantined,
        [columns.test, columns.until, columns.reason, columns.next],
        quarantines,
        most,
        say,
      ),
    ),
  );
  return `${pages.find((page) => Buffer.byteLength(page) <= MOST_BYTES) ?? ''}\n`;
}
