import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import { quarantinedCount } from '../document/fail-on.ts';
import type { TriageDocument } from '../document/schema.ts';
import type { Redacted } from '../redaction/redacted.ts';

/** All but `comment-url`, which publishing sets. */
export function setOutputs(document: Redacted<TriageDocument>, tempFolder: string): void {
  setOutput('failed', document.totals.failed);
  setOutput('flaky', document.totals.flaky);
  setOutput('quarantined', quarantinedCount(document));
  setOutput('clusters', document.clusters.length);
  setOutput('from-change', document.clusters.filter((cluster) => cluster.fromChange).length);
  const path = join(tempFolder, 'triage.json');
  writeFileSync(path, `${JSON.stringify(document, null, 2)}\n`);
  setOutput('triage-path', path);
}
