// The command line and the library, with their dependencies bundled in.
import { defineConfig } from "vite";
import { billOfMaterials } from "./scripts/bill-of-materials.ts";
import { define } from "./scripts/identity.ts";

export default defineConfig({
  define,
  plugins: [billOfMaterials("cli.cdx.json")],
  publicDir: false,
  // Without the "node" condition, so that the portable library gets the portable form of each dependency.
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"], conditions: ["module"] } },
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: {
        cli: "src/cli/main.ts",
        "case-thread": "src/cli/case-thread.ts",
        index: "src/index.ts",
        node: "src/node/index.ts",
      },
      output: {
        chunkFileNames: "engine/[name].js",
        codeSplitting: {
          groups: [
            { name: "dependencies", test: /node_modules/ },
            // What the entries share. The command line's own code and Node's stay out of it.
            { name: "core", test: /[\\/]src[\\/](?!cli|node)/, minShareCount: 2 },
            { name: "node-support", test: /[\\/]src[\\/]node[\\/]/, minShareCount: 2 },
          ],
        },
      },
    },
  },
});
