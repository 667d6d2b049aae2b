import type { WatchedRun } from '../adapters/playwright/watched-run.ts';
import { holdExitCode } from '../adapters/process/foreground.ts';
import { shouldFail } from '../document/fail-on.ts';
import type { TriageDocument } from '../document/schema.ts';
import { UserError } from '../domain/user-error.ts';
import { type Message, restored, say, translationsOf, word } from '../messages/message.ts';
import { renderCheck, renderProblemCheck } from '../outputs/check.ts';
import { isAllClear } from '../outputs/headline.ts';
import { renderMarkdown, renderProblem } from '../outputs/markdown.ts';
import { mapTexts } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { plural } from '../text/text.ts';
import { mergedPullsOf, tellMergedPulls } from './base-break.ts';
import { publishHealth } from './health.ts';
import { uploadHtmlReport } from './html-report.ts';
import { readInputs } from './inputs.ts';
import { log, logGroups, withoutSecrets } from './log.ts';
import { offerFixes } from './offers.ts';
import { optional } from './optional.ts';
import { setOutputs } from './outputs.ts';
import { type Publication, publish, publishFirstComment, writeSummary } from './publish.ts';
import { getRun, type StepRun } from './read-run.ts';
import { shardResultsIn, type Tried, uploadDigest } from './shard.ts';
import { notifySlack } from './slack.ts';
import { contextOf, type Step, startStep } from './step.ts';
import { runTestCommand } from './test-command.ts';
import { triageStep } from './triage-step.ts';

/** What has happened so far, for the report of a problem. `first` is the result that came before the experiments. */
type State = { step?: Step; ended?: WatchedRun; first?: string };

export async function run(): Promise<void> {
  const state: State = {};
  try {
    const inputs = readInputs();
    // Before any call to GitHub, so that no trouble of ours keeps the tests from running.
    state.ended = inputs.run && (await runTestCommand(inputs.run));
    const release = state.ended && holdExitCode(state.ended.code);
    if (state.ended?.isInterrupted) return;
    state.step = await startStep(inputs);
    await triageAndPublish(state.step, state);
    release?.();
  } catch (error) {
    await reportProblem(state, error);
  }
}

const publicationOf = (document: Redacted<TriageDocument>, { run, files }: StepRun): Publication => ({
  markdown: (context, maxBytes) => renderMarkdown(document, context, { maxBytes }),
  check: (context) => renderCheck(document, context),
  causes: [],
  tests: run.tests,
  artifactFiles: files.length,
  deservesComment: !isAllClear(document),
});

async function commentFirst(step: Step, result: Publication): Promise<string | undefined> {
  const { prove, language } = step.inputs;
  const notices = [word(say.run.experimentsFollow(prove?.budgetMinutes ?? 0), language)];
  return optional('No first comment could be written', () =>
    publishFirstComment(step, result, { ...contextOf(step), notices }),
  );
}

async function triageAndPublish(step: Step, state: State): Promise<void> {
  const read = await getRun(step, state.ended);
  const { files, reportUrl, hasNoReport, shard } = read;
  const leaveDigest = (tried?: Tried) =>
    shard && optional("The shard's digest could not be uploaded", () => uploadDigest(step, shard, tried));
  // With more shards than tests, some run none.
  const allowEmpty = step.inputs.allowEmpty || shard !== undefined;
  // Where the command never got as far as a report, neither would an experiment.
  const inputs = { ...step.inputs, allowEmpty, prove: state.ended && hasNoReport ? undefined : step.inputs.prove };
  const { document, history, record, details, proofs, health } = await triageStep({ ...step, inputs }, read, {
    // Experiments are for a red run, unless they were asked for: a green one must end at once.
    skipsProof: state.ended?.code === 0 && !inputs.run?.askedForProof,
    async beforeExperiments(first) {
      if (state.ended) state.first = await commentFirst(step, publicationOf(first, read));
    },
  }).catch(async (error) => {
    await leaveDigest();
    throw error;
  });
  await optional("The step's outputs could not be set", () => setOutputs(document, step.job.tempFolder));
  const result: Publication = {
    ...publicationOf(document, read),
    causes: record?.causes ?? [],
    id: await leaveDigest({ proofs, repeated: document.repeatedTests }),
    succeeds: { first: state.first, shards: shardResultsIn(step, files) },
  };
  await logGroups.stage('Publishing', async () => {
    const fixUrls = await optional('No fix could be offered', () => offerFixes(step, document));
    const mergedPulls = await optional('The merged pull request was not found', () => mergedPullsOf(step, document));
    const known = { ...contextOf(step), reportUrl: inputs.reportUrl ?? reportUrl, fixUrls, mergedPulls };
    const context = { ...known, triageUrl: await uploadHtmlReport(step, document, details, known) };
    await publish(step, result, context);
    await notifySlack(step, document, context);
    await optional('The merged pull request could not be told', () => tellMergedPulls(step, document, context));
    // A shard has only some of the tests, and without the earlier runs every test would look healthy.
    if (!shard && history.isWhole) await optional("The suite's health is unknown", () => publishHealth(step, health));
  });
  await logGroups.stage('Saving the history', () => history.save(record));

  for (const sentence of [...document.run.gaps, ...document.notes]) log.info(sentence);
  const { failed, flaky, passed } = document.totals;
  log.info(`${failed} failed, ${flaky} flaky, ${passed} passed: ${plural(document.clusters.length, 'cause')}.`);
  const { failOn } = step.inputs;
  if (hasNoReport) log.fail('There is no test report. The job summary says what failed.');
  else if (shouldFail(document, failOn)) {
    const why = failOn === 'any' ? 'the run did not pass' : 'the change is not cleared of every failure';
    log.fail(`fail-on is "${failOn}", and ${why}. See the job summary.`);
  }
}

/** Worded first, since a secret can be told by the words around it. */
const redacted = (message: Message): Message =>
  restored(withoutSecrets(word(message, 'en')), mapTexts(translationsOf(message), withoutSecrets));

async function reportProblem({ step, ended, first }: State, error: unknown): Promise<void> {
  const problem =
    error instanceof UserError
      ? new UserError(redacted(error.messages.problem), redacted(error.messages.remedy))
      : new UserError(say.github.stoppedOnBug, say.github.reportWithLog);
  const text = error instanceof UserError ? problem.message : `${problem.message}\n${(error as Error)?.stack ?? error}`;
  log[ended?.code === 0 ? 'warning' : 'fail'](text);
  if (step) await publishProblem(step, problem, first);
  else await writeSummary(() => renderProblem(problem, {}));
  await notifySlack(step, problem, step ? contextOf(step) : {});
}

/** Also rewrites an earlier comment, which would otherwise show another commit's result, perhaps an all-clear. */
async function publishProblem(step: Step, problem: UserError, first?: string): Promise<void> {
  const result: Publication = {
    markdown: (context) => renderProblem(problem, context),
    check: (context) => renderProblemCheck(problem, context),
    causes: [],
    tests: [],
    artifactFiles: 0,
    deservesComment: false,
    succeeds: { first },
  };
  await logGroups.stage('Publishing', () => publish(step, result, contextOf(step)));
}
