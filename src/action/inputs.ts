import { getInput, getMultilineInput } from '@actions/core';
import type { FailOn } from '../document/fail-on.ts';
import { UserError } from '../domain/user-error.ts';
import type { Language } from '../messages/language.ts';
import { say } from '../messages/message.ts';
import { type OptionSource, readOption, variablesIn, withRunDefaults } from '../options/read.ts';
import type { OptionName } from '../options/table.ts';
import { quote } from '../text/text.ts';

const MAX_TAG_LENGTH = 100;

export type Inputs = Readonly<{
  /** Set when Faultline runs the tests itself. */
  run?: Readonly<{ command: string; workingDirectory: string; askedForProof: boolean }>;
  token: string;
  artifacts: readonly string[];
  reportPaths: readonly string[];
  baselinePaths: readonly string[];
  serverLogPaths: readonly string[];
  configPath: string;
  commentTag: string;
  failOn: FailOn;
  allowEmpty: boolean;
  language: Language;
  noTriage: boolean;
  suggestFixes: boolean;
  flakyIssue: boolean;
  reportUrl?: string;
  htmlReport: boolean;
  /** Set when `prove` is on. */
  prove?: Readonly<{
    testCommand?: string;
    setupCommand?: string;
    workingDirectory: string;
    runMinutes: number;
    budgetMinutes: number;
  }>;
}>;

export const textInput = (name: OptionName): string => getInput(name);

export const INPUTS: OptionSource = { valueOf: textInput, nameOf: (name) => say.llm.input(quote(name)) };

const listInput = (name: OptionName) => getMultilineInput(name).filter(Boolean);

export function readInputs(): Inputs {
  const command = textInput('run');
  const source = command ? withRunDefaults(INPUTS) : INPUTS;
  const workingDirectory = textInput('working-directory') || '.';
  const inputs = {
    run: command ? { command, workingDirectory, askedForProof: readOption(INPUTS, 'prove') } : undefined,
    token: textInput('github-token'),
    artifacts: listInput('artifact'),
    reportPaths: listInput('report-path'),
    baselinePaths: listInput('baseline'),
    serverLogPaths: listInput('server-log'),
    configPath: textInput('config'),
    commentTag: textInput('comment-tag'),
    failOn: readOption(source, 'fail-on'),
    allowEmpty: readOption(INPUTS, 'allow-empty'),
    language: readOption(INPUTS, 'language'),
    noTriage: readOption(variablesIn(process.env), 'no-triage'),
    suggestFixes: readOption(INPUTS, 'suggest-fixes'),
    flakyIssue: readOption(INPUTS, 'flaky-issue'),
    reportUrl: readOption(INPUTS, 'report-url') || undefined,
    htmlReport: readOption(INPUTS, 'html-report'),
    prove: readProve(source),
  };
  if (inputs.artifacts.length > 0 && inputs.reportPaths.length > 0) {
    throw new UserError(
      'The inputs `artifact` and `report-path` are both set.',
      'Keep `artifact` to download the reports, or `report-path` to read them from the workspace.',
    );
  }
  if (inputs.artifacts.length > 0 && command) {
    throw new UserError(
      'The inputs `artifact` and `run` are both set.',
      'Keep `run` to run the tests in this step, or `artifact` to read the reports of other jobs.',
    );
  }
  if (inputs.commentTag.length > MAX_TAG_LENGTH || /[\r\n]/.test(inputs.commentTag)) {
    throw new UserError(
      `The input \`comment-tag\` is ${quote(inputs.commentTag)}, which is too long for a name.`,
      `Use one line of at most ${MAX_TAG_LENGTH} characters.`,
    );
  }
  return inputs;
}

function readProve(source: OptionSource): Inputs['prove'] {
  if (!readOption(source, 'prove')) return undefined;
  return {
    testCommand: textInput('test-command') || undefined,
    setupCommand: textInput('setup-command') || undefined,
    workingDirectory: textInput('working-directory') || '.',
    runMinutes: readOption(INPUTS, 'prove-timeout'),
    budgetMinutes: readOption(source, 'prove-budget'),
  };
}
