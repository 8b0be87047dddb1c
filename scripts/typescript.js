// Lets Node 20 run the TypeScript sources, for the benchmark and the fuzzer: node --import ./scripts/typescript.js
import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";

// Node loads this file a second time, on a thread of its own, for the hook below.
if (isMainThread) {
  globalThis.__TOOL__ = { name: "CaseVerify", version: "from source", build: "" };
  register(import.meta.url);
}

export async function load(url, context, nextLoad) {
  if (!/\.(ts|json)$/.test(url) || url.includes("/node_modules/")) return await nextLoad(url, context);
  const text = await readFile(new URL(url), "utf8");
  const { transformWithOxc } = await import("vite");
  const source = url.endsWith(".ts")
    ? (await transformWithOxc(text, fileURLToPath(url))).code
    : `export default ${text}`;
  return { format: "module", source, shortCircuit: true };
}
