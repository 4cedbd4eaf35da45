import { defineConfig } from "vitest/config";

const FAULT_TESTS = "e2e/faults/*.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    // The fault tests take a minute and bring their own PostgreSQL, so `test:faults` runs them.
    ...(mode === "faults"
      ? { include: [FAULT_TESTS] }
      : {
          include: ["*/src/**/*.test.ts", "e2e/**/*.test.ts", `!${FAULT_TESTS}`],
          globalSetup: "server/src/testing/global-setup.ts",
        }),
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
