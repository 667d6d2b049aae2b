// Real failed runs whose causes were planted. eval/patches.mjs also runs the patched tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { git, gitBytes } from '../support/github/git.ts';

/** The lines that the run's patches write, once git has applied them. */
function patchedLines(id) {
  const app = fileURLToPath(new URL(`../fixtures/${id.split('-')[0]}`, import.meta.url));
  const folder = join(app, 'cases', id);
  const { base, head, pr, baseline } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const repo = scratch();
  git(repo, 'clone', '--quiet', join(app, 'repo.bundle'), '.');
  git(repo, 'checkout', '--quiet', '--detach', head);
  const { clusters } = analyze([
    ...[join(folder, 'artifact'), '--repo', repo, '--base', base, '--pr-title', pr.title, '--pr-body', pr.body],
    ...(baseline ? ['--baseline', join(folder, baseline)] : []),
  ]);
  for (const { fix, verdict } of clusters.filter((cluster) => cluster.fix)) {
    expect([verdict, fix.verified]).toEqual(['drift', false]);
    expect(fix.diff).not.toMatch(/4242 4242|demo-password|\[redacted\]/);
    gitBytes(repo, ['apply'], fix.diff);
  }
  return git(repo, 'diff', '-U0').match(/(?<=^\+ +)\S.*/gm) ?? [];
}

test.each([
  ['a role', 'helpdesk-05', ["getByRole('button', { name: 'Sign out' })"]],
  ['a button, and not the dialog of the same name', 'helpdesk-09', ["'button', { name: 'Raise a request' }"]],
  ['a word that longer names keep', 'helpdesk-23', ["'button', { name: 'Change owner' }"]],
  ['an address, also in a template', 'shop-17', ["goto('/orders')", 'goto(`/orders/${orderId}`)']],
  ['a line right below a card number', 'shop-31', ["'Pay now'", "'Pay now'"]],
  ['a text that a function now makes', 'shop-35', ["toContainText('Back soon')", "toHaveText('Only 5 left')"]],
  ['two renames of one commit', 'shop-45', ["'My purchases'", "'Cancel purchase'"]],
  ['a new step, which is no rename', 'shop-04', []],
  ['a new dialog, which is no rename', 'helpdesk-08', []],
])('%s: %s', (_, id, parts) => {
  expect(patchedLines(id)).toEqual(parts.map((part) => expect.stringContaining(part)));
});
