import type { CausePast } from '../document/past.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import type { TestRunner } from '../experiments/test-runner.ts';
import type { Language } from '../messages/language.ts';
import type { Codebase } from '../source/codebase.ts';

/** A cause to ask about. `cluster` is what the rules say of it, in English like the rest of the prompt. */
export type Topic = Readonly<{ cause: Cause; cluster: CauseJson; past: CausePast }>;

/** What the model may be shown, and what its tools work on. */
export type Material = Partial<Codebase> &
  Readonly<{
    testRunner?: TestRunner;
    /** The pull request's title and body. */
    description: string;
    /** Of the reply. */
    language: Language;
    secrets: readonly string[];
  }>;

/** Of the diagnosed test on the base branch, oldest first. */
export const lastResultsOf = ({ cluster }: Topic): readonly string[] => cluster.tests[0]?.history?.lastResults ?? [];
