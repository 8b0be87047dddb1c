import { defineConfig } from "vitest/config";
import { builtInFiles } from "./build/built-in-files.ts";
import { define } from "./build/identity.ts";

export default defineConfig({
  define,
  plugins: [builtInFiles()],
  test: {
    include: ["src/**/*.test.ts", "e2e/**/*.test.ts"],
    testTimeout: 120_000,
    setupFiles: ["fixtures/seed.ts"],
  },
});
