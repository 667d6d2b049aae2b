import type { TriageDocument } from '../core/document/schema.ts';
import type { UserError } from '../core/model/user-error.ts';
import type { RunContext } from '../core/outputs/context.ts';
import type { Step } from './step.ts';

/** `step` is undefined when the step could not even start. Never rejects. */
export async function notifySlack(
  _step: Step | undefined,
  _result: TriageDocument | UserError,
  _context: RunContext,
): Promise<void> {}
