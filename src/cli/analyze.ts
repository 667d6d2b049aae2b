import { findReports } from '../adapters/files/find-reports.ts';
import { FAIL_ON, shouldFail } from '../document/fail-on.ts';
import { languageIn } from '../options/language.ts';
import { turnsTriageOff } from '../options/no-triage.ts';
import { readRun } from '../reports/read-run.ts';
import { triage } from '../triage/triage.ts';
import { parseArguments } from './arguments.ts';
import { openRepository, readConfig } from './checkout.ts';
import { openHistory } from './history-folder.ts';
import { MODEL_FLAGS, MODEL_SWITCHES, openConsultant } from './llm.ts';
import { FORMATS, render } from './render.ts';
import { deliver, progress, secretsInEnvironment, warn } from './terminal.ts';
import { LAB_FLAGS, openLab } from './test-runner.ts';

export async function analyze(args: string[]): Promise<number> {
  const options = parseArguments(
    args,
    [
      'repo',
      'base',
      'head',
      'baseline',
      'history',
      'config',
      'format',
      'output',
      'fail-on',
      'language',
      ...LAB_FLAGS,
      ...MODEL_FLAGS,
    ],
    ['pr-title', 'pr-body'],
    ['prove', 'no-triage', 'allow-empty', ...MODEL_SWITCHES],
  );
  const { paths, all, one, choice } = options;
  const [format, failOn, output] = [choice('format', FORMATS), choice('fail-on', FAIL_ON), one('output')];
  const language = languageIn('--language', one('language') ?? process.env.FAULTLINE_LANGUAGE);
  const plain = options.has('no-triage') || turnsTriageOff(process.env.FAULTLINE_NO_TRIAGE);
  const [reports, baseline, repository, configFile] = await Promise.all([
    findReports(paths),
    all('baseline').length > 0 ? findReports(all('baseline')) : [],
    openRepository(options),
    readConfig(one('config')),
  ]);
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const [folder, secrets] = [one('history'), secretsInEnvironment()];
  const history =
    folder === undefined || plain
      ? undefined
      : await openHistory({ folder, reports, repository, head: one('head') ?? 'HEAD' });
  const consultant = await openConsultant(options, repository?.root);
  const run = await progress.stage('Reading the reports', () => readRun(reports));
  const lab = await openLab(options, repository?.root);
  const { document, record, screenshots, results } = await triage(run, {
    testRunner: lab,
    consultant,
    language,
    noTriage: plain,
    allowEmpty: options.has('allow-empty'),
    baseline,
    history: history?.store,
    repository,
    pullRequest,
    configFile,
    secrets,
    progress,
  }).finally(() => lab?.close());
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
