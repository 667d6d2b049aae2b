import { existsSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { RecordFolder } from '../adapters/fix/records.ts';
import { GitWorkspace } from '../adapters/fix/workspace.ts';
import { PlaywrightRunner, subfolderOf } from '../adapters/playwright/test-runner.ts';
import { REPOSITORY_VARIABLES } from '../adapters/process/environment.ts';
import { commandsFor } from '../adapters/project/commands.ts';
import { Project } from '../adapters/project/project.ts';
import { UserError } from '../domain/user-error.ts';
import { type FixLoop, patchable, workable } from '../fix/attempt.ts';
import { batchesOf } from '../fix/batches.ts';
import { EditVerifier } from '../fix/edit-verifier.ts';
import { type Choice, runLoop } from '../fix/loop.ts';
import { isGreen, type TestState } from '../fix/test-state.ts';
import { BLANK, type Row, STYLES } from '../outputs/text-layout.ts';
import { redact } from '../redaction/redact.ts';
import { openRepository, readConfig } from './checkout.ts';
import { choose, hasTerminal } from './fix/questions.ts';
import { type Context, planRows, reportRows, shortPath, totalsOf, trialRows } from './fix/report.ts';
import { sessionFor } from './fix/resume.ts';
import { progress, show, textOf } from './fix/screen.ts';
import { type Settings, settingsIn } from './fix/settings.ts';
import { chooseWorker } from './fix/worker.ts';
import { secretsInEnvironment, tell } from './terminal.ts';
import { workingDirectoryIn } from './test-runner.ts';

const FAILURES_LEFT = 1;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

type Report = Readonly<{ rows: readonly Row[]; state: TestState }>;

async function plan({ verifier, session }: FixLoop, context: Context): Promise<Report> {
  const state = await verifier.refresh();
  const batches = await batchesOf(workable(state, session), state);
  return { state, rows: planRows(state, { patches: patchable(state, session), batches }, context) };
}

async function askToGoOn(state: TestState): Promise<Choice> {
  const question = `${totalsOf(state)} Continue, go on unattended, or stop?`;
  return (await choose(question, ['continue', 'unattended', 'stop'])) ?? 'stop';
}

async function repair(loop: FixLoop, context: Context, records: RecordFolder, mayAsk: boolean): Promise<Report> {
  const { maxAttempts } = context.settings;
  const ending = await runLoop(loop, {
    maxAttempts,
    ask: mayAsk ? askToGoOn : undefined,
    onAttempt: (attempt, state) =>
      show(process.stderr, [{ text: `Attempt ${attempt} of ${maxAttempts}. ${totalsOf(state)}`, style: STYLES.bold }]),
  });
  if (ending.reason !== 'user') records.deleteSession();
  if (loop.session.attempts > 0) show(process.stderr, [BLANK]);
  return { state: ending.state, rows: reportRows(ending, context) };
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

async function work(settings: Settings, workspace: GitWorkspace, records: RecordFolder, workingDirectory: string) {
  const { options, testCommand, testMinutes } = settings;
  const { one, has } = options;
  const secrets = secretsInEnvironment();
  const [tree, configFile] = await Promise.all([workspace.newWorktree(), readConfig(one('config'))]);
  const chosenWorker = await chooseWorker(settings, workspace, tree.path, secrets);
  const mayAsk = hasTerminal() && !has('auto') && !has('dry-run');
  const session = await sessionFor(settings, records, redact(testCommand, secrets), mayAsk);
  if (!session) return FAILURES_LEFT;

  const from = subfolderOf(realpathSync(workspace.checkout), workingDirectory) || '.';
  const given = { from, testCommand, setupCommand: one('setup-command'), reports: [] };
  const commands = commandsFor(given, await Project.open(workspace.checkout));
  // Without the build the first run fails, and its log says why.
  const { setupCommand, choices } = 'refusal' in commands ? { setupCommand: undefined, choices: [] } : commands;
  tell(choices);
  const testRunner = new PlaywrightRunner({
    checkout: workspace.checkout,
    workingDirectory,
    testCommand,
    setupCommand,
    runMinutes: testMinutes,
    budgetMinutes: Infinity,
    worktree: { folder: workspace.folder, tree },
    onLog: (name, text) => records.saveLog(`${name}.log`, redact(text, secrets)),
  });
  const pullRequest = { title: one('pr-title') ?? '', body: one('pr-body') ?? '' };
  const loop: FixLoop = {
    verifier: new EditVerifier(
      { workspace, testRunner, hasBase: has('base'), inputs: { pullRequest, configFile, secrets } },
      session,
      progress,
    ),
    workspace,
    worker: chosenWorker.worker,
    records,
    session,
    debug: has('debug'),
    progress,
    onTrial: (trial) => show(process.stderr, trialRows(trial)),
  };
  const context = { settings, chosenWorker, session, paths: records };
  const { rows, state } = await (has('dry-run') ? plan(loop, context) : repair(loop, context, records, mayAsk));
  show(process.stdout, rows);
  records.saveLog('report.txt', textOf(rows));
  return isGreen(state) ? 0 : FAILURES_LEFT;
}

export async function fix(args: string[]): Promise<number> {
  const settings = settingsIn(args);
  if (process.platform === 'win32') throw new UserError('fix needs a POSIX shell.', 'Run it on Linux, macOS or WSL.');
  for (const variable of REPOSITORY_VARIABLES) delete process.env[variable];
  const repository = await openRepository(settings.options);
  if (!repository) {
    throw new UserError(
      'The current folder is not a git repository with a commit, which fix needs to keep your work safe.',
      'Run it in your checkout, or pass --repo.',
    );
  }
  const workingDirectory = workingDirectoryIn(settings.options, repository.root);
  const [records, change] = await Promise.all([RecordFolder.of(repository.root), repository.change()]);
  const release = records.claim();
  leaveOnSignals(records, release);
  const workspace = new GitWorkspace(repository.root, change?.base);
  try {
    return await work(settings, workspace, records, workingDirectory);
  } catch (error) {
    if (!(error instanceof UserError && existsSync(records.logs))) throw error;
    throw new UserError(error.problem, `${error.remedy} Logs: ${shortPath(records.logs)}`);
  } finally {
    await workspace.close();
    release();
  }
}
