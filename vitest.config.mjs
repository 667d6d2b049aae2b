import { defineConfig } from 'vitest/config';

// These use the bundle, a child process or a browser. Every other test runs in memory.
const END_TO_END = ['test/**/*.e2e.test.ts'];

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
