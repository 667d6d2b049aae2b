import type { Config, Pattern } from '../domain/pattern.ts';
import { bareAssertions, otherAssertions, pageAssertions } from './known/assertions.ts';
import { authErrors, authSymptoms } from './known/auth.ts';
import { frameErrors } from './known/frames.ts';
import { withTexts } from './known/known-error.ts';
import { locatorErrors } from './known/locators.ts';
import { networkErrors } from './known/network.ts';
import { browserCrashes, runnerErrors } from './known/runner.ts';
import { scriptErrors } from './known/scripts.ts';
import { suiteErrors } from './known/suite.ts';
import { timeouts } from './known/timeouts.ts';

/**
 * In order of precedence. Locator and assertion errors quote the page and the test, which may say anything
 * ("502 Bad Gateway", "Session expired"), so they come before the patterns that look for such words.
 */
export const builtInPatterns: readonly Pattern[] = [
  ...browserCrashes,
  ...authSymptoms,
  ...locatorErrors,
  ...pageAssertions,
  ...bareAssertions,
  ...runnerErrors,
  ...suiteErrors,
  ...authErrors,
  ...networkErrors,
  ...frameErrors,
  ...otherAssertions,
  ...timeouts,
  ...scriptErrors,
].map(withTexts);

export const defaultConfig: Config = {
  quarantine: [],
  patterns: builtInPatterns,
  tags: new Map([
    ['INFRASTRUCTURE', 'infrastructure'],
    ['FLAKY', 'flake'],
    ['FUNCTIONAL TEST', 'regression'],
  ]),
};

/** From the repository's root. The first that exists is read. */
export const CONFIG_PATHS: readonly string[] = [
  '.github/faultline.yml',
  '.github/faultline.yaml',
  '.github/faultline.json',
  'faultline.config.yml',
  'faultline.config.yaml',
  'faultline.config.json',
];
