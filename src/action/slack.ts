import { getInput } from '@actions/core';
import type { TriageDocument } from '../document/schema.ts';
import { UserError } from '../domain/user-error.ts';
import type { RunContext } from '../outputs/context.ts';
import { log } from './log.ts';
import type { Step } from './step.ts';

/** `step` is undefined when the step could not even start. Never rejects. */
export async function notifySlack(
  step: Step | undefined,
  result: TriageDocument | UserError,
  context: RunContext,
): Promise<void> {
  const url = getInput('slack-webhook-url');
  if (!url) return;
  try {
    await (await import('./slack-message.ts')).tellSlack(url, step, result, context);
  } catch (error) {
    const why = error instanceof UserError ? error.message : `Faultline has a bug: ${(error as Error)?.stack ?? error}`;
    log.warning(`Nothing was posted to Slack. ${why}`);
  }
}
