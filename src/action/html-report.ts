import { setTimeout as sleep } from 'node:timers/promises';
import { setOutput } from '@actions/core';
import { uploadPage } from '../adapters/github/page-artifact.ts';
import type { TriageDocument } from '../core/document/schema.ts';
import { quote } from '../core/model/text.ts';
import type { RunContext } from '../core/outputs/context.ts';
import type { Screenshots } from '../triage/triage.ts';
import { HTML_PREFIX } from './choose-artifacts.ts';
import { log } from './log.ts';
import type { Step } from './step.ts';

/** The comment waits for the link, and `@actions/artifact` would retry for a minute and a half. */
const DEADLINE_SECONDS = 15;

async function giveUp(): Promise<never> {
  await sleep(DEADLINE_SECONDS * 1000, undefined, { ref: false });
  throw new Error(`no success within ${DEADLINE_SECONDS} s`);
}

const nameOf = ({ job, inputs: { commentTag } }: Step): string =>
  `${HTML_PREFIX}-${job.attempt}${commentTag && `-${commentTag.replace(/[^\w.-]+/g, '-')}`}`;

/** Returns the report's address. There is none when no cause was found, or the upload failed, which only warns. */
export async function uploadHtmlReport(
  step: Step,
  document: TriageDocument,
  screenshots: Screenshots,
  context: RunContext,
): Promise<string | undefined> {
  const { job, inputs } = step;
  if (!inputs.htmlReport || document.clusters.length === 0) return undefined;
  try {
    const [{ renderHtml }, page] = await Promise.all([import('../core/outputs/html.ts'), import('explorer:report')]);
    const html = await renderHtml(page, document, screenshots, context);
    const id = await Promise.race([uploadPage(nameOf(step), html, job.tempFolder), giveUp()]);
    const url = `${job.repositoryUrl}/actions/runs/${job.runId}/artifacts/${id}`;
    setOutput('html-url', url);
    return url;
  } catch (error) {
    const { name, message } = error as Error;
    if (name === 'GHESNotSupportedError') log.info('On GitHub Enterprise Server, no HTML report can be uploaded.');
    else {
      log.warning(
        `The HTML report could not be uploaded: ${quote(message, 200)}. ` +
          'If this keeps happening, check the quota for artifact storage, or set `html-report: false`.',
      );
    }
    return undefined;
  }
}
