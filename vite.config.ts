// The page: dist/index.html, complete on its own.
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { contentSecurityPolicy } from "./build/content-security-policy.ts";
import { define } from "./build/identity.ts";

export default defineConfig({
  define,
  plugins: [react(), viteSingleFile(), contentSecurityPolicy()],
  build: { modulePreload: false, target: "es2022", reportCompressedSize: false },
  server: { host: "127.0.0.1" },
});
