import { existsSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { UserError } from '../../domain/user-error.ts';
import type { TestRun, TestRunAnswer, TestRunner } from '../../experiments/test-runner.ts';
import { experimentsFailed, reasonOf } from '../../redaction/error-reason.ts';
import { quote, stripAnsi } from '../../text/text.ts';
import { findReports } from '../files/find-reports.ts';
import { type Remote, Worktree } from '../git/worktree.ts';
import { type Exit, runCommand } from '../process/command.ts';
import { startJanitor } from '../process/janitor.ts';
import { borrowFromCheckout, installsFor } from './dependencies.ts';
import { playwrightArguments, whyMeaningless } from './invocation.ts';

const MINUTE_MS = 60_000;
const DEFAULT_RUN_MINUTES = 10;
const DEFAULT_BUDGET_MINUTES = 30;

export type LabOptions = Readonly<{
  /** The root of the user's checkout, which is only read. */
  checkout: string;
  workingDirectory: string;
  testCommand: string;
  setupCommand?: string;
  runMinutes?: number;
  budgetMinutes?: number;
  remote?: Remote;
  /** Our own token and keys. */
  withheld: readonly string[];
}>;

type Session = Readonly<{
  checkout: string;
  subfolder: string;
  folder: string;
  deadline: number;
  tree: Promise<Worktree>;
  cleanUp(): Promise<void>;
}>;

const lastLineOf = ({ output }: Exit) => quote(stripAnsi(output).trim().split('\n').at(-1) ?? '', 100);

/** The working directory, from the checkout's root. */
export function subfolderOf(checkout: string, workingDirectory: string): string {
  const folder = resolve(workingDirectory);
  const subfolder = existsSync(folder) ? relative(checkout, realpathSync(folder)) : '..';
  if (!subfolder.startsWith('..') && !isAbsolute(subfolder)) return subfolder;
  throw new UserError(
    `The working directory "${workingDirectory}" is not a folder of the checkout.`,
    'Name the folder in which the test command runs.',
  );
}

/** Runs the team's tests in a temporary worktree, one run at a time, since two would want the same ports. */
export class LocalLab implements TestRunner {
  readonly #options: LabOptions;
  #session?: Session;
  #runs = 0;
  #failure?: TestRunAnswer;

  constructor(options: LabOptions) {
    this.#options = options;
  }

  #start(): Session {
    const checkout = realpathSync(this.#options.checkout);
    const subfolder = subfolderOf(checkout, this.#options.workingDirectory);
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'faultline-lab-')));
    const deadline = performance.now() + (this.#options.budgetMinutes ?? DEFAULT_BUDGET_MINUTES) * MINUTE_MS;
    return {
      checkout,
      subfolder,
      folder,
      deadline,
      cleanUp: startJanitor(folder),
      tree: Worktree.create(checkout, folder, this.#options.remote),
    };
  }

  /** Never rejects. What breaks one run here, such as a full disk or a file that git cannot fetch, would break the next. */
  async run(run: TestRun): Promise<TestRunAnswer> {
    if (process.platform === 'win32') return { stop: 'Experiments need a POSIX shell, as on Linux, macOS or WSL.' };
    try {
      return this.#failure ?? (await this.#run(run));
    } catch (error) {
      this.#failure = { stop: experimentsFailed(reasonOf(error, this.#options.withheld)) };
      return this.#failure;
    }
  }

  async #run(run: TestRun): Promise<TestRunAnswer> {
    this.#session ??= this.#start();
    const { checkout, subfolder, folder, deadline } = this.#session;
    const {
      testCommand,
      setupCommand,
      withheld,
      runMinutes = DEFAULT_RUN_MINUTES,
      budgetMinutes = DEFAULT_BUDGET_MINUTES,
    } = this.#options;
    const overBudget = {
      stop: `The experiments used their budget of ${budgetMinutes} min, so some causes have fewer runs or none.`,
    };
    const tree = await this.#session.tree;
    if (performance.now() >= deadline) return overBudget;

    const files = await tree.checkOut(run.commit, run.edits);
    if (!files) return { problem: 'the commit could not be fetched' };
    const cwd = join(tree.path, subfolder);
    if (!existsSync(cwd)) return { problem: 'the working directory does not exist there' };
    const installs = installsFor(files, checkout, tree.path);
    const reusesPackages = installs.length === 0;
    borrowFromCheckout(files, checkout, tree.path, reusesPackages);

    const output = join(folder, `run-${++this.#runs}`);
    mkdirSync(output);
    const report = join(output, 'report.json');
    const ends = Math.min(deadline, performance.now() + runMinutes * MINUTE_MS);
    const env = {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      PLAYWRIGHT_JSON_OUTPUT_NAME: report,
      FAULTLINE_NEEDS_INSTALL: reusesPackages ? '' : '1',
    };
    const steps = [
      ...(setupCommand ? [{ text: setupCommand, cwd }] : installs),
      { text: testCommand, cwd, args: playwrightArguments(run, output) },
    ];
    let exit: Exit = { code: 0, timedOut: false, output: '', stdout: '' };
    for (const step of steps) {
      if (exit.code !== 0) return { problem: `the set-up failed: ${lastLineOf(exit)}` };
      exit = await runCommand({ args: [], ...step, folder, env, withheld, timeoutMs: ends - performance.now() });
      if (exit.timedOut) return ends === deadline ? overBudget : { problem: `not done after ${runMinutes} min` };
    }
    if (!existsSync(report)) return { problem: `the test command wrote no report: ${lastLineOf(exit)}` };
    const stop = await whyMeaningless(run, output);
    return stop ? { stop } : { reports: await findReports([report]) };
  }

  async close(): Promise<void> {
    await this.#session?.cleanUp();
  }
}
