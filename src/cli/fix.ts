import { existsSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { RecordFolder } from '../adapters/fix/records.ts';
import { GitWorkspace } from '../adapters/fix/workspace.ts';
import { REPOSITORY_VARIABLES } from '../adapters/git/worktree.ts';
import { PlaywrightSuite } from '../adapters/playwright/suite.ts';
import { subfolderOf } from '../adapters/playwright/test-runner.ts';
import { UserError } from '../domain/user-error.ts';
import { patchable, type Workshop, workable } from '../fix/attempt.ts';
import { batchesOf } from '../fix/batches.ts';
import { Bench } from '../fix/edit-verifier.ts';
import { type Choice, runLoop } from '../fix/loop.ts';
import { isGreen, type Standing } from '../fix/test-state.ts';
import { BLANK, type Row, STYLES } from '../outputs/text-layout.ts';
import { redact } from '../redaction/redact.ts';
import { openRepository, readConfig } from './checkout.ts';
import { choose, hasTerminal } from './fix/questions.ts';
import { type Context, planRows, reportRows, shortPath, stateOf, trialRows } from './fix/report.ts';
import { sessionFor } from './fix/resume.ts';
import { progress, show, textOf } from './fix/screen.ts';
import { type Settings, settingsIn } from './fix/settings.ts';
import { hire } from './fix/worker.ts';
import { secretsInEnvironment } from './terminal.ts';

const FAILURES_LEFT = 1;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

type Result = Readonly<{ rows: readonly Row[]; standing: Standing }>;

async function plan({ bench, session }: Workshop, context: Context): Promise<Result> {
  const standing = await bench.refresh();
  const batches = await batchesOf(workable(standing, session), standing);
  return { standing, rows: planRows(standing, { patches: patchable(standing, session), batches }, context) };
}

async function askToGoOn(standing: Standing): Promise<Choice> {
  const question = `${stateOf(standing)} Continue, go on unattended, or stop?`;
  return (await choose(question, ['continue', 'unattended', 'stop'])) ?? 'stop';
}

async function repair(shop: Workshop, context: Context, records: RecordFolder, mayAsk: boolean): Promise<Result> {
  const { maxAttempts } = context.settings;
  const ending = await runLoop(shop, {
    maxAttempts,
    ask: mayAsk ? askToGoOn : undefined,
    onAttempt: (attempt, standing) =>
      show(process.stderr, [
        { text: `Attempt ${attempt} of ${maxAttempts}. ${stateOf(standing)}`, style: STYLES.bold },
      ]),
  });
  if (ending.reason !== 'user') records.deleteSession();
  if (shop.session.attempts > 0) show(process.stderr, [BLANK]);
  return { standing: ending.standing, rows: reportRows(ending, context) };
}

/** The janitor ends the workers and removes the worktrees once we are gone. */
function leaveOnSignals(records: RecordFolder, release: () => void): void {
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      release();
      const resume = existsSync(records.sessionFile) ? ' To go on, run the same command with --resume.' : '';
      process.stderr.write(`\nInterrupted. Your files hold only the edits that were kept.${resume}\n`);
      process.exit(128 + constants.signals[signal]);
    });
  }
}

async function work(settings: Settings, workspace: GitWorkspace, records: RecordFolder, subfolder: string) {
  const { options, testCommand, testMinutes: minutes } = settings;
  const { one, has } = options;
  const secrets = secretsInEnvironment();
  const [tree, configFile] = await Promise.all([workspace.newWorktree(), readConfig(one('config'))]);
  const staff = await hire(settings, workspace, tree.path, secrets);
  const mayAsk = hasTerminal() && !has('auto') && !has('dry-run');
  const session = await sessionFor(settings, records, redact(testCommand, secrets), mayAsk);
  if (!session) return FAILURES_LEFT;

  const setupCommand = one('setup-command');
  const suite = new PlaywrightSuite(workspace, tree, records, {
    testCommand,
    setupCommand,
    subfolder,
    minutes,
    secrets,
  });
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const shop: Workshop = {
    bench: new Bench(
      { workspace, suite, hasBase: has('base'), inputs: { pullRequest, configFile, secrets } },
      session,
      progress,
    ),
    workspace,
    worker: staff.worker,
    records,
    session,
    debug: has('debug'),
    progress,
    onTrial: (trial) => show(process.stderr, trialRows(trial)),
  };
  const context = { settings, staff, session, paths: records };
  const { rows, standing } = await (has('dry-run') ? plan(shop, context) : repair(shop, context, records, mayAsk));
  show(process.stdout, rows);
  records.saveLog('report.txt', textOf(rows));
  return isGreen(standing) ? 0 : FAILURES_LEFT;
}

export async function fix(args: string[]): Promise<number> {
  const settings = settingsIn(args);
  const { one } = settings.options;
  if (process.platform === 'win32') throw new UserError('fix needs a POSIX shell.', 'Run it on Linux, macOS or WSL.');
  for (const variable of REPOSITORY_VARIABLES) delete process.env[variable];
  const repository = await openRepository(settings.options);
  if (!repository) {
    throw new UserError(
      'The current folder is not a git repository with a commit, which fix needs to keep your work safe.',
      'Run it in your checkout, or pass --repo.',
    );
  }
  const subfolder = subfolderOf(realpathSync(repository.root), one('working-directory') ?? one('repo') ?? '.');
  const [records, change] = await Promise.all([RecordFolder.of(repository.root), repository.change()]);
  const release = records.claim();
  leaveOnSignals(records, release);
  const workspace = new GitWorkspace(repository.root, change?.base);
  try {
    return await work(settings, workspace, records, subfolder);
  } catch (error) {
    if (!(error instanceof UserError && existsSync(records.logs))) throw error;
    throw new UserError(error.problem, `${error.remedy} Logs: ${shortPath(records.logs)}`);
  } finally {
    await workspace.close();
    release();
  }
}
