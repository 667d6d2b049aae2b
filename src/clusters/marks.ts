// What is known of a failure's cause. Two failures with different marks of one kind probably have two causes.
import { type Judged, likeliestHunk } from '../domain/case.ts';
import { breakdownOf, factsOf, isFlaky } from '../domain/failure.ts';
import { BUILD_OUTPUT } from '../domain/roles.ts';
import { isDirect } from '../domain/suspect.ts';
import { maskNumbers } from '../text/mask.ts';
import { baseName } from '../text/paths.ts';
import { routeOf } from '../text/urls.ts';
import { factKey, keyFactOf, keyRequestOf } from './tokens.ts';

export const MARKS = ['cause', 'testEdit', 'thrown', 'thrownAt', 'request'] as const;

export type Marks = Readonly<{
  /** The cause itself: a hunk of the app that the failure names, a service that is out, a build that failed. */
  cause?: string;
  /** A hunk of the tests that the failure names. Each new test has its own, whatever stops it. */
  testEdit?: string;
  /** The exception's message. */
  thrown?: string;
  /** Its place, unless in a bundle: another test may have the same place from an overlay, in the source. */
  thrownAt?: string;
  /** The resource that failed, whichever of its routes was asked for, and how. */
  request?: string;
}>;

export function hunkKeyOf(c: Judged): string | undefined {
  const suspect = likeliestHunk(c);
  if (!suspect || suspect.links[0].ambient) return undefined;
  const { commit, hunk, anchor } = suspect;
  // One rewording or one data update touches many lines. Two faults in one commit are still two.
  if (c.ruling.verdict === 'drift') return `drift ${commit.sha}`;
  return c.ruling.verdict === 'data'
    ? `data ${commit.sha} ${hunk.file}`
    : `hunk ${commit.sha} ${anchor.endsWith('#') ? hunk.id : anchor}`;
}

function breakdownKeyOf({ finding }: Judged): string | undefined {
  const breakdown = breakdownOf(finding);
  // An overlay and a log word one error in two ways, but name one file.
  const file = breakdown?.logged === 'build' && breakdown.frames[0]?.file;
  return file ? `build ${baseName(file)}` : breakdown && factKey(breakdown);
}

function outsideKeyOf({ finding, ruling, doubt }: Judged): string | undefined {
  const { outage, pattern } = finding;
  if (ruling.rule === 'runner-failed') return `runner ${pattern?.id}`;
  if (isFlaky(finding)) return undefined;
  if (outage) return outage.target ? `outage ${outage.target}` : undefined;
  return doubt && `${doubt.kind} ${doubt.subject}`;
}

function requestKeyOf({ finding }: Judged): string | undefined {
  const request = keyRequestOf(finding);
  if (!request) return undefined;
  // GraphQL has one route, and one status, for everything.
  const error = request.status < 400 ? maskNumbers(request.body ?? '') : '';
  return `${routeOf(request.url).replace(/\/:id\b.*/, '')} ${request.status} ${error}`;
}

function ownMarksOf(c: Judged): Marks {
  const [suspect] = c.candidates;
  const named = suspect && isDirect(suspect) ? hunkKeyOf(c) : undefined;
  const [inApp, testEdit] = suspect?.role === 'test' ? [undefined, named] : [named, undefined];
  // With no app to be seen, it does not matter what a test waited for.
  const isNamedByError = suspect?.links.some(({ kind }) => kind === 'stack-frame' || kind === 'module');
  const [error] = factsOf(c.finding, 'server-error', 'page-error');
  const [frame] = error?.frames ?? [];
  return {
    cause: (isNamedByError ? inApp : undefined) ?? breakdownKeyOf(c) ?? inApp ?? outsideKeyOf(c),
    testEdit,
    thrown: error && maskNumbers(error.message),
    thrownAt: frame && !BUILD_OUTPUT.test(frame.file) ? `${baseName(frame.file)}:${frame.line}` : undefined,
    request: requestKeyOf(c),
  };
}

/** A handler that fails behind an outbound call, in a run where one service is known to be out, failed for that reason. */
export function marksOf(cases: readonly Judged[]): Marks[] {
  const all = cases.map(ownMarksOf);
  const [outage, ...others] = new Set(all.map(({ cause }) => cause).filter((cause) => cause?.startsWith('outage ')));
  return all.map((marks) =>
    outage && others.length === 0 && marks.cause?.startsWith('upstream ') ? { ...marks, cause: outage } : marks,
  );
}

/** What a cluster's id is made of, where it has no hunk. */
export const nameOf = (c: Judged): string | undefined => breakdownKeyOf(c) ?? outsideKeyOf(c) ?? keyFactOf(c.finding);
