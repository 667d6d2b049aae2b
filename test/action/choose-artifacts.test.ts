import { expect, test } from 'vitest';
import { guessReportArtifacts } from '../../src/adapters/github/choose-artifacts.ts';

test.each([
  ['playwright-report', 3000, 'first'],
  ['playwright-report-docker', 300, 'first'],
  ['blob-report-3', 300, 'first'],
  ['html-report--attempt-2', 300, 'first'],
  ['E2E results (webkit)', 300, 'first'],
  ['test-results', 300, 'first'],
  ['webkit', 2, 'first'],
  ['webkit', 100, 'second'],
  ['coverage-report', 2, 'second'],
  ['latest', 300, 'never'],
  ['dist', 20, 'never'],
  ['e2e-build', 20, 'never'],
  ['test-docker-image', 900, 'never'],
  ['playwright-videos', 900, 'never'],
  ['coverage-html-report', 20, 'never'],
])('%s of %d MB is tried %s', (name, megabytes, expected) => {
  const { first, second } = guessReportArtifacts([{ id: 1, name, size: megabytes * 1024 ** 2, expired: false }]);
  expect(first.length ? 'first' : second.length ? 'second' : 'never').toBe(expected);
});
