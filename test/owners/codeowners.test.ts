import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { renderSlack } from '../../src/outputs/slack.ts';
import { parseCodeowners } from '../../src/owners/codeowners.ts';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';

test.each([
  ['*', 'a/b/c.ts', true],
  ['*.ts', 'a/b/c.ts', true],
  ['*.TS', 'a/b/c.ts', false],
  ['/b/', 'a/b/c.ts', false],
  ['b/', 'a/b/c.ts', true],
  ['/a/b', 'a/b/c.ts', true],
  ['a/*', 'a/c.ts', true],
  ['a/*', 'a/b/c.ts', false],
  ['/*', 'c.ts', true],
  ['/*', 'a/c.ts', false],
  ['a/**', 'a/b/c.ts', true],
  ['**/b', 'a/b/c.ts', true],
  ['my\\ app/', 'my app/c.ts', true],
  ['app/\\[id\\]/', 'app/[id]/page.tsx', true],
  ['*.[jt]s', 'c.ts', false],
  ['!c.ts', 'c.ts', false],
])('the pattern %s on %s gives %s', (pattern, file, matches) => {
  expect(parseCodeowners(`${pattern} @ada`)(file)).toEqual(matches ? ['@ada'] : []);
});

test('the last line that matches decides, even with no owner, and a bad line is skipped', () => {
  const text =
    '\ufeff* @acme/all\r\n# a/ @no\r\n/a/\t@ada  bo@example.com # why\r\n/a/free\r\n/a/b.ts not-an-owner\r\n';
  expect(['x.ts', 'a/b.ts', 'a/free/c.ts'].map(parseCodeowners(text))).toEqual([
    ['@acme/all'],
    ['@ada', 'bo@example.com'],
    [],
  ]);
});

test("a cause has the owners of its suspect and its tests, by the base's file, and notifies none", async () => {
  const repository = memoryRepository({
    '.github/CODEOWNERS': '/src/ @acme/shop\n/tests/ @acme/qa\n',
    CODEOWNERS: '* @ignored\n',
    'src/label.js': "exports.label = 'Checkout';\n",
    'tests/a.spec.js':
      "const { label } = require('../src/label.js');\ntest('labels', () => expect(label).toBe('Checkout'));\n",
  });
  repository.commit('Tidy', { 'src/label.js': ['Checkout', 'Chekout'], '.github/CODEOWNERS': ['@acme/shop', '@me'] });
  const failed = { title: 'labels', error: notToBe('Checkout', 'Chekout'), at: 'tests/a.spec.js:2', tags: ['smoke'] };
  const document = await triageTests([failed], { repository });
  expect(document.clusters).toMatchObject([{ owners: ['@acme/shop', '@acme/qa'], tests: [{ tags: ['@smoke'] }] }]);
  expect(renderMarkdown(document, {}, { maxBytes: 60_000 })).toContain('**Owners:** `@acme/shop`, `@acme/qa`');
  expect(renderSlack(document, {}, { repository: 'acme/app' }).attachments[0].text).toMatch(/Owners: `@.?acme\/shop`/);
});
