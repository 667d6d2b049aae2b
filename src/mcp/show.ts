import { sha256 } from '../document/snapshot.ts';
import { type Shown, TOOL_LIMITS, type View } from '../outputs/tool-results.ts';
import { oneLine } from '../text/printable.ts';
import { pageOf } from './list.ts';
import type { Report } from './report.ts';
import { costOf, ROOM } from './result.ts';
import { summaryOf } from './summary.ts';
import { checkView, FIXED_VIEW, referencesIn } from './view.ts';

const LONGEST_REASON = 300;
/** Of the room that is left, so that the rows get most of it. */
const SUMMARY_SHARE = 1 / 4;
const CITED_SHARE = 1 / 3;
/** For the keys that a part is put under. */
const KEYS = 200;

const FIRST_PAGE = { collection: 'failures', offset: 0, limit: TOOL_LIMITS.usualPage } as const;

/** A summary and a first page of failures, in the room that `head` leaves. */
export function overviewOf<Head extends object>(report: Report, head: Head, view: View = FIXED_VIEW) {
  const leftBy = (...parts: unknown[]) => ROOM - KEYS - costOf([head, ...parts]);
  const summary = summaryOf(report, leftBy() * SUMMARY_SHARE);
  const failureIds = referencesIn(view);
  const cited =
    failureIds.length > 0 ? pageOf(report, { ...FIRST_PAGE, failureIds }, leftBy(summary) * CITED_SHARE, 0) : undefined;
  const list = view.sections.find((section) => section.type === 'failure-list');
  const failures = pageOf(report, { ...FIRST_PAGE, ...list?.filter, groupBy: list?.groupBy }, leftBy(summary, cited));
  return { ...head, summary, failures, cited, truncated: [summary, failures, cited].some((part) => part?.truncated) };
}

const shownWith = (report: Report, view: View, origin: Pick<Shown, 'viewSource' | 'viewFallbackReason'>): Shown =>
  overviewOf(report, { reportId: report.id, ...origin, view, viewDigest: sha256(JSON.stringify(view)) }, view);

export function show(report: Report, given: unknown): Shown {
  const fixed = (reason?: string) =>
    shownWith(report, FIXED_VIEW, {
      viewSource: 'fixed',
      viewFallbackReason: reason && oneLine(reason, LONGEST_REASON),
    });
  if (given === undefined || given === null) return fixed();
  const view = checkView(given, report);
  if (typeof view === 'string') return fixed(view);
  const shown = shownWith(report, view, { viewSource: 'model' });
  return costOf(shown) <= ROOM ? shown : fixed('The view leaves no room for the failures. Shorten its texts.');
}
