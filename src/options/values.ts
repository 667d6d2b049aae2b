// The kinds of value that an option can take.
import { LANGUAGES, type Language } from '../messages/language.ts';

export type Kind<T> = Readonly<{
  /** Undefined when the text is no such value. */
  parse(text: string): T | undefined;
  /** Completes "Use ...", in an error. */
  expected: string;
  choices?: readonly string[];
}>;

export const oneOf = <const T extends string>(...choices: readonly T[]): Kind<T> => ({
  parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
  expected: `one of: ${choices.join(', ')}`,
  choices,
});

const numberThat = (fits: (value: number) => boolean, expected: string): Kind<number> => ({
  parse: (text) => (fits(Number(text)) ? Number(text) : undefined),
  expected,
});

export const numberFrom = (least: number, most: number): Kind<number> =>
  numberThat((value) => value >= least && value <= most, `a number from ${least} to ${most}`);

export const wholeNumberFrom = (least: number): Kind<number> =>
  numberThat((value) => Number.isSafeInteger(value) && value >= least, `a whole number of at least ${least}`);

const MINUTES_IN_A_DAY = 24 * 60;

export const MINUTES = numberThat(
  (value) => value > 0 && value <= MINUTES_IN_A_DAY,
  `a number of minutes, above 0 and up to ${MINUTES_IN_A_DAY}`,
);

export const TRUE_OR_FALSE: Kind<boolean> = {
  parse: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined),
  expected: 'true or false',
};

export const ONE_OR_ZERO: Kind<boolean> = {
  parse: (text) => (text === '1' || text === '0' ? text === '1' : TRUE_OR_FALSE.parse(text)),
  expected: '1 to turn it on, or 0',
};

/** A region, as in zh-CN, is ignored. */
export const LANGUAGE: Kind<Language> = {
  ...oneOf(...LANGUAGES),
  parse: (text) => LANGUAGES.find((known) => known === text.toLowerCase().split(/[-_]/, 1)[0]),
};

export const WEB_ADDRESS: Kind<string> = {
  parse: (text) => (text === '' || (/^https?:\/\/\S+$/.test(text) && URL.canParse(text)) ? text : undefined),
  expected: 'a web address that starts with https://',
};
