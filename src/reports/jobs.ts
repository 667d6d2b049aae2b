// Which job wrote a report. Jobs of a matrix can run at any time, so the clock never shows that two are the same.

import type { JobName, ReportFile } from '../domain/report-file.ts';
import { attemptIn, withoutAttempt } from './attempt-name.ts';
import type { JobId, LoadedReport } from './report.ts';

const RETRY = /(?<![a-z])re-?(?:try|run)(?![a-z])/gi;
/** So that `run.json` and `rerun.json` have one name. */
const RUN = /(?<![a-z])run(?![a-z])/gi;
const EXTENSION = /\.(?:jsonl?|html?|xml|zip|txt|log|out)(?=\/|$)/gi;

export const wordsOf = (text: string): string => (text.match(/\p{L}+|\p{N}+|\//gu) ?? []).join(' ');

/** `inner` is the path that a report had before it went into this file, a digest. */
export function jobIdOf(file: Pick<ReportFile, 'name' | 'job'>, inner?: string): JobId {
  const given: JobName = file.job ?? { path: file.name };
  const path = (inner ? `${given.path}/${inner}` : given.path).replaceAll('\\', '/').replace(EXTENSION, '');
  return {
    name: wordsOf(withoutAttempt(path).replace(RETRY, '').replace(RUN, '')),
    attempt: given.attempt ?? attemptIn(path) ?? 1,
    retry: path.match(RETRY)?.length ?? 0,
    inWorkflow: file.job !== undefined,
  };
}

export const compareAttempts = (a: JobId, b: JobId): number => a.attempt - b.attempt || a.retry - b.retry;

/** Whether `later` takes the place of a file that could not be read. That may be the zip which held the report. */
export const replacesUnread = (later: JobId, unread: JobId): boolean =>
  compareAttempts(later, unread) > 0 && `${later.name} /`.trimStart().startsWith(`${unread.name} /`.trimStart());

/** A re-run can land on a self-hosted runner that is installed in another folder. */
export const packageOf = ({ rootDir }: LoadedReport): string | undefined =>
  rootDir?.slice(rootDir.indexOf('/_work/') + 1);

/** The package without folders that a machine may have named, such as `agent-3`, `workspace@2` or `tmp-Xk3p`. */
export const roughPackageOf = (report: LoadedReport): string | undefined =>
  packageOf(report)
    ?.split('/')
    .map((folder) => folder.replace(/@\d+$/, ''))
    .map((folder) => (/[\dA-Z]/.test(folder.replaceAll('e2e', '')) ? '*' : folder))
    .join('/');

export const areOtherShards = ({ shard: a }: LoadedReport, { shard: b }: LoadedReport): boolean =>
  a !== undefined && a.total === b?.total && a.current !== b.current;

/** False for two shards, two packages of a monorepo, or two operating systems. */
export const couldBeSameJob = (a: LoadedReport, b: LoadedReport): boolean =>
  !areOtherShards(a, b) && (!a.rootDir || !b.rootDir || packageOf(a) === packageOf(b));

export function isRerunOf(later: LoadedReport, earlier: LoadedReport): boolean {
  if (later.job.name !== earlier.job.name || compareAttempts(later.job, earlier.job) <= 0) return false;
  if (couldBeSameJob(later, earlier)) return true;
  return !areOtherShards(later, earlier) && roughPackageOf(later) === roughPackageOf(earlier);
}
