// What the MCP server stores of one report. Users keep these, so fields may be added but never changed.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { documentSchema } from './schema.ts';

const SNAPSHOT_VERSION = 1;

/** A test, or an error outside any test. Its text is redacted and printable. */
const item = z.object({
  id: z.string(),
  kind: z.enum(['test', 'file-error']),
  status: z.enum(['passed', 'failed', 'flaky', 'skipped']),
  title: z.string(),
  suite: z.array(z.string()),
  file: z.string(),
  line: z.number().optional(),
  project: z.string(),
  clusterId: z.string().optional(),
  /** The start of the error that was diagnosed, on one line. */
  message: z.string().optional(),
  /** Every attempt's errors and output. */
  diagnostics: z.string().optional(),
});

const snapshot = z.object({
  reportId: z.string(),
  faultlineVersion: z.string(),
  source: z.object({ path: z.string(), sha256: z.string(), bytes: z.number() }),
  runner: z.string(),
  reported: z.array(z.object({ file: z.string(), counters: z.record(z.string(), z.number()) })),
  document: documentSchema,
  items: z.array(item),
});

export type Item = z.infer<typeof item>;
export type Snapshot = z.infer<typeof snapshot>;

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Throws rather than write what `openSnapshot` would refuse. */
export function snapshotText(unchecked: Snapshot): string {
  const report = snapshot.parse(unchecked);
  return JSON.stringify({ snapshotVersion: SNAPSHOT_VERSION, sha256: sha256(JSON.stringify(report)), report });
}

function parse(text: string): Readonly<{ snapshotVersion?: unknown; sha256?: unknown; report?: unknown }> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Fields that a later release added are ignored. */
export function openSnapshot(text: string, reportId: string): Snapshot | 'newer' | 'damaged' {
  const stored = parse(text);
  if (Number(stored.snapshotVersion) > SNAPSHOT_VERSION) return 'newer';
  if (stored.snapshotVersion !== SNAPSHOT_VERSION) return 'damaged';
  if (stored.sha256 !== sha256(JSON.stringify(stored.report ?? null))) return 'damaged';
  const { data } = snapshot.safeParse(stored.report);
  return data?.reportId === reportId ? data : 'damaged';
}
