import { postToWebhook } from '../adapters/slack.ts';
import type { TriageDocument } from '../document/schema.ts';
import { UserError } from '../domain/user-error.ts';
import type { RunContext } from '../outputs/context.ts';
import { isWorthTelling, type Origin, renderSlack, renderSlackProblem } from '../outputs/slack.ts';
import { mentionOf } from '../outputs/slack-markup.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { quote } from '../text/text.ts';
import { textInput } from './inputs.ts';
import { log, withoutSecrets } from './log.ts';
import type { Step } from './step.ts';

/** Read on every run, so that a mistake shows before the day on which the mention is needed. */
function readMention(): string | undefined {
  const person = textInput('slack-mention');
  const mention = mentionOf(person);
  if (person && !mention)
    log.warning(
      `The input \`slack-mention\` is ${quote(person)}, so nobody is mentioned. Use one member id, such as U012AB3CD.`,
    );
  return mention;
}

function originOf(step: Step | undefined): Origin {
  const pull = step?.target.pullRequest;
  return {
    repository: process.env.GITHUB_REPOSITORY ?? '',
    pullRequest: pull && { number: pull.number, title: withoutSecrets(pull.title) },
    branch: step?.target.branch,
    suite: step?.inputs.commentTag,
  };
}

/** For a step that could not start. Its log says why. */
function ownRun(): RunContext {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: id } = process.env;
  return server && repository && id ? { runUrl: `${server}/${repository}/actions/runs/${id}` } : {};
}

async function tellSlack(
  url: string,
  step: Step | undefined,
  result: Redacted<TriageDocument> | UserError,
  context: RunContext,
): Promise<void> {
  const mention = readMention();
  if (result instanceof UserError) {
    await postToWebhook(url, renderSlackProblem(result, step ? context : ownRun(), originOf(step), mention));
  } else if (isWorthTelling(result)) {
    await postToWebhook(url, renderSlack(result, context, originOf(step)));
  } else {
    return log.info('Posted nothing to Slack: the run is green or only flaky.');
  }
  log.info('Posted to Slack.');
}

/** `step` is undefined when the step could not even start. Never rejects. */
export async function notifySlack(
  step: Step | undefined,
  result: Redacted<TriageDocument> | UserError,
  context: RunContext,
): Promise<void> {
  const url = textInput('slack-webhook-url');
  if (!url) return;
  try {
    await tellSlack(url, step, result, context);
  } catch (error) {
    const why = error instanceof UserError ? error.message : `Faultline has a bug: ${(error as Error)?.stack ?? error}`;
    log.warning(`Nothing was posted to Slack. ${why}`);
  }
}
