import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';

// These files start processes and are not yet named *.e2e.test.ts. Once they are, this rule goes.
const STARTS_A_PROCESS =
  /(?<![\w.])(faultline|analyze|runAction|startGitHub|project|addCommits|useBrowser|spawn|spawnSync|execFileSync|inject)\(/;
const THROUGH_HELPERS = ['test/history/action.test.ts'];
const cwd = import.meta.dirname;
const NOT_RENAMED = globSync('test/**/*.test.ts', { cwd }).filter((file) =>
  STARTS_A_PROCESS.test(readFileSync(`${cwd}/${file}`, 'utf8')),
);

const END_TO_END = ['test/**/*.e2e.test.ts', ...NOT_RENAMED, ...THROUGH_HELPERS];

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // No test mocks a module, so a worker loads the source once for all of its files.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: END_TO_END,
          setupFiles: 'test/support/forbid-processes.ts',
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: END_TO_END,
          globalSetup: ['test/support/chromium.ts', 'test/support/build-bundle.ts'],
        },
      },
    ],
  },
});
