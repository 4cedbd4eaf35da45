import { defineConfig } from "vitest/config";

const SLOW_TESTS = ["e2e/faults/*.test.ts", "e2e/{demo,service,evaluate,console-pages}.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    // Each of these takes up to a minute, so `test:slow` runs them, one at a time.
    ...(mode === "slow"
      ? { include: SLOW_TESTS, fileParallelism: false }
      : {
          include: [
            "*/src/**/*.test.ts",
            "e2e/**/*.test.ts",
            ...SLOW_TESTS.map((path) => `!${path}`),
          ],
        }),
    globalSetup: "server/src/testing/global-setup.ts",
    // Packages reach each other as tsc emitted them: decorator metadata and threads need that.
    server: { deps: { external: [/\/dist\//] } },
    // Node loads the CommonJS entry, and graphql refuses objects made by a second copy.
    alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
    maxWorkers: 2,
  },
}));
