import type { TriageDocument } from '../core/document/schema.ts';
import type { RunContext } from '../core/outputs/context.ts';
import type { Screenshots } from '../triage/triage.ts';
import type { Step } from './step.ts';

export async function uploadHtmlReport(
  _step: Step,
  _document: TriageDocument,
  _screenshots: Screenshots,
  _context: RunContext,
): Promise<string | undefined> {
  return undefined;
}
