import type { Capture } from '../domain/capture.ts';
import type { Attachment, Attempt } from '../domain/run.ts';
import { readTrace, type TraceReading } from './trace.ts';

const LONGEST_TEXT = 100_000;
const MOST_LOGS = 4;

const isTrace = ({ name, contentType }: Attachment): boolean =>
  name === 'trace' || (name.includes('trace') && contentType === 'application/zip');
export const hasTrace = ({ capture, attachments }: Attempt): boolean =>
  capture?.trace !== undefined || attachments.some(isTrace);
const isErrorContext = ({ name }: Attachment) => /^_?(error-context|prompt)/.test(name);
const isLog = (attachment: Attachment) =>
  /^(text\/plain|application\/json)/.test(attachment.contentType) && !isErrorContext(attachment);

async function textOf(attachment: Attachment | undefined): Promise<string | undefined> {
  const bytes = await attachment?.read();
  return bytes && new TextDecoder().decode(bytes.subarray(0, LONGEST_TEXT)).replaceAll('\r\n', '\n');
}

/** An error context holds the page's ARIA tree, or a failed assertion's, in yaml fences. */
const snapshotIn = (context: string) =>
  [...context.matchAll(/^```yaml\n([\s\S]*?)(?:^```|$(?![\s\S]))/gm)].map((match) => match[1]).join('') || undefined;

async function traceOf(attachment: Attachment): Promise<TraceReading | undefined> {
  const bytes = await attachment.read();
  if (!bytes) return undefined;
  try {
    return await readTrace(bytes);
  } catch {
    // A broken trace is missing evidence, which the caller reports. It must not cost the rest of the triage.
    return undefined;
  }
}

/** Not yet redacted. `typedSecrets` is what the test typed into password fields. */
export async function readCapture(attempt: Attempt): Promise<{ capture: Capture; typedSecrets: readonly string[] }> {
  if (attempt.capture) return { capture: attempt.capture, typedSecrets: [] };
  const { attachments } = attempt;
  const traceFile = attachments.find(isTrace);
  const contextFile = attachments.find(isErrorContext);
  const { trace, typedSecrets = [] } = (traceFile && (await traceOf(traceFile))) ?? {};
  const context = await textOf(contextFile);
  const logs = await Promise.all(attachments.filter(isLog).slice(0, MOST_LOGS).map(textOf));
  const capture = {
    trace,
    snapshot: context && snapshotIn(context),
    logs: logs.join('\n').trim() || undefined,
    screenshots: attachments.filter(({ contentType }) => contentType.startsWith('image/')).map(({ name }) => name),
    unreadable: [...(traceFile && !trace ? ['trace'] : []), ...(contextFile && !context ? ['error-context'] : [])],
  };
  return { capture, typedSecrets };
}
