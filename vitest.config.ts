import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { builtInFiles } from "./scripts/built-in-files.ts";
import { define } from "./scripts/identity.ts";

/** These need a browser or the registry, and take minutes. */
const APART = { firefox: "e2e/browser/firefox.test.ts", package: "e2e/package/install.test.ts" };

/** The files in e2e/ are short but slow. Sorted by size they would come last, and leave the other cores idle. */
class EndToEndFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isEndToEnd = ({ moduleId }: TestSpecification): number => Number(moduleId.includes("/e2e/"));
    return (await super.sort(files)).sort((a, b) => isEndToEnd(b) - isEndToEnd(a));
  }
}

export default defineConfig({
  define,
  plugins: [builtInFiles()],
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["src/**/*.test.ts", "scripts/**/*.test.ts", "e2e/**/*.test.ts"],
          exclude: Object.values(APART),
          // These tests stay on this machine, and each Node that they start would first read all of those certificates.
          env: { NODE_EXTRA_CA_CERTS: "" },
        },
      },
      ...Object.entries(APART).map(([name, path]) => ({
        extends: true as const,
        test: { name, include: [path] },
      })),
    ],
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: "100%",
    sequence: { sequencer: EndToEndFirst },
    // Files share their worker's modules, so the engine is loaded and optimized once. `vi.mock` cannot be used.
    isolate: false,
    execArgv: [
      // Tests make much short-lived garbage.
      "--min-semi-space-size=64",
      "--max-semi-space-size=128",
      // They also run most code too briefly for optimizing it to pay. Later versions of Node lack this flag.
      ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
    ],
    restoreMocks: true,
    testTimeout: 120_000,
    setupFiles: ["fixtures/seed.ts", "fixtures/equal-bytes.ts"],
  },
});
