import { afterEach, expect, test, vi } from 'vitest';
import { inheritedInWorktree, inheritedVariables } from '../../src/adapters/process/environment.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['DATABASE_PASSWORD', 'theirs', true, true],
  ['GITHUB_SHA', 'abc', true, true],
  ['GITHUB_TOKEN', 'any', false, false],
  ['GITHUB_ENV', '/runner/env', false, false],
  ['INPUT_LLM-API-KEY', 'any', false, false],
  ['FAULTLINE_LLM_API_KEY', 'any', false, false],
  ['AUTHORIZATION', 'Bearer our-key', true, false],
  ['GIT_DIR', '/app/.git', true, false],
  ['GIT_COMMON_DIR', '/app/.git', true, false],
  ['PLAYWRIGHT_JSON_OUTPUT_DIR', 'reports', true, false],
])('%s=%s reaches llm-command: %s, and a command in a worktree: %s', (name, value, ...expected) => {
  vi.stubEnv(name, value);
  expect([name in inheritedVariables(), name in inheritedInWorktree(['our-key', ''])]).toEqual(expected);
});
