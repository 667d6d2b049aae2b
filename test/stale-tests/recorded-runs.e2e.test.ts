// Real failed runs whose causes were planted. eval/patches.mjs also runs the patched tests.
import { expect, test } from 'vitest';
import { git, gitBytes } from '../support/github/git.ts';
import { useRecordedRuns } from '../support/recorded-runs.ts';

const open = useRecordedRuns();

/** The lines that the run's patches write, once git has applied them. */
async function patchedLines(id) {
  const { clone: repo, head, triage } = await open(id);
  git(repo, 'checkout', '--quiet', '--force', '--detach', head);
  const { clusters } = await triage();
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
])('%s: %s', async (_, id, parts) => {
  expect(await patchedLines(id)).toEqual(parts.map((part) => expect.stringContaining(part)));
});
