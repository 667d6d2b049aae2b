import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { zipOf } from '../reports/support.ts';
import { faultline, scratch } from '../support/cli.ts';
import { git } from '../support/github/git.ts';

export const SHOP = fileURLToPath(new URL('../fixtures/shop', import.meta.url));

/** A recorded run, and the flags that hold it against its change. */
export function shopCase(id: string) {
  const folder = join(SHOP, 'cases', id);
  const { base, head, pr, baseline } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const clone = scratch();
  git(clone, 'clone', '--quiet', join(SHOP, 'repo.bundle'), '.');
  const flags = ['--repo', clone, '--base', base, '--head', head, '--pr-title', pr.title, '--pr-body', pr.body];
  return {
    artifact: join(folder, 'artifact'),
    flags: baseline ? [...flags, '--baseline', join(folder, baseline)] : flags,
  };
}

/** The path of the digest of these reports. */
export function digestOf(paths: string[], options?) {
  const output = join(scratch(), 'digest.json');
  const { status, stderr } = faultline(['digest', ...paths, '--output', output], options);
  expect(status, stderr).toBe(0);
  return output;
}

export const traceOf = (events: object[], resources = {}) =>
  zipOf({ '0-trace.trace': events.map((event) => JSON.stringify(event)).join('\n'), ...resources });

export const attached = (name: string, contentType: string, content: string | Buffer) => ({
  name,
  contentType,
  body: Buffer.from(content).toString('base64'),
});

export const traceAttachment = (events: object[], resources?) =>
  attached('trace', 'application/zip', traceOf(events, resources));

export const logged = (text: string) => ({ type: 'console', messageType: 'error', text });
