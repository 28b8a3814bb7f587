import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/conformance/live/*.live.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    // Each file starts a control plane. The scenarios share one, several at a time.
    fileParallelism: false,
    maxConcurrency: 8,
    testTimeout: 1_800_000,
    hookTimeout: 600_000,
    hideSkippedTests: true,
    reporters: ['verbose'],
  },
});
