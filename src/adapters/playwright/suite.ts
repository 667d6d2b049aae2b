import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Records, Snapshot, Suite } from '../../fix/ports.ts';
import { redact } from '../../redaction/redact.ts';
import { quote, stripAnsi } from '../../text/text.ts';
import { findReports } from '../files/find-reports.ts';
import type { GitWorkspace } from '../fix/workspace.ts';
import type { Worktree } from '../git/worktree.ts';
import { type Exit, runCommand } from '../process/command.ts';
import { borrowFromCheckout, installsFor } from './dependencies.ts';
import { addressesIn, fileFilter, outsideServerAt, reportingArguments } from './invocation.ts';

const KEPT_OF_OUTPUT = 200_000;

export type SuiteOptions = Readonly<{
  testCommand: string;
  setupCommand?: string;
  /** The working directory, from the checkout's root. */
  subfolder: string;
  minutes: number;
  secrets: readonly string[];
}>;

/** Node ends a crash with its stack and its version, so the last line seldom says what went wrong. */
export function complaintIn({ output }: Exit, secrets: readonly string[]): string {
  const lines = redact(stripAnsi(output), secrets).trim().split('\n');
  return quote(lines.findLast((line) => /^\s*\w*Error\b.*: /.test(line)) ?? lines.at(-1) ?? '', 200);
}

/** Runs the team's tests on a snapshot, in a worktree. */
export class PlaywrightSuite implements Suite {
  readonly #workspace: GitWorkspace;
  readonly #tree: Worktree;
  readonly #records: Records;
  readonly #options: SuiteOptions;
  #runs = 0;

  constructor(workspace: GitWorkspace, tree: Worktree, records: Records, options: SuiteOptions) {
    this.#workspace = workspace;
    this.#tree = tree;
    this.#records = records;
    this.#options = options;
  }

  async run(snapshot: Snapshot, only: readonly string[] = []): ReturnType<Suite['run']> {
    const { testCommand, setupCommand, subfolder, minutes, secrets } = this.#options;
    const { checkout, folder } = this.#workspace;
    const root = this.#tree.path;
    const files = await this.#workspace.checkOut(this.#tree, snapshot);
    const cwd = join(root, subfolder);
    if (!existsSync(cwd)) return { problem: 'the working directory holds no file that git sees' };
    const installs = installsFor(files, checkout, root);
    borrowFromCheckout(files, checkout, root, installs.length === 0);

    const run = `tests-${++this.#runs}`;
    const output = join(folder, run);
    mkdirSync(output);
    const report = join(output, 'report.json');
    const env = {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      PLAYWRIGHT_JSON_OUTPUT_NAME: report,
      FAULTLINE_NEEDS_INSTALL: installs.length > 0 ? '1' : '',
    };
    const ends = performance.now() + minutes * 60_000;
    let log = '';
    const execute = async (step: Readonly<{ text: string; cwd: string; args?: string[] }>) => {
      const timeoutMs = ends - performance.now();
      const exit = await runCommand({ args: [], ...step, folder, env, withheld: [], timeoutMs, keep: KEPT_OF_OUTPUT });
      log += `$ ${step.text}\n${stripAnsi(exit.output)}\n`;
      this.#records.saveLog(`${run}.log`, redact(log, secrets));
      return exit;
    };
    const tooSlow = { problem: `the run was not done after ${minutes} min (--test-timeout)` };

    for (const step of setupCommand ? [{ text: setupCommand, cwd }] : installs) {
      const exit = await execute(step);
      if (exit.timedOut) return tooSlow;
      if (exit.code !== 0) return { problem: `the set-up failed: ${complaintIn(exit, secrets)}` };
    }
    const args = [
      ...reportingArguments(output, ['list']),
      // A run that stops early would hide what an edit broke.
      '--max-failures=0',
      ...(testCommand.includes('--trace') ? [] : ['--trace=retain-on-failure']),
      ...only.map(fileFilter),
    ];
    const exit = await execute({ text: testCommand, cwd, args });
    if (exit.timedOut) return tooSlow;
    if (!existsSync(report)) return { problem: `the test command wrote no report: ${complaintIn(exit, secrets)}` };
    const servers = await Promise.all([...new Set(Object.values(addressesIn(output)))].map(outsideServerAt));
    return {
      reports: await findReports([report]),
      root,
      subfolder,
      succeeded: exit.code === 0,
      outsideServer: servers.find(Boolean)?.host,
    };
  }
}
