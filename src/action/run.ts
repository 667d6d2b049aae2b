import { shouldFail } from '../document/fail-on.ts';
import { UserError } from '../domain/user-error.ts';
import { type Message, restored, say, translationsOf, word } from '../messages/message.ts';
import { renderCheck, renderProblemCheck } from '../outputs/check.ts';
import { renderMarkdown, renderProblem } from '../outputs/markdown.ts';
import { mapTexts } from '../redaction/deep.ts';
import { plural } from '../text/text.ts';
import { uploadHtmlReport } from './html-report.ts';
import { log, logGroups, withoutSecrets } from './log.ts';
import { offerFixes } from './offers.ts';
import { optional } from './optional.ts';
import { setOutputs } from './outputs.ts';
import { type Publication, publish, writeSummary } from './publish.ts';
import { getRun } from './read-run.ts';
import { notifySlack } from './slack.ts';
import { contextOf, type Step, startStep } from './step.ts';
import { triageStep } from './triage-step.ts';

export async function run(): Promise<void> {
  let step: Step | undefined;
  try {
    step = await startStep();
    await triageAndPublish(step);
  } catch (error) {
    await reportProblem(step, error);
  }
}

async function triageAndPublish(step: Step): Promise<void> {
  const { run, files, reportUrl, hasNoReport } = await getRun(step);
  const { document, history, record, screenshots } = await triageStep(step, run);
  await optional("The step's outputs could not be set", () => setOutputs(document, step.job.tempFolder));
  const result: Publication = {
    markdown: (context, maxBytes) => renderMarkdown(document, context, { maxBytes }),
    check: (context) => renderCheck(document, context),
    causes: record?.causes ?? [],
    tests: run.tests,
    artifactFiles: files,
    deservesComment: document.run.status !== 'passed' || document.clusters.length > 0,
  };
  await logGroups.stage('Publishing', async () => {
    const fixUrls = await optional('No fix could be offered', () => offerFixes(step, document));
    const known = { ...contextOf(step), reportUrl, fixUrls };
    const context = { ...known, triageUrl: await uploadHtmlReport(step, document, screenshots, known) };
    await publish(step, result, context);
    await notifySlack(step, document, context);
  });
  await logGroups.stage('Saving the history', () => history.save(record));

  for (const sentence of [...document.run.gaps, ...document.notes]) log.info(sentence);
  const { failed, flaky, passed } = document.totals;
  log.info(`${failed} failed, ${flaky} flaky, ${passed} passed: ${plural(document.clusters.length, 'cause')}.`);
  const { failOn } = step.inputs;
  if (hasNoReport) log.fail('There is no test report. The job summary says what failed before the tests.');
  else if (shouldFail(document, failOn)) {
    const why = failOn === 'any' ? 'the run did not pass' : 'the change is not cleared of every failure';
    log.fail(`fail-on is "${failOn}", and ${why}. See the job summary.`);
  }
}

/** Worded first, since a secret can be told by the words around it. */
const redacted = (message: Message): Message =>
  restored(withoutSecrets(word(message, 'en')), mapTexts(translationsOf(message), withoutSecrets));

async function reportProblem(step: Step | undefined, error: unknown): Promise<void> {
  const problem =
    error instanceof UserError
      ? new UserError(redacted(error.messages.problem), redacted(error.messages.remedy))
      : new UserError(say.github.stoppedOnBug, say.github.reportWithLog);
  log.fail(error instanceof UserError ? problem.message : `${problem.message}\n${(error as Error)?.stack ?? error}`);
  if (step) await publishProblem(step, problem);
  else await writeSummary(() => renderProblem(problem, {}));
  await notifySlack(step, problem, step ? contextOf(step) : {});
}

/** Also rewrites an earlier comment, which would otherwise show another commit's result, perhaps an all-clear. */
async function publishProblem(step: Step, problem: UserError): Promise<void> {
  const result: Publication = {
    markdown: (context) => renderProblem(problem, context),
    check: (context) => renderProblemCheck(problem, context),
    causes: [],
    tests: [],
    artifactFiles: 0,
    deservesComment: false,
  };
  await logGroups.stage('Publishing', () => publish(step, result, contextOf(step)));
}
