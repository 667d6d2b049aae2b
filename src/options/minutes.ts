import { UserError } from '../domain/user-error.ts';

const MINUTES_IN_A_DAY = 24 * 60;

/** Reads a flag or an input that gives a time in minutes. Undefined when it is not set. */
export function minutesIn(name: string, value: string | undefined): number | undefined {
  if (!value) return undefined;
  if (Number(value) > 0 && Number(value) <= MINUTES_IN_A_DAY) return Number(value);
  throw new UserError(
    `${name} cannot be "${value}".`,
    `Give a number of minutes, above 0 and up to ${MINUTES_IN_A_DAY}.`,
  );
}
