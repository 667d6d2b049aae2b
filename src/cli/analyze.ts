import { findReports } from '../adapters/files/find-reports.ts';
import { readServerLogs } from '../adapters/files/server-logs.ts';
import { shouldFail } from '../document/fail-on.ts';
import type { ReportFile } from '../domain/report-file.ts';
import { hasFailures } from '../domain/run.ts';
import { readOption } from '../options/read.ts';
import { runOfJob } from '../reports/command.ts';
import { type Reading, readReports, runOf } from '../reports/read-run.ts';
import { dayOf } from '../text/days.ts';
import { triage } from '../triage/triage.ts';
import { type Arguments, parseArguments, reportPathsIn } from './arguments.ts';
import { openRepository, readConfig } from './checkout.ts';
import { openHistory } from './history-folder.ts';
import { openConsultant } from './llm/open.ts';
import { render } from './render.ts';
import { deliver, progress, secretsInEnvironment, warn } from './terminal.ts';
import { testRunnerFor } from './test-runner.ts';

/** Checked before any work is done. */
export const readSettings = (options: Arguments) => ({
  format: readOption(options, 'format'),
  failOn: readOption(options, 'fail-on'),
  language: readOption(options, 'language'),
  noTriage: readOption(options, 'no-triage'),
  allowEmpty: options.has('allow-empty'),
});

type Subject = Readonly<{
  reports: readonly ReportFile[];
  read(): Promise<Reading>;
  /** What ran the tests, where Faultline did. */
  command?: string;
  /** Only the new tests are repeated. */
  skipsProof?: boolean;
}>;

export async function analyze(args: string[]): Promise<number> {
  const options = parseArguments('analyze', args);
  const [paths, settings] = [reportPathsIn(options), readSettings(options)];
  const reports = await findReports(paths);
  const read = async () => readReports(reports, await readServerLogs(options.all('server-log')));
  return (await triageAndPrint(options, settings, { reports, read })).exitCode;
}

export async function triageAndPrint(options: Arguments, settings: ReturnType<typeof readSettings>, subject: Subject) {
  const { all, one } = options;
  const { format, failOn, language, noTriage, allowEmpty } = settings;
  const { reports, command, skipsProof } = subject;
  const output = one('output');
  const [baseline, repository, configFile] = await Promise.all([
    all('baseline').length > 0 ? findReports(all('baseline')) : [],
    openRepository(options),
    readConfig(one('config')),
  ]);
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const [folder, secrets] = [one('history'), secretsInEnvironment()];
  const history =
    folder === undefined || noTriage
      ? undefined
      : await openHistory({ folder, reports, repository, head: one('head') ?? 'HEAD' });
  const consultant = await openConsultant(options, repository?.root);
  const openRunner = testRunnerFor(options, repository?.root, command);
  const reading = await progress.stage('Reading the reports', subject.read);
  const read = command ? runOfJob(reading) : runOf(reading);
  const proves = hasFailures(read) && !noTriage && !skipsProof;
  let opened = proves ? await openRunner?.(reading.reports, 'the failed tests') : undefined;
  const run = opened?.refusal ? { ...read, warnings: [...read.warnings, opened.refusal] } : read;
  async function runnerForNewTests() {
    opened ??= await openRunner?.(reading.reports, 'the new and edited tests');
    if (!proves && opened?.refusal) warn([`${opened.refusal}`]);
    return opened?.runner;
  }
  const { document, record, screenshots, results, proofs } = await triage(run, {
    testRunner: opened?.runner,
    runnerForNewTests: command && openRunner && !noTriage ? runnerForNewTests : undefined,
    quarantine: { today: dayOf(new Date().toISOString()) },
    consultant,
    language,
    noTriage,
    allowEmpty,
    baseline,
    history: history?.store,
    repository,
    pullRequest,
    configFile,
    secrets,
    progress,
  }).finally(() => opened?.runner?.close());
  if (record) await history?.save(record);

  const toTerminal = output === undefined && process.stdout.isTTY === true;
  // The text that a person is already looking at has these in it.
  if (!toTerminal || format !== 'text') warn([...document.run.gaps, ...document.notes]);
  const text = await render(document, format, {
    toTerminal,
    screenshots,
    results: format === 'junit' ? results() : undefined,
  });
  await deliver(`${text.trimEnd()}\n`, output);
  return { exitCode: shouldFail(document, failOn) ? 1 : 0, proofs, repeated: document.repeatedTests };
}
