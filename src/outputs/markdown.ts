import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { UserError } from '../domain/user-error.ts';
import { word } from '../messages/message.ts';
import type { RunContext } from './context.ts';
import { countsOf, gapsOf, headlineOf, linksOf } from './headline.ts';
import { fixedLines } from './history-wording.ts';
import { causeEntry, causeLine, causeSection, commitLink, ICONS, type Setting, titled } from './markdown-cause.ts';
import { causeDetails } from './markdown-details.ts';
import { untriagedResults } from './markdown-no-triage.ts';
import { blocks, bullets, code, folded, link, prose } from './markup.ts';
import { usageLine } from './model-wording.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { addedQuarantineLines, repeatLines } from './upkeep-wording.ts';
import { isAside, sentences } from './wording.ts';

/** How many causes get a section, how many of those their details, and how many more a line. */
type Plan = Readonly<{
  sections: number;
  details: number;
  lines: number;
  tests: number;
  remarks: number;
  patchBytes: number;
}>;

/** From the fullest to the barest. The first that fits is used, so nothing is ever cut in the middle. */
const PLANS: readonly Plan[] = [
  { sections: 30, details: 30, lines: 200, tests: 50, remarks: 10, patchBytes: 16_000 },
  { sections: 15, details: 15, lines: 100, tests: 15, remarks: 10, patchBytes: 8000 },
  { sections: 10, details: 5, lines: 100, tests: 10, remarks: 5, patchBytes: 4000 },
  { sections: 5, details: 3, lines: 50, tests: 5, remarks: 5, patchBytes: 4000 },
  { sections: 5, details: 1, lines: 20, tests: 5, remarks: 3, patchBytes: 2000 },
  { sections: 3, details: 0, lines: 10, tests: 0, remarks: 3, patchBytes: 2000 },
  { sections: 1, details: 0, lines: 5, tests: 0, remarks: 2, patchBytes: 1000 },
  { sections: 1, details: 0, lines: 0, tests: 0, remarks: 1, patchBytes: 0 },
  { sections: 0, details: 0, lines: 3, tests: 0, remarks: 1, patchBytes: 0 },
  { sections: 0, details: 0, lines: 0, tests: 0, remarks: 0, patchBytes: 0 },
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
  const say = phrasebookOf(document);
  const { tone, text } = headlineOf(document, context);
  const headline = `### ${ICONS[tone]} ${text}`;
  const top = blocks(headline, [...countsOf(document), ...runLinks(context, say, document.change?.head)].join(' · '));
  for (const plan of PLANS) {
    const page = `${blocks(top, body(document, context, plan, say))}\n`;
    if (fits(page)) return page;
  }
  return [`${top}\n`, `${headline}\n`].find(fits) ?? '';
}

/** For a merged pull request: the causes of a push's triage that it brought to the branch. */
export function renderBaseBreak(document: TriageDocument, branch: string, push: RunContext, maxBytes: number): string {
  const say = phrasebookOf(document);
  const context = { ...push, subject: 'pull request', mergedPulls: undefined, takesCorrections: false } as const;
  const top = blocks(`### ${ICONS.broken} ${say.baseBreak.told(code(branch, 80))}`, runLinks(context, say).join(' · '));
  const pages = PLANS.map((plan) => blocks(top, causes({ ...document, sinceLastPush: undefined }, context, plan, say)));
  return `${pages.find((page) => Buffer.byteLength(page) < maxBytes) ?? top}\n`;
}

/** Stands in for the triage when there can be none, so that an older result does not stay up. */
export function renderProblem(error: UserError, context: RunContext): string {
  const say = phrasebookOf(context);
  const { language = 'en', notices = [] } = context;
  return `${blocks(
    `### ${ICONS.doubt} ${say.headline.noTriage}`,
    runLinks(context, say).join(' · '),
    prose(word(error.messages.problem, language), 2000),
    titled(say.titles.next, prose(word(error.messages.remedy, language), 1000), say),
    remarks('NOTE', notices, 5, say),
  )}\n`;
}

function runLinks(context: RunContext, say: Phrasebook, head?: string): string[] {
  const { headSha: sha = head, attempt = 1, repositoryUrl } = context;
  return [
    [sha && commitLink(sha, repositoryUrl), attempt > 1 && say.run.attempt(attempt)].filter(Boolean).join(say.comma),
    ...linksOf(context, say).map(({ label, url }) => link(label, url)),
  ].filter(Boolean);
}

function remarks(kind: 'WARNING' | 'NOTE', all: readonly string[], most: number, say: Phrasebook): string | false {
  if (all.length === 0 || most === 0) return false;
  const shown = all.slice(0, most).map((remark) => prose(remark, 500));
  if (all.length > most) shown.push(say.andMoreSentence(all.length - most));
  return `> [!${kind}]\n${(shown.length > 1 ? bullets(shown) : shown.join('')).replace(/^/gm, '> ')}`;
}

function addedQuarantine(document: TriageDocument, { subject }: RunContext): string | false {
  const [intro, ...entries] = addedQuarantineLines(document, subject);
  const text = `${intro}\n${bullets(entries.map((entry) => prose(entry, 400)))}`;
  return intro !== undefined && `> [!IMPORTANT]\n${text.replace(/^/gm, '> ')}`;
}

const body = (document: TriageDocument, context: RunContext, plan: Plan, say: Phrasebook): string =>
  blocks(
    plan.remarks > 0 && addedQuarantine(document, context),
    remarks('WARNING', gapsOf(document), plan.remarks, say),
    document.triaged === false ? untriagedResults(document.clusters, plan, say) : causes(document, context, plan, say),
    plan.remarks > 0 && blocks(...repeatLines(document).map((line) => prose(line, 600))),
    remarks('NOTE', [...(context.notices ?? []), ...document.notes], plan.remarks, say),
    plan.remarks > 0 && usageLine(document, say, (name) => code(name, 80)),
  );

function causes(document: TriageDocument, context: RunContext, plan: Plan, say: Phrasebook): string {
  const setting: Setting = {
    say,
    repositoryUrl: context.repositoryUrl,
    head: document.change?.head ?? context.headSha,
    subject: document.change && (context.subject ?? 'change'),
    alone: document.clusters.length === 1,
    fresh: new Set(document.sinceLastPush?.new),
    takesCorrections: context.takesCorrections === true,
    fixUrls: context.fixUrls,
    mergedPulls: context.mergedPulls,
    triageUrl: context.triageUrl,
    hostedReportUrl: context.hostedReportUrl,
    patchBytes: plan.patchBytes,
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
    overview.length >= FEWEST_FOR_OVERVIEW &&
      blocks(bullets(overview.map((cluster) => causeEntry(cluster, setting))), '---'),
    render(0, unfolded),
    ranked.length > unfolded && '---',
    fold(`<b>${say.run.moreCauses(firstFlake - unfolded)}</b>`, render(unfolded, firstFlake)),
    fold(`${ICONS.flaky} ${say.run.flakyTests(testCount(flakes))}`, render(firstFlake, ranked.length)),
    plan.details > 0 && fixedSection(document, say),
    leftOut(ranked, plan, say),
  );
}

function fixedSection(document: TriageDocument, say: Phrasebook): string | false {
  const lines = fixedLines(document).map((line) => prose(line, 240));
  if (lines.length === 0) return false;
  // An all-clear has nothing else to show.
  return document.clusters.length === 0
    ? blocks(`**${say.history.fixed}**`, bullets(lines))
    : folded(`${ICONS.clear} <b>${say.history.fixed}</b>`, bullets(lines));
}

const testCount = (clusters: readonly CauseJson[]): number =>
  clusters.reduce((sum, { tests }) => sum + tests.length, 0);

function leftOut(ranked: readonly CauseJson[], plan: Plan, { run }: Phrasebook): string | false {
  const unlisted = ranked.slice(plan.sections + plan.lines);
  const shortened = ranked.length - unlisted.length - plan.details;
  const parts = [
    ...(shortened > 0 ? [run.detailsOf(shortened)] : []),
    ...(unlisted.length > 0 ? [run.causesWith(unlisted.length, testCount(unlisted))] : []),
  ];
  return parts.length > 0 && sentences(run.leftOut(parts), run.documentHasAll);
}
