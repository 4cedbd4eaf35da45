import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["*/src/**/*.test.ts", "e2e/**/*.test.ts"],
    // Packages reach each other as tsc emitted them: decorator metadata and threads need that.
    server: { deps: { external: [/\/dist\//] } },
    // Node loads the CommonJS entry, and graphql refuses objects made by a second copy.
    alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true },
    globalSetup: "server/src/testing/global-setup.ts",
    maxWorkers: 2,
  },
});
