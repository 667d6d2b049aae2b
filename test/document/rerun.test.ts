import { expect, test } from 'vitest';
import { homeFinder, rerunOf, snapshotUpdateOf } from '../../src/document/rerun.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';

const aTest = (file) => ({ file, line: 3, title: 'pays', project: '' });

test.each(['(shop)/[id]/a.spec.ts', '[...slug]/c++/$id.spec.ts', '{a}|^b?.spec.ts', '../e2e/a.spec.ts', '-a.spec.ts'])(
  "Playwright's filter matches the path %s",
  (file) => {
    const [, filter] = /^npx playwright test '?([^-].*):3'?$/.exec(rerunOf(aTest(file), 'playwright'));
    expect(`/repo/${file.replace('../', '')}`).toMatch(new RegExp(filter, 'i'));
  },
);

test.each([
  ['playwright', ['playwright.config.ts', 'apps/web/package.json'], undefined],
  [
    'playwright',
    ['playwright.config.ts', 'apps/web/playwright.config.mjs', 'apps/we/playwright.config.ts'],
    'apps/web',
  ],
  ['playwright', ['package.json', 'apps/web/package.json'], 'apps/web'],
  ['vitest', ['apps/vite.config.ts', 'apps/web/playwright.config.ts'], 'apps'],
  ['jest', [], undefined],
])('%s with %j starts in %s', (runner, files, folder) => {
  expect(homeFinder(files, runner)('apps/web/e2e/a.spec.ts')?.folder).toBe(folder);
});

test('Jest takes a pattern and Vitest plain text, both from their folder', () => {
  const [found, home] = [aTest('my app/[id].test.ts'), { folder: 'my app', file: '[id].test.ts' }];
  expect(rerunOf(found, 'jest', home)).toBe(String.raw`cd 'my app' && npx jest '\[id\].test.ts' -t pays`);
  expect(rerunOf(found, 'vitest', home)).toBe("cd 'my app' && npx vitest run '[id].test.ts' -t pays");
});

test("a cluster's command changes to the package of its test", async () => {
  const repository = memoryRepository({ 'apps/web/playwright.config.ts': '', 'apps/web/tests/a.spec.js': '' });
  const { clusters } = await triageTests([{ file: 'a.spec.js', title: 'pays', error: 'Error: boom' }], { repository });
  expect(clusters[0].rerun).toMatch(/^cd apps\/web && npx playwright test a\.spec\.js/);
});

test('snapshots are updated by test, by file where the tests are many, and otherwise all', () => {
  const command = (place) =>
    snapshotUpdateOf(
      Array.from({ length: 6 }, (_, n) => ({ ...aTest('a.ts'), project: 'web', ...place(n) })),
      'playwright',
    );
  expect([(n) => ({ line: 3 + (n % 2) }), (n) => ({ line: 3 + n }), (n) => ({ file: `${n}.ts` })].map(command)).toEqual(
    [
      'npx playwright test a.ts:3 a.ts:4 --project=web --update-snapshots',
      'npx playwright test a.ts --project=web --update-snapshots',
      'npx playwright test --project=web --update-snapshots',
    ],
  );
  expect(snapshotUpdateOf([aTest('a.ts')], 'vitest')).toBe('npx vitest run a.ts -t pays -u');
});
