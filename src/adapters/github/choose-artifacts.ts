import picomatch from 'picomatch';
import { RECORD_PREFIX } from '../../history/history.ts';
import type { Artifact } from './artifacts.ts';

export const HTML_PREFIX = 'faultline-triage-attempt';

const SMALL_BYTES = 5 * 1024 ** 2;
const LARGE_BYTES = 200 * 1024 ** 2;
/** Under `workflow_run` each download is an API call. */
const MAX_GUESSES = 20;

const PLAYWRIGHT = /playwright|(blob|html)[^a-z]?report/i;
const TEST_RESULTS = /report|result|shard|e2e|junit|(?<![a-z])tests?(?![a-z])/i;
const OTHER_THINGS =
  /coverage|lighthouse|storybook|sbom|docker|node_modules|source.?map|faultline|(?<![a-z])(build|dist|bundle|image|binary|binaries|cache|pages|apk|ipa|wheels?|videos?|traces?|screenshots?)(?![a-z])/i;

/** Uploaded by an earlier step or attempt of this action, and so never a test report. */
export const isOurs = ({ name }: Artifact): boolean => name.startsWith(RECORD_PREFIX) || name.startsWith(HTML_PREFIX);

/** After "re-run failed jobs" a name can appear twice, and the newer one replaces the older. */
export function newestPerName<T extends Artifact>(artifacts: readonly T[]): T[] {
  return [...new Map(oldestFirst(artifacts).map((artifact) => [artifact.name, artifact])).values()];
}

/** Ids do not rise with time, so they only break ties. */
export const oldestFirst = <T extends Artifact>(artifacts: readonly T[]): T[] =>
  artifacts.toSorted((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id - b.id);

export const isNamedBy = (pattern: string, { name }: Artifact): boolean =>
  name === pattern || picomatch.isMatch(name, pattern, { dot: true });

/** Of artifacts that were passed over: first those whose names speak of tests, then those that say nothing. */
export function likeliestFirst(artifacts: readonly Artifact[]): Artifact[] {
  const rank = ({ name }: Artifact) =>
    TEST_RESULTS.test(name) || PLAYWRIGHT.test(name) ? 0 : OTHER_THINGS.test(name) ? 2 : 1;
  return oldestFirst(artifacts).sort((a, b) => rank(a) - rank(b));
}

export function looksLikeReport({ name }: Artifact): boolean {
  if (!OTHER_THINGS.test(name)) return PLAYWRIGHT.test(name) || TEST_RESULTS.test(name);
  // "playwright-report-docker" is a report; "playwright-videos" and "coverage-report" are not.
  return /(playwright|blob|html|e2e|test)[^a-z]?(report|results)/i.test(name) && !/coverage/i.test(name);
}

/**
 * With no `artifact` input. An artifact cannot be looked into without downloading it, so this goes by name and size:
 * `second` is worth its download only when `first` holds no report.
 */
export function guessReportArtifacts<T extends Artifact>(artifacts: readonly T[]): { first: T[]; second: T[] } {
  const others = artifacts.filter((artifact) => !looksLikeReport(artifact)).sort((a, b) => a.size - b.size);
  const small = others
    .filter(({ name, size }) => size <= SMALL_BYTES && !OTHER_THINGS.test(name))
    .slice(0, MAX_GUESSES);
  const second = others
    .filter((artifact) => !small.includes(artifact))
    .filter(({ name, size }) => size <= (OTHER_THINGS.test(name) ? SMALL_BYTES : LARGE_BYTES));
  return { first: [...artifacts.filter(looksLikeReport), ...small], second: second.slice(0, MAX_GUESSES) };
}
