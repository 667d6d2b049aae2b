import { parseArgs } from 'node:util';
import { UserError } from '../domain/user-error.ts';

const SEE_HELP = 'Run "faultline --help" for the options.';

export type Arguments = Readonly<{
  paths: readonly string[];
  /** Every value of a flag, in order. */
  all(flag: string): string[];
  one(flag: string): string | undefined;
  has(flag: string): boolean;
  /** The first of `choices` is the default. */
  choice<T extends string>(flag: string, choices: readonly [T, ...T[]]): T;
}>;

/**
 * Every flag but the `switches` takes a value. `freeText` flags accept one that starts with a dash, as a pull request's
 * body often does.
 */
export function parseFlags(
  args: string[],
  flags: readonly string[],
  freeText: readonly string[] = [],
  switches: readonly string[] = [],
): Arguments {
  const options = Object.fromEntries(
    [...flags, ...freeText, ...switches].map((flag) => [
      flag,
      { type: switches.includes(flag) ? 'boolean' : 'string' } as const,
    ]),
  );
  const { tokens, positionals: paths } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === 'option');
  for (const { name, rawName, value, inlineValue } of given) {
    if (!Object.hasOwn(options, name)) throw new UserError(`There is no option ${rawName}.`, SEE_HELP);
    if (switches.includes(name) && value !== undefined) throw new UserError(`${rawName} takes no value.`, SEE_HELP);
    const lacksValue = freeText.includes(name)
      ? value === undefined
      : !value || (!inlineValue && value.startsWith('--'));
    if (lacksValue && !switches.includes(name)) throw new UserError(`${rawName} needs a value.`, SEE_HELP);
  }

  const all = (flag: string) => given.filter(({ name }) => name === flag).map(({ value }) => value ?? '');
  const one = (flag: string) => all(flag).at(-1);
  return {
    paths,
    all,
    one,
    has: (flag) => all(flag).length > 0,
    choice(flag, choices) {
      const value = one(flag) ?? choices[0];
      const chosen = choices.find((choice) => choice === value.toLowerCase());
      if (!chosen) throw new UserError(`--${flag} cannot be "${value}".`, `Use one of: ${choices.join(', ')}.`);
      return chosen;
    },
  };
}

/** For a command that reads reports. */
export function parseArguments(...given: Parameters<typeof parseFlags>): Arguments {
  const parsed = parseFlags(...given);
  if (parsed.paths.length > 0) return parsed;
  throw new UserError('No report was given.', 'Pass a report file, folder, zip or glob, such as "playwright-report".');
}
