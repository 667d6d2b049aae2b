import { UserError } from '../domain/user-error.ts';
import { documentSchema, type TriageDocument } from './schema.ts';

const REMEDY = 'Pass a file that "faultline analyze --format json" wrote, unchanged.';

function parse(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UserError(`The triage document "${name}" is cut off or is not valid JSON.`, REMEDY);
  }
}

/** Opens a stored triage document. Fields that a later release added are ignored. */
export function openDocument(name: string, text: string): TriageDocument {
  const stored = parse(name, text);
  const version = (stored as { schemaVersion?: unknown } | null)?.schemaVersion;
  if (typeof version === 'number' && version > 1) {
    throw new UserError(
      `The triage document "${name}" has schema version ${version}, and this release reads version 1.`,
      'Upgrade Faultline.',
    );
  }
  const { data, error } = documentSchema.safeParse(stored);
  if (data) return data;
  const [issue] = error.issues;
  throw new UserError(
    `"${name}" is not a triage document: at ${issue?.path.join('.') || 'the top'}, ${issue?.message}.`,
    REMEDY,
  );
}
