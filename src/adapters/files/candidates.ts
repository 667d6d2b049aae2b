import { posix } from 'node:path';
import { compareText } from '../../text/text.ts';

const WORTH_A_LOOK = /\.(?:jsonl?|html?|xml|zip|txt|log|out)$/i;
// `._name` is the resource fork that macOS adds to an archive.
const NEVER_A_REPORT = /^(?:\._.*|\.last-run\.json|(?:.*[-_.])?trace(?:-\d+)?\.zip)$/i;
const NAMED_BY_HASH = /(?:^|[-/])[0-9a-f]{40}\.\w+$/;

export const isForeignFolder = (name: string): boolean => /^(?:node_modules|\.git|__MACOSX)$/.test(name);

/** The paths that could be reports, judged by name alone so that traces and screenshots are never opened. */
export function candidatesAmong(paths: readonly string[]): string[] {
  const viewers = new Set(paths.filter((path) => path.endsWith('trace/sw.bundle.js')).map(posix.dirname));
  return inNaturalOrder(
    paths.filter((path) => WORTH_A_LOOK.test(path) && !isByProduct(path) && !viewers.has(posix.dirname(path))),
  );
}

export const isByProduct = (path: string): boolean =>
  NEVER_A_REPORT.test(posix.basename(path)) || isAttachment(path) || path.split('/').some(isForeignFolder);

/** Playwright names the files that it copies for a report by their hash. */
const isAttachment = (path: string): boolean =>
  /(?:^|\/)(?:data|resources|attachments)\/[^/]+$/i.test(path) && NAMED_BY_HASH.test(path);

/** `attempt-10` comes after `attempt-9`. */
export const inNaturalOrder = (paths: readonly string[]): string[] =>
  paths
    .map((path) => ({ path, key: padNumbers(path) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.path, b.path))
    .map(({ path }) => path);

const padNumbers = (path: string): string => path.replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/** Tests download and attach zips of their own, so damage to one of those says nothing about the run. */
export const isTestOutput = (path: string): boolean =>
  /(?:^|\/)test-results\/[^/]+\//i.test(path) && !/report|blob/i.test(posix.basename(path));
