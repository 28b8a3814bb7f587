import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    // Many tests start real programs, some of them servers.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
