import { setOutput } from '@actions/core';
import { HTML_PREFIX } from '../adapters/github/choose-artifacts.ts';
import { uploadPage } from '../adapters/github/page-artifact.ts';
import { withinDeadline } from '../adapters/github/upload-deadline.ts';
import type { TriageDocument } from '../document/schema.ts';
import type { RunContext } from '../outputs/context.ts';
import { renderHtml } from '../outputs/html.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { quote } from '../text/text.ts';
import type { Triage } from '../triage/triage.ts';
import { log } from './log.ts';
import type { Step } from './step.ts';

const nameOf = ({ job, inputs: { commentTag } }: Step): string =>
  `${HTML_PREFIX}-${job.attempt}${commentTag && `-${commentTag.replace(/[^\w.-]+/g, '-')}`}`;

/** Returns the report's address. There is none when no cause was found, or the upload failed, which only warns. */
export async function uploadHtmlReport(
  step: Step,
  document: Redacted<TriageDocument>,
  readDetails: Triage['details'],
  context: RunContext,
): Promise<string | undefined> {
  const { job, inputs } = step;
  if (!inputs.htmlReport || document.clusters.length === 0) return undefined;
  if (job.isEnterpriseServer) return void log.info('On GitHub Enterprise Server, no HTML report can be uploaded.');
  const start = performance.now();
  try {
    const page = await import('explorer:report');
    const html = renderHtml(page, document, await readDetails(), context);
    const id = await withinDeadline(uploadPage(nameOf(step), html, job.tempFolder));
    const url = `${job.repositoryUrl}/actions/runs/${job.runId}/artifacts/${id}`;
    setOutput('html-url', url);
    log.info(`Wrote and uploaded the HTML report in ${Math.round(performance.now() - start)} ms.`);
    return url;
  } catch (error) {
    log.warning(
      `The HTML report could not be uploaded: ${quote((error as Error).message, 200)}. ` +
        'If this keeps happening, check the quota for artifact storage, or set `html-report: false`.',
    );
    return undefined;
  }
}
