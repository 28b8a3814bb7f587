import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    // Most tests wait on other processes, so even a small machine has room for two.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Many tests start real programs, some of them servers.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
