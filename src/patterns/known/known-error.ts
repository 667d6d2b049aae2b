import type { Pattern } from '../../domain/pattern.ts';
import { KNOWN, type KnownId } from '../../messages/en/patterns.ts';
import { say } from '../../messages/message.ts';

/** A built-in pattern without its texts, which each language's `patterns.ts` has under the same id. */
export type KnownError = Omit<Pattern, 'title' | 'rootCause' | 'suggestions'> & Readonly<{ id: KnownId }>;

export const withTexts = (error: KnownError): Pattern => ({
  ...error,
  title: say.patterns.title(error.id),
  rootCause: say.patterns.rootCause(error.id),
  suggestions: KNOWN[error.id].suggestions.map((_, index) => say.patterns.suggestion(error.id, index)),
});

/** Links to pages of Playwright's documentation. */
export const docs = (...pages: string[]): string[] => pages.map((page) => `https://playwright.dev/docs/${page}`);
