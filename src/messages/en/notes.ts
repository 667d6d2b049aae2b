// What a triage had to do without.
import { plural } from '../../text/text.ts';

export const notes = {
  noRepository: 'There was no repository to read, so no failure could be tied to a commit.',
  noBase: 'There was no base to compare with, so no failure could be tied to a commit.',
  filesUnread: (count: number) =>
    `The repository is large: ${plural(count, 'source file')} far from the change went unread.`,
  diffsUnread: (count: number) => `The diff of ${plural(count, 'source file')} was too large to read.`,
  failuresNotCompared: (count: number) => `The ${count} rarest kinds of failure were not held against the change.`,
  noTestsRan: 'No tests ran.',
};
