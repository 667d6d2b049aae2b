import type { Cluster, TriageDocument } from '../document/schema.ts';
import { plural } from '../model/text.ts';
import type { UserError } from '../model/user-error.ts';
import type { RunContext } from './context.ts';
import { countsOf, gapsOf, headlineOf } from './headline.ts';
import { fixedLines } from './history-wording.ts';
import {
  causeDetails,
  causeEntry,
  causeLine,
  causeSection,
  commitLink,
  ICONS,
  type Setting,
} from './markdown-cause.ts';
import { blocks, bullets, folded, link, prose } from './markup.ts';
import { isAside } from './wording.ts';

/** How many causes get a section, how many of those their details, and how many more a line. */
type Plan = Readonly<{ sections: number; details: number; lines: number; tests: number; remarks: number }>;

/** From the fullest to the barest. The first that fits is used, so nothing is ever cut in the middle. */
const PLANS: readonly Plan[] = [
  { sections: 30, details: 30, lines: 200, tests: 50, remarks: 10 },
  { sections: 15, details: 15, lines: 100, tests: 15, remarks: 10 },
  { sections: 10, details: 5, lines: 100, tests: 10, remarks: 5 },
  { sections: 5, details: 3, lines: 50, tests: 5, remarks: 5 },
  { sections: 5, details: 1, lines: 20, tests: 5, remarks: 3 },
  { sections: 3, details: 0, lines: 10, tests: 0, remarks: 3 },
  { sections: 1, details: 0, lines: 5, tests: 0, remarks: 2 },
  { sections: 1, details: 0, lines: 0, tests: 0, remarks: 1 },
  { sections: 0, details: 0, lines: 3, tests: 0, remarks: 1 },
  { sections: 0, details: 0, lines: 0, tests: 0, remarks: 0 },
];

/** Further causes are folded away, to keep the comment to a screen or two. */
const MOST_UNFOLDED = 5;
const FEWEST_FOR_OVERVIEW = 3;

/** The pull request comment and the job summary, in at most `maxBytes` of UTF-8. */
export function renderMarkdown(
  document: TriageDocument,
  context: RunContext,
  { maxBytes }: { maxBytes: number },
): string {
  const fits = (text: string) => Buffer.byteLength(text) <= maxBytes;
  const { tone, text } = headlineOf(document, context);
  const headline = `### ${ICONS[tone]} ${text}`;
  const top = blocks(headline, [...countsOf(document), ...runLinks(context, document.change?.head)].join(' · '));
  for (const plan of PLANS) {
    const page = `${blocks(top, body(document, context, plan))}\n`;
    if (fits(page)) return page;
  }
  return [`${top}\n`, `${headline}\n`].find(fits) ?? '';
}

/** Stands in for the triage when there can be none, so that an older result does not stay up. */
export function renderProblem(error: UserError, context: RunContext): string {
  return `${blocks(
    `### ${ICONS.doubt} No triage: the result of this run is unknown`,
    runLinks(context).join(' · '),
    prose(error.problem, 2000),
    `**Next:** ${prose(error.remedy, 1000)}`,
    remarks('NOTE', context.notices ?? [], 5),
  )}\n`;
}

function runLinks({ headSha, attempt = 1, repositoryUrl, reportUrl, runUrl }: RunContext, head?: string): string[] {
  const sha = headSha ?? head;
  return [
    [sha && commitLink(sha, repositoryUrl), attempt > 1 && `attempt ${attempt}`].filter(Boolean).join(', '),
    reportUrl ? link('report', reportUrl) : '',
    // Reports are a run's artifacts, so the run's page is the next best way to them.
    runUrl ? link(reportUrl ? 'run' : 'run and report', runUrl) : '',
  ].filter(Boolean);
}

function remarks(kind: 'WARNING' | 'NOTE', all: readonly string[], most: number): string | false {
  if (all.length === 0 || most === 0) return false;
  const shown = all.slice(0, most).map((remark) => prose(remark, 500));
  if (all.length > most) shown.push(`And ${all.length - most} more.`);
  return `> [!${kind}]\n${(shown.length > 1 ? bullets(shown) : shown.join('')).replace(/^/gm, '> ')}`;
}

function body(document: TriageDocument, context: RunContext, plan: Plan): string {
  const setting: Setting = {
    repositoryUrl: context.repositoryUrl,
    head: document.change?.head ?? context.headSha,
    subject: document.change && (context.subject ?? 'change'),
    alone: document.clusters.length === 1,
    fresh: new Set(document.sinceLastPush?.new),
    takesCorrections: context.takesCorrections === true,
  };
  const failures = document.clusters.filter((cluster) => !isAside(cluster));
  const flakes = document.clusters.filter(isAside);
  const ranked = [...failures, ...flakes];
  const unfolded = Math.min(MOST_UNFOLDED, failures.length || flakes.length);

  const render = (from: number, to: number): string => {
    const sections = ranked.slice(from, Math.min(to, plan.sections));
    const lines = ranked.slice(Math.max(from, plan.sections), Math.min(to, plan.sections + plan.lines));
    return blocks(
      ...sections.map((cluster, index) =>
        blocks(
          causeSection(cluster, setting),
          from + index < plan.details && causeDetails(cluster, setting, plan.tests),
        ),
      ),
      bullets(lines.map((cluster) => causeLine(cluster, setting))),
    );
  };
  const fold = (summary: string, content: string) => content !== '' && folded(summary, content);
  const overview = ranked.slice(0, Math.min(unfolded, plan.sections));
  const firstFlake = failures.length || ranked.length;

  return blocks(
    remarks('WARNING', gapsOf(document), plan.remarks),
    overview.length >= FEWEST_FOR_OVERVIEW &&
      blocks(bullets(overview.map((cluster) => causeEntry(cluster, setting))), '---'),
    render(0, unfolded),
    ranked.length > unfolded && '---',
    fold(`<b>${plural(firstFlake - unfolded, 'more cause')}</b>`, render(unfolded, firstFlake)),
    fold(
      `${ICONS.flaky} <b>${plural(testCount(flakes), 'flaky test')}</b> passed on retry, which can hide a real race`,
      render(firstFlake, ranked.length),
    ),
    plan.details > 0 && fixedSection(document),
    leftOut(ranked, plan),
    remarks('NOTE', [...(context.notices ?? []), ...document.notes], plan.remarks),
  );
}

function fixedSection(document: TriageDocument): string | false {
  const lines = fixedLines(document).map((line) => prose(line, 240));
  if (lines.length === 0) return false;
  // An all-clear has nothing else to show.
  return document.clusters.length === 0
    ? blocks('**Fixed since the last push**', bullets(lines))
    : folded(`${ICONS.clear} <b>Fixed since the last push</b>`, bullets(lines));
}

const testCount = (clusters: readonly Cluster[]): number => clusters.reduce((sum, { tests }) => sum + tests.length, 0);

function leftOut(ranked: readonly Cluster[], plan: Plan): string | false {
  const unlisted = ranked.slice(plan.sections + plan.lines);
  const shortened = ranked.length - unlisted.length - plan.details;
  const parts = [
    shortened > 0 && `the details of ${plural(shortened, 'cause')}`,
    unlisted.length > 0 && `${plural(unlisted.length, 'cause')} with ${plural(testCount(unlisted), 'test')}`,
  ].filter(Boolean);
  return (
    parts.length > 0 &&
    `Left out to fit: ${parts.join(', and ')}. The triage document has everything (the \`triage-path\` output, or \`--format json\`).`
  );
}
