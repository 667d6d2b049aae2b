import { commitFinder } from '../change/commit-finder.ts';
import { hunksOf } from '../change/hunks.ts';
import { editsRunner } from '../change/runner-setup.ts';
import type { Case } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Finding } from '../domain/failure.ts';
import type { Repository } from '../domain/ports.ts';
import type { Attributed, Candidate } from '../domain/suspect.ts';
import type { Found } from '../evidence/gather.ts';
import type { Source } from '../source/load.ts';
import { atHeadLines } from './head-lines.ts';
import { investigator } from './investigator.ts';
import { shortlists } from './shortlist.ts';

const MOST_INVESTIGATED = 300;

type Inputs = Readonly<{
  found: readonly Found[];
  repository: Repository;
  source: Source;
  change: Change | undefined;
  description: string;
}>;

export type Investigation = Readonly<{
  cases: Case[];
  implicatedBy(finding: Finding): string[];
  uninvestigated: number;
}>;

async function attributionFor(
  candidates: readonly Candidate[],
  change: Change,
  repository: Repository,
): Promise<(candidate: Candidate) => Attributed[]> {
  const files = candidates.toSorted((a, b) => b.score - a.score).map(({ hunk }) => hunk.file);
  const commitOf = await commitFinder(repository, change, files);
  return (candidate) => {
    const [link] = candidate.links;
    const commit = commitOf(candidate.hunk, { line: link.line, lostText: link.replaced?.from });
    return commit ? [{ ...candidate, commit }] : [];
  };
}

/** Holds each failure against the change, and maps the hunks that it may accuse to their commits. */
export async function investigate(inputs: Inputs): Promise<Investigation> {
  const { repository, source, change, description } = inputs;
  const found = await atHeadLines(inputs.found, repository, source);
  const { candidatesFor, doubtAbout, implicatedBy, seeksUnknownText } = investigator({
    ...source,
    hunks: change?.files.flatMap(hunksOf) ?? [],
  });
  const chosen = new Set(
    change ? found.toSorted((a, b) => b.alike.length - a.alike.length).slice(0, MOST_INVESTIGATED) : [],
  );
  const entries = found.map((entry) => ({
    ...entry,
    doubt: chosen.has(entry) ? doubtAbout(entry.finding) : undefined,
    candidates: chosen.has(entry) && entry.onBase !== 'fails' ? candidatesFor(entry.finding) : [],
  }));
  const lists = shortlists(entries);
  const attribute = change
    ? await attributionFor(
        lists.flatMap(({ accused }) => accused),
        change,
        repository,
      )
    : () => [];
  const summary = change && {
    editsRunner: change.files.some(editsRunner),
    description,
    files: change.files,
    partial: change.partial === true,
  };

  const cases = entries.map((entry, index): Case => {
    const { accused = [], overruled } = lists[index] ?? {};
    const candidates = accused.flatMap(attribute);
    return {
      ...entry,
      change: chosen.has(found[index] as Found) ? summary : undefined,
      candidates,
      overruled,
      seeksUnknownText: entry.onBase === 'fails' && seeksUnknownText(entry.finding),
    };
  });
  return {
    cases,
    implicatedBy,
    uninvestigated: change ? found.length - chosen.size : 0,
  };
}
