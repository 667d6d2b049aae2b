import { UserError } from '../domain/user-error.ts';
import type { Message } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { OPTIONS, type OptionName, rowOf, variableOf } from './table.ts';
import type { Kind } from './values.ts';

/** Where options were given: a command line with its environment, or the action's inputs. */
export type OptionSource = Readonly<{
  /** Empty or undefined when it is not set. */
  valueOf(name: OptionName): string | undefined;
  /** As the user knows it, for a message. */
  nameOf(name: OptionName): Message | string;
}>;

type Rows = typeof OPTIONS;
type NameWithKind = { [Name in OptionName]: Rows[Name] extends { kind: unknown } ? Name : never }[OptionName];
export type OptionValue<Name extends NameWithKind> = Rows[Name]['kind'] extends Kind<infer T> ? T : never;

/** The checked value, or the default. Checked only here, so that an option which nothing uses stops no run. */
export function readOption<Name extends NameWithKind>(source: OptionSource, name: Name): OptionValue<Name> {
  const { kind, default: byDefault } = OPTIONS[name];
  const text = source.valueOf(name)?.trim() || byDefault;
  const value = kind.parse(text);
  if (value !== undefined) return value as OptionValue<Name>;
  throw new UserError(`${source.nameOf(name)} cannot be ${quote(text)}.`, `Use ${kind.expected}.`);
}

export const withRunDefaults = <Source extends OptionSource>(source: Source): Source => ({
  ...source,
  valueOf: (name) => source.valueOf(name)?.trim() || rowOf(name).withRun,
});

export const variablesIn = (environment: Readonly<Record<string, string | undefined>>): OptionSource => ({
  valueOf: (name) => environment[variableOf(name)],
  nameOf: variableOf,
});
