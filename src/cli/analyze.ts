import { findReports } from '../adapters/files/find-reports.ts';
import { readServerLogs } from '../adapters/files/server-logs.ts';
import { shouldFail } from '../document/fail-on.ts';
import { readOption } from '../options/read.ts';
import { readRun } from '../reports/read-run.ts';
import { triage } from '../triage/triage.ts';
import { parseArguments, reportPathsIn } from './arguments.ts';
import { openRepository, readConfig } from './checkout.ts';
import { openHistory } from './history-folder.ts';
import { openConsultant } from './llm/open.ts';
import { render } from './render.ts';
import { deliver, progress, secretsInEnvironment, warn } from './terminal.ts';
import { openTestRunner } from './test-runner.ts';

export async function analyze(args: string[]): Promise<number> {
  const options = parseArguments('analyze', args);
  const { all, one } = options;
  const paths = reportPathsIn(options);
  const [format, failOn, output] = [readOption(options, 'format'), readOption(options, 'fail-on'), one('output')];
  const [language, noTriage] = [readOption(options, 'language'), readOption(options, 'no-triage')];
  const [reports, baseline, repository, configFile] = await Promise.all([
    findReports(paths),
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
  const testRunner = openTestRunner(options, repository?.root);
  const run = await progress.stage('Reading the reports', async () =>
    readRun(reports, await readServerLogs(all('server-log'))),
  );
  const { document, record, screenshots, results } = await triage(run, {
    testRunner,
    consultant,
    language,
    noTriage,
    allowEmpty: options.has('allow-empty'),
    baseline,
    history: history?.store,
    repository,
    pullRequest,
    configFile,
    secrets,
    progress,
  }).finally(() => testRunner?.close());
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
  return shouldFail(document, failOn) ? 1 : 0;
}
