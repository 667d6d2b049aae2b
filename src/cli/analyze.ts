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
import { type Arguments, parseArguments } from './arguments.ts';
import { asTested, baseToCompare, openRepository, readConfig, wasMadeIn } from './checkout.ts';
import { openHistory } from './history-folder.ts';
import { openConsultant } from './llm/open.ts';
import { latestReports, pathToHtmlReport } from './local-reports.ts';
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
  reportUrl: readOption(options, 'report-url') || undefined,
});

type Subject = Readonly<{
  reports: readonly ReportFile[];
  read(): Promise<Reading>;
  /** What ran the tests, where Faultline did. */
  command?: string;
  /** Only the new tests are repeated. */
  skipsProof?: boolean;
  /** With no `--base`, the default branch is taken. */
  findsBase?: boolean;
}>;

export async function analyze(args: string[]): Promise<number> {
  const options = parseArguments('analyze', args);
  const settings = readSettings(options);
  const isBare = options.paths.length === 0 && !options.has('server-log');
  const reports = await findReports(isBare ? await latestReports(options.one('repo') ?? '.') : options.paths);
  const read = async () => readReports(reports, await readServerLogs(options.all('server-log')));
  return (await triageAndPrint(options, settings, { reports, read, findsBase: isBare })).exitCode;
}

export async function triageAndPrint(options: Arguments, settings: ReturnType<typeof readSettings>, subject: Subject) {
  const { all, one } = options;
  const { format, failOn, language, noTriage, allowEmpty, reportUrl } = settings;
  const { reports, command, skipsProof, findsBase } = subject;
  const output = one('output');
  const [baseline, committed, configFile] = await Promise.all([
    all('baseline').length > 0 ? findReports(all('baseline')) : [],
    openRepository(options),
    readConfig(one('config')),
  ]);
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const [folder, secrets] = [one('history'), secretsInEnvironment()];
  const base = one('base') ?? (findsBase && committed ? await baseToCompare(committed, one('head')) : undefined);
  const consultant = await openConsultant(options, committed?.root);
  const openRunner = testRunnerFor(options, committed?.root, { ran: command, hasBase: base !== undefined });
  const reading = await progress.stage('Reading the reports', subject.read);
  const read = command ? runOfJob(reading) : runOf(reading);
  const isMadeHere = committed !== undefined && (command !== undefined || wasMadeIn(committed.root, read));
  const repository = committed && (await asTested(committed, options, { base, isMadeHere }));
  const history =
    folder === undefined || noTriage
      ? undefined
      : await openHistory({ folder, reports, repository, head: one('head') ?? 'HEAD' });
  const proves = hasFailures(read) && !noTriage && !skipsProof;
  let opened = proves ? await openRunner?.(reading.reports, 'the failed tests') : undefined;
  const run = opened?.refusal ? { ...read, warnings: [...read.warnings, opened.refusal] } : read;
  async function runnerForNewTests() {
    opened ??= await openRunner?.(reading.reports, 'the new and edited tests');
    if (!proves && opened?.refusal) warn([`${opened.refusal}`]);
    return opened?.runner;
  }
  const triaged = await triage(run, {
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
  const { document, record, proofs } = triaged;
  if (record) await history?.save(record);

  const toTerminal = output === undefined && process.stdout.isTTY === true;
  // The text that a person is already looking at has these in it.
  if (!toTerminal || format !== 'text') warn([...document.run.gaps, ...document.notes]);
  const hostedReportUrl = reportUrl ?? (format === 'html' ? pathToHtmlReport(reading, output) : undefined);
  const text = await render(triaged, format, { toTerminal, reportUrl, hostedReportUrl });
  await deliver(`${text.trimEnd()}\n`, output);
  return { exitCode: shouldFail(document, failOn) ? 1 : 0, proofs, repeated: document.repeatedTests };
}
