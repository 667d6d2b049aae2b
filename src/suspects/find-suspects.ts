import { commitFinder } from '../change/commit-finder.ts';
import { hunksOf } from '../change/hunks.ts';
import { addsTest } from '../change/new-test.ts';
import { editsRunner } from '../change/runner-setup.ts';
import type { Case, Cause, LastCommit } from '../domain/case.ts';
import type { Progress } from '../domain/progress.ts';
import type { Attributed, Candidate } from '../domain/suspect.ts';
import { type Message, say } from '../messages/message.ts';
import { withScenarioFrames } from '../reach/scenarios.ts';
import { type Codebase, unreadPatchesIn } from '../source/codebase.ts';
import { atHeadLines, inSource } from './frame-places.ts';
import { investigator } from './investigator.ts';
import { lastCommitsFor } from './last-commits.ts';
import { shortlists } from './shortlist.ts';

const MOST_INVESTIGATED = 300;

export type Suspects = Readonly<{
  cases: readonly Case[];
  /** What could not be searched. */
  notes: readonly Message[];
  lastCommitsFor(causes: readonly Cause[]): Promise<ReadonlyMap<string, LastCommit | undefined>>;
}>;

async function attributionFor(
  candidates: readonly Candidate[],
  { repository, change }: Codebase,
): Promise<(candidate: Candidate) => Attributed[]> {
  const files = candidates.toSorted((a, b) => b.score - a.score).map(({ hunk }) => hunk.file);
  const commitOf = change && (await commitFinder(repository, change, files));
  return (candidate) => {
    const [link] = candidate.links;
    const commit = commitOf?.(candidate.hunk, { line: link.line, lostText: link.replaced?.from });
    return commit ? [{ ...candidate, commit }] : [];
  };
}

function notesOn({ source, change }: Codebase, uninvestigated: number): Message[] {
  const unread = change && unreadPatchesIn(change);
  return [
    ...(change ? [] : [say.notes.noBase]),
    ...(source.skipped() ? [say.notes.filesUnread(source.skipped())] : []),
    ...(unread ? [say.notes.diffsUnread(unread)] : []),
    ...(change && uninvestigated ? [say.notes.failuresNotCompared(uninvestigated)] : []),
  ];
}

async function search(given: readonly Case[], codebase: Codebase, description: string): Promise<Suspects> {
  const { repository, source, change } = codebase;
  const mapped = await inSource(given, repository.sourceMaps, source);
  const placed = withScenarioFrames(await atHeadLines(mapped, repository, source), source);
  const hunks = change?.files.flatMap(hunksOf) ?? [];
  const { candidatesFor, doubtAbout, implicatedBy, seeksUnknownText } = investigator({ ...source, hunks });
  const chosen = new Set(
    change ? placed.toSorted((a, b) => b.alike.length - a.alike.length).slice(0, MOST_INVESTIGATED) : [],
  );
  const summary = change && {
    editsRunner: change.files.some(editsRunner),
    description,
    files: change.files,
    partial: change.partial === true,
  };
  const isNew = (entry: Case) => addsTest(hunks, entry, source);
  const entries = placed.map((entry) => ({
    ...entry,
    change: chosen.has(entry) ? summary : undefined,
    isNewTest: chosen.has(entry) && isNew(entry),
    doubt: chosen.has(entry) ? doubtAbout(entry.finding) : undefined,
    candidates: chosen.has(entry) && entry.onBase !== 'fails' ? candidatesFor(entry.finding, isNew(entry)) : [],
  }));
  const lists = shortlists(entries);
  const attribute = await attributionFor(lists.flat(), codebase);
  return {
    cases: entries.map((entry, index) => ({
      ...entry,
      candidates: [],
      ranked: lists[index]?.flatMap(attribute) ?? [],
      seeksUnknownText: (entry.onBase === 'fails' || entry.isNewTest) && seeksUnknownText(entry.finding),
    })),
    notes: notesOn(codebase, placed.length - chosen.size),
    lastCommitsFor: (causes) => lastCommitsFor(causes, codebase, implicatedBy),
  };
}

/** Compares each failure with the change, and gives it its best hunks, each with its commit. */
export const findSuspects = async (
  cases: readonly Case[],
  codebase: Codebase | undefined,
  description: string,
  progress: Progress,
): Promise<Suspects> =>
  codebase
    ? progress.stage('Looking for suspects', () => search(cases, codebase, description))
    : { cases, notes: [say.notes.noRepository], lastCommitsFor: async () => new Map() };
