import { getInput, getMultilineInput } from '@actions/core';
import { FAIL_ON, type FailOn } from '../document/fail-on.ts';
import { UserError } from '../domain/user-error.ts';
import type { Language } from '../messages/language.ts';
import { languageIn } from '../options/language.ts';
import { minutesIn } from '../options/minutes.ts';
import { turnsTriageOff } from '../options/no-triage.ts';
import { quote } from '../text/text.ts';

const MAX_TAG_LENGTH = 100;

export type Inputs = Readonly<{
  token: string;
  artifacts: readonly string[];
  reportPaths: readonly string[];
  baselinePaths: readonly string[];
  configPath: string;
  commentTag: string;
  failOn: FailOn;
  allowEmpty: boolean;
  language: Language;
  plain: boolean;
  suggestFixes: boolean;
  htmlReport: boolean;
  /** Set when `prove` is on. */
  prove?: Readonly<{
    testCommand: string;
    setupCommand?: string;
    workingDirectory: string;
    runMinutes?: number;
    budgetMinutes?: number;
  }>;
}>;

const listInput = (name: string) => getMultilineInput(name).filter(Boolean);

export function readInputs(): Inputs {
  const inputs = {
    token: getInput('github-token'),
    artifacts: listInput('artifact'),
    reportPaths: listInput('report-path'),
    baselinePaths: listInput('baseline'),
    configPath: getInput('config'),
    commentTag: getInput('comment-tag'),
    failOn: readFailOn(),
    allowEmpty: switchInput('allow-empty'),
    language: languageIn('The input `language`', getInput('language')),
    plain: turnsTriageOff(process.env.FAULTLINE_NO_TRIAGE),
    suggestFixes: switchInput('suggest-fixes'),
    htmlReport: switchInput('html-report', true),
    prove: readProve(),
  };
  if (inputs.artifacts.length > 0 && inputs.reportPaths.length > 0) {
    throw new UserError(
      'The inputs `artifact` and `report-path` are both set.',
      'Keep `artifact` to download the reports, or `report-path` to read them from the workspace.',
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

function readFailOn(): FailOn {
  const value = getInput('fail-on') || 'never';
  const failOn = FAIL_ON.find((known) => known === value.toLowerCase());
  if (failOn) return failOn;
  throw new UserError(`The input \`fail-on\` is ${quote(value)}.`, `Use one of: ${FAIL_ON.join(', ')}.`);
}

function readProve(): Inputs['prove'] {
  if (!switchInput('prove')) return undefined;
  const testCommand = getInput('test-command');
  if (!testCommand)
    throw new UserError(
      'The input `prove` needs `test-command`.',
      'Set it to what runs your tests, such as `npx playwright test`.',
    );
  return {
    testCommand,
    setupCommand: getInput('setup-command') || undefined,
    workingDirectory: getInput('working-directory') || '.',
    runMinutes: minutesIn('The input `prove-timeout`', getInput('prove-timeout')),
    budgetMinutes: minutesIn('The input `prove-budget`', getInput('prove-budget')),
  };
}

function switchInput(name: string, byDefault = false): boolean {
  const value = getInput(name) || String(byDefault);
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new UserError(`The input \`${name}\` is ${quote(value)}.`, 'Use true or false.');
}
