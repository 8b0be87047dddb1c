// The page: dist/index.html, complete on its own.
import optimizeLocales from "@react-aria/optimize-locales-plugin";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { billOfMaterials } from "./scripts/bill-of-materials.ts";
import { BUILD_TARGETS } from "./scripts/browsers.ts";
import { builtInFiles } from "./scripts/built-in-files.ts";
import { finishPage, LICENCES_FILE } from "./scripts/finish-page.ts";
import { define } from "./scripts/identity.ts";
import { manual } from "./scripts/manual.ts";

export default defineConfig({
  define,
  plugins: [
    react(),
    // The page is in English, and react-aria would bring its labels in some thirty languages.
    optimizeLocales.vite({ locales: ["en-US"] }),
    builtInFiles(),
    manual(),
    billOfMaterials("index.cdx.json"),
    viteSingleFile(),
    finishPage(),
  ],
  build: {
    modulePreload: false,
    target: BUILD_TARGETS,
    reportCompressedSize: false,
    license: { fileName: LICENCES_FILE },
    // The workers run the same script, and on file:// a worker cannot be a module.
    rolldownOptions: { output: { format: "iife" }, transform: { define: { "import.meta": "{}" } } },
  },
  server: { host: "127.0.0.1" },
});
