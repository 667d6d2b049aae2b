// Slack's older attachments, not blocks: they alone have a colour, and compatible servers know them too.

import { isQuarantined } from '../document/fail-on.ts';
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { UserError } from '../domain/user-error.ts';
import type { Verdict } from '../domain/verdict.ts';
import { word } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import type { RunContext } from './context.ts';
import { fileUrl } from './github-urls.ts';
import { countsOf, gapsOf, headlineOf, isIncomplete, linksOf } from './headline.ts';
import { type Named, namedHunks } from './hunks.ts';
import { modelCaveats, withoutModelVerdict } from './model-wording.ts';
import { type Phrasebook, phrasebookOf } from './phrasebook.ts';
import { code, link, prose } from './slack-markup.ts';
import { mergedPullNote } from './upkeep-wording.ts';
import { accountOf, isAside, nextTitle, ownership, placeOf, reachOf, sentences, verdictName } from './wording.ts';

const RED = '#d1242f';
const AMBER = '#f2a100';
const GREY = '#8c959f';
const COLORS: Partial<Record<Verdict, string>> = { regression: RED, environment: GREY, infrastructure: GREY };

/** Slack advises at most 20 attachments, takes 3,000 characters in a text, and has refused 13,000 in all. */
const MOST_ATTACHMENTS = 20;
const LONGEST_TEXT = 3000;
const LONGEST_MESSAGE = 12_000;
const MOST_GAPS = 3;

type Attachment = Readonly<{ color: string; fallback: string; text: string; mrkdwn_in: readonly string[] }>;

export type SlackMessage = Readonly<{
  text: string;
  attachments: readonly Attachment[];
  parse: 'none';
  unfurl_links: false;
  unfurl_media: false;
}>;

/** A channel hears from many repositories and suites, so a message says which. */
export type Origin = Readonly<{
  repository: string;
  pullRequest?: Readonly<{ number: number; title: string }>;
  branch?: string;
  suite?: string;
}>;

/** Only the rules, an experiment or a person can call a failure a flake. */
export function isWorthTelling(document: TriageDocument): boolean {
  if (isIncomplete(document) || document.totals.runErrors > 0) return true;
  const isFlake = ({ verdict, fromChange }: CauseJson) => verdict === 'flake' && fromChange !== true;
  return (
    document.run.status !== 'passed' &&
    !document.clusters
      .map(withoutModelVerdict)
      .every((cause) => isAside(cause) || isFlake(cause) || isQuarantined(cause, document))
  );
}

/** Escaping can make a line five times as long, and a cut could land inside a link. So a line that does not fit is dropped. */
function textOf(...lines: readonly (string | false | undefined)[]): string {
  let text = '';
  for (const line of lines) if (line && text.length + line.length < LONGEST_TEXT) text += `${text && '\n'}${line}`;
  return text;
}

const messageOf = (text: string, attachments: readonly Attachment[] = []): SlackMessage => ({
  text,
  attachments,
  parse: 'none',
  unfurl_links: false,
  unfurl_media: false,
});

function originLine({ repository, pullRequest, branch, suite }: Origin, { repositoryUrl }: RunContext): string {
  const pull =
    pullRequest &&
    sentences(
      link(`#${pullRequest.number}`, repositoryUrl && `${repositoryUrl}/pull/${pullRequest.number}`),
      prose(pullRequest.title, 100),
    );
  return [repository && code(repository), pull ?? (branch && code(branch, 80)), suite && code(suite, 100)]
    .filter(Boolean)
    .join(' · ');
}

const linksIn = (context: RunContext, say: Phrasebook): string[] =>
  linksOf(context, say).map(({ label, url }) => link(label, url));

function hunkLine({ hunk, name }: Named, head: string | undefined, { repositoryUrl }: RunContext, say: Phrasebook) {
  const url = fileUrl(repositoryUrl, head, hunk);
  const commit = `${code(hunk.commit.slice(0, 7))} “${prose(hunk.commitSubject, 80)}”`;
  return say.explained(name, say.cause.inCommit(link(code(placeOf(hunk)), url), commit));
}

function attachmentOf(cause: CauseJson, document: TriageDocument, context: RunContext): Attachment {
  const say = phrasebookOf(document);
  const color = COLORS[withoutModelVerdict(cause).verdict] ?? AMBER;
  const attachment = (title: string, ...lines: (string | undefined)[]) => ({
    color,
    fallback: title,
    text: textOf(title, ...lines),
    mrkdwn_in: ['text'],
  });
  if (document.triaged === false)
    return attachment(prose(cause.title, 200), cause.error.message && code(cause.error.message));

  const [nextStep] = cause.diagnosis.suggestions;
  const owner = ownership(cause, document.change && (context.subject ?? 'change'), say);
  return attachment(
    `*${verdictName(cause, say)}* · ${reachOf(cause, say)} · ${prose(cause.title, 160)}`,
    sentences(
      owner,
      mergedPullNote(cause, context, link, say),
      prose(accountOf(cause, say), 400),
      ...modelCaveats(cause, say),
    ),
    ...namedHunks(cause, say).quoted.map((one) =>
      hunkLine(one, document.change?.head ?? context.headSha, context, say),
    ),
    cause.owners.length > 0
      ? say.explained(
          say.owners.title,
          cause.owners
            .slice(0, 5)
            .map((one) => code(one, 80))
            .join(' '),
        )
      : undefined,
    nextStep && say.explained(nextTitle(cause, say), prose(nextStep, 240)),
  );
}

/** Causes that name the same outage become one. */
function causesOf({ clusters }: TriageDocument): CauseJson[] {
  const keyOf = (cause: CauseJson) => (COLORS[withoutModelVerdict(cause).verdict] === GREY ? cause.title : cause);
  return [...groupBy(clusters, keyOf).values()].map((same) => ({
    ...same[0],
    tests: same.flatMap(({ tests }) => tests),
  }));
}

export function renderSlack(document: TriageDocument, context: RunContext, origin: Origin): SlackMessage {
  const say = phrasebookOf(document);
  const causes = causesOf(document);
  const attachments = causes.slice(0, MOST_ATTACHMENTS).map((cause) => attachmentOf(cause, document, context));
  for (let shown = attachments.length; ; shown--) {
    const text = textOf(
      `*${headlineOf(document, context).text}*`,
      originLine(origin, context),
      [...countsOf(document), ...linksIn(context, say)].join(' · '),
      shown < causes.length && say.run.leftOut([say.run.moreCauses(causes.length - shown)]),
      ...gapsOf(document)
        .slice(0, MOST_GAPS)
        .map((gap) => prose(gap, 200)),
    );
    const message = messageOf(text, attachments.slice(0, shown));
    if (shown === 0 || JSON.stringify(message).length <= LONGEST_MESSAGE) return message;
  }
}

/** The triage itself could not finish. `mention` is marked up already. */
export function renderSlackProblem(
  error: UserError,
  context: RunContext,
  origin: Origin,
  mention?: string,
): SlackMessage {
  const say = phrasebookOf(context);
  const { language = 'en' } = context;
  return messageOf(
    textOf(
      sentences(mention, `*${say.headline.noTriage}*`),
      [originLine(origin, context), ...linksIn(context, say)].filter(Boolean).join(' · '),
      prose(word(error.messages.problem, language), 500),
      say.explained(say.titles.next, prose(word(error.messages.remedy, language), 300)),
    ),
  );
}
