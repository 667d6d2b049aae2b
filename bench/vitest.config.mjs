import { defineConfig } from 'vitest/config';

// Vitest runs the benchmark because the loopback GitHub and the action runner are test helpers.
export default defineConfig({
  test: {
    include: ['bench/speed.ts'],
    globalSetup: 'test/support/build-bundle.ts',
    disableConsoleIntercept: true,
    testTimeout: 1_800_000,
  },
});
