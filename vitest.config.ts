import { defineConfig } from "vitest/config";
import { define } from "./build/identity.ts";

export default defineConfig({
  define,
  test: {
    include: ["src/**/*.test.ts", "e2e/**/*.test.ts"],
    testTimeout: 120_000,
    setupFiles: ["fixtures/seed.ts"],
  },
});
