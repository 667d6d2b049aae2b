import type { CodeGraph } from '../domain/code.ts';
import type { Finding } from '../domain/failure.ts';
import type { Place } from '../domain/run.ts';
import type { Link } from '../domain/suspect.ts';
import type { TestSteps } from '../reach/test-steps.ts';
import type { Reached } from '../reach/walk.ts';
import type { Edit } from './edits.ts';

/** One failure, held against the change. */
export type Inquiry = Readonly<{
  finding: Finding;
  graph: CodeGraph;
  edits: readonly Edit[];
  testSteps: TestSteps;
  /** The failure's own stack, in the repository's paths. */
  frames: readonly Place[];
  /** All that the page and the comparison showed, normalised. */
  seen: string;
  reachOf(edit: Edit): Reached;
}>;

export type Signal = (inquiry: Inquiry) => Link[];

export const holdsLine = ({ hunk }: Edit, { file, line }: Place): boolean =>
  hunk.file === file && line >= hunk.start && line < hunk.start + hunk.added.length;

export const isApp = ({ role }: Edit): boolean => role !== 'test' && role !== 'style';

/** A page that crashed or never loaded lacks every element, so a missing one says nothing about its own code. */
export const pageBroke = ({ facts }: Finding): boolean =>
  facts.some(
    (fact) =>
      fact.kind === 'server-error' ||
      fact.kind === 'page-error' ||
      (fact.kind === 'request' && fact.age === 0 && (fact.status >= 500 || fact.status === 404 || fact.status === 0)),
  );
