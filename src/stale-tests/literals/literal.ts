import type { Place } from '../../domain/run.ts';

/** The lines of one statement. */
export type StatementLines = Place & Readonly<{ end: number }>;

/** What Playwright is asked to do with a value. */
export type Purpose = Readonly<{
  as: 'text' | 'role' | 'test-id' | 'selector' | 'url' | 'expected' | 'aria' | 'level' | 'typed' | 'secret';
  /** For `text`: the ARIA role that it names, or `label`, `placeholder` or `option`. */
  role?: string;
  /** A part of the element's text is enough. */
  loose?: boolean;
}>;

export type Use = Purpose &
  Readonly<{
    /** Equal for the arguments of one call. */
    call: string;
    /** The statements that hand the value on, from the literal's own to the call's. */
    path: readonly StatementLines[];
    /** It is joined to other text on the way. */
    partial: boolean;
    /** It is compiled to a regular expression on the way. */
    compiled: boolean;
    /** It is passed to a function on the way, which other callers give other values. */
    passed: boolean;
  }>;

/** A string, number, template or regular expression in a test's source. */
export type Literal = Readonly<{
  file: string;
  line: number;
  /** The character that opens it. Empty for a number. */
  delimiter: string;
  /** Its value, with a `HOLE` for each stretch that is not fixed text: an interpolation, or a pattern's syntax. */
  text: string;
  /** Where each character of `text` starts in the file, and where the last one ends. */
  offsets: readonly number[];
  /** The array that it is an item of. */
  list?: Readonly<{ start: number; length: number }>;
  uses(): readonly Use[];
}>;

export const HOLE = '\0';
