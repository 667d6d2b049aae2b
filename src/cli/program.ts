// The commands and their help, built from the table of options.
import { Command, Option } from 'commander';
import { type CommandName, flagOf, isLlmOption, type OptionName, optionsOf, rowOf } from '../options/table.ts';

const COMMANDS: Readonly<
  Record<CommandName, Readonly<{ usage: string; summary: string; details?: string; example: string }>>
> = {
  run: {
    usage: '[options] -- CMD...',
    summary: 'Run the tests, then triage them',
    details: 'With --base, failed tests are run again to prove each cause. Reports named before -- are read too.',
    example: '--base origin/main -- npx playwright test',
  },
  analyze: {
    usage: '[PATH...]',
    summary: 'Triage one run: report files, folders, zips or globs',
    details:
      "With no PATH, it finds the latest report and the base branch. With --history and no base, the run is recorded as the base branch's.",
    example: 'playwright-report --base origin/main --format html --output triage.html',
  },
  fix: {
    usage: '--test-command CMD',
    summary: 'Run the tests, repair what fails, and run them again',
    example: '--test-command "npx playwright test" --base origin/main --dry-run',
  },
  digest: {
    usage: 'PATH... --output FILE',
    summary: "Reduce a shard's report to a small file that analyze reads",
    example: 'blob-report --output digest.json',
  },
  history: {
    usage: '--history DIR',
    summary: 'List flaky and long-failing tests, and recurring causes',
    example: '--history .faultline',
  },
  mcp: { usage: '--root DIR', summary: 'Serve the reports under DIR to an MCP host, over stdio', example: '--root .' },
  doctor: { usage: '', summary: 'Check the set-up and the model', example: '--repo .' },
};

const LLM_HEADING = 'A language model (its key is FAULTLINE_LLM_API_KEY):';
const FOOTER = `
Run "faultline COMMAND --help" for its options. "faultline --version" prints
the version.

Exit codes: 0 done; 1 --fail-on matched, fix left failures or doctor is red;
2 bad input or usage; 3 a bug in Faultline. Once run has run its command, that
command's exit code stands in for 2 and 3.`;

function optionFor(name: OptionName, command: CommandName): Option {
  const { takes, help, kind, withRun } = rowOf(name);
  const byDefault = (command === 'run' && withRun) || rowOf(name).default;
  if (!takes) return new Option(flagOf(name), help);
  const choices = kind?.choices ? `: ${kind.choices.join(', ')}` : '';
  return new Option(`${flagOf(name)} <${takes}>`, `${help}${choices}${byDefault ? ` (default: ${byDefault})` : ''}`);
}

/** It never exits or reports an error itself, but throws a CommanderError, as it does once it has shown help. */
const newCommand = (name: string): Command =>
  new Command(name)
    .exitOverride()
    .configureOutput({ outputError() {} })
    .helpOption('-h, --help', 'Show this help');

export function commandFor(name: CommandName): Command {
  const { usage, summary, details, example } = COMMANDS[name];
  const command = newCommand(`faultline ${name}`)
    .usage(usage.includes('[options]') ? usage : `${usage} [options]`.trim())
    .description(details ? `${summary}. ${details}` : `${summary}.`)
    .addHelpText('after', `\nExample:\n  faultline ${name} ${example}`);
  for (const option of optionsOf(name))
    command.addOption(optionFor(option, name).helpGroup(isLlmOption(option) ? LLM_HEADING : 'Options:'));
  return command;
}

export function generalHelp(): string {
  const program = newCommand('faultline')
    .usage('COMMAND [options]')
    .description('Faultline tells you whether a failed test run comes from your change, and from which line.')
    .helpOption(false)
    .helpCommand(false)
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage()}`.trim() });
  for (const [name, { usage, summary }] of Object.entries(COMMANDS))
    program
      .command(name)
      .usage(usage || ' ')
      .description(summary);
  return `${program.helpInformation()}${FOOTER}\n`;
}
