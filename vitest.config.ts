import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["threadline-source", "node"] } },
  test: {
    include: ["{apps,contracts,packages,test}/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/seed-properties.ts",
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000, interval: 20 } },
  },
});
