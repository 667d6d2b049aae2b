import type { CauseJson } from '../document/schema.ts';
import { printable } from '../text/printable.ts';

/** The test in Playwright's HTML report, where its trace opens. With no id, a search for its place. */
export function testUrl(
  report: string | undefined,
  { reportId, file, line }: CauseJson['tests'][number],
): string | undefined {
  const query = reportId ? `testId=${reportId}` : `q=${encodeURIComponent(printable(line ? `${file}:${line}` : file))}`;
  return report && `${report.replace(/#.*/, '')}#?${query}`;
}

/** The cause in Faultline's HTML report. */
export const causeUrl = (triageUrl: string | undefined, { id }: CauseJson): string | undefined =>
  triageUrl && `${triageUrl}#cause=${encodeURIComponent(id)}`;
