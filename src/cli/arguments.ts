import { type Command, CommanderError, type ParseOptionsResult } from 'commander';
import { UserError } from '../domain/user-error.ts';
import { type OptionSource, variablesIn } from '../options/read.ts';
import { type CommandName, flagOf, type OptionName, optionsOf, rowOf } from '../options/table.ts';
import { commandFor } from './program.ts';

/** `all`, `one` and `has` see only the flags. As an `OptionSource` it also sees the variables that stand in for them. */
export type Arguments = OptionSource &
  Readonly<{
    paths: readonly string[];
    /** Every value of a flag, in order. */
    all(name: OptionName): string[];
    one(name: OptionName): string | undefined;
    has(name: OptionName): boolean;
  }>;

/** A flag for one way to reach a model overrides the variable for the other. */
const RIVALS: Partial<Record<OptionName, OptionName>> = {
  'llm-base-url': 'llm-command',
  'llm-command': 'llm-base-url',
};

export const isHelpFlag = (word: string | undefined): boolean => word === '--help' || word === '-h';

const misuse = (command: Command, problem: string) =>
  new UserError(problem, `Run "${command.name()} --help" for the options.`);

/** The words that are no option's. */
function pathsIn(command: Command, args: string[]): string[] {
  let parsed: ParseOptionsResult;
  try {
    parsed = command.parseOptions(args);
  } catch (error) {
    const lacksValue = error instanceof CommanderError && error.code === 'commander.optionMissingArgument';
    throw lacksValue ? misuse(command, `${args.at(-1)} needs a value.`) : error;
  }
  if (parsed.unknown.some(isHelpFlag)) command.help();
  const [flag] = parsed.unknown[0]?.split('=') ?? [];
  if (flag === undefined) return parsed.operands;
  const isSwitch = command.options.some(({ long }) => long === flag);
  throw misuse(command, isSwitch ? `${flag} takes no value.` : `There is no option ${flag}.`);
}

/** When help is asked for, prints it and throws a CommanderError. */
export function parseArguments(commandName: CommandName, args: string[]): Arguments {
  const command = commandFor(commandName);
  // As in `analyze --format --help`, where it would be taken for the value.
  if (args.length === 2 && isHelpFlag(args[1])) command.help();

  const given = new Map<OptionName, string[]>();
  const all = (name: OptionName) => given.get(name) ?? [];
  for (const name of optionsOf(commandName)) {
    const flag = flagOf(name);
    command.on(`option:${flag.slice(2)}`, (value = 'true') => {
      // In `--output --format json`, commander takes the second flag for the value.
      const isMissing = !value || (value.startsWith('--') && !args.includes(`${flag}=${value}`));
      if (isMissing && !rowOf(name).isFreeText) throw misuse(command, `${flag} needs a value.`);
      given.set(name, [...all(name), value]);
    });
  }
  const paths = pathsIn(command, args);

  const variables = variablesIn(process.env);
  const one = (name: OptionName) => all(name).at(-1);
  function inVariable(name: OptionName): string | undefined {
    const isOverridden = given.has(name) || given.has(RIVALS[name] ?? name);
    return rowOf(name).hasVariable && !isOverridden ? variables.valueOf(name) : undefined;
  }
  return {
    paths,
    all,
    one,
    has: (name) => given.has(name),
    valueOf: (name) => one(name) ?? inVariable(name),
    nameOf: (name) => (inVariable(name) ? variables.nameOf(name) : flagOf(name)),
  };
}

export function reportPathsIn({ paths, has }: Arguments): readonly string[] {
  // A build that failed leaves only its log.
  if (paths.length > 0 || has('server-log')) return paths;
  throw new UserError('No report was given.', 'Pass a report file, folder, zip or glob, such as "playwright-report".');
}
