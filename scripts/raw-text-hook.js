// Lets Node import a file as text with "?raw", as Vite does.
import { readFile } from "node:fs/promises";

export async function load(url, context, nextLoad) {
  if (!new URL(url).searchParams.has("raw")) return nextLoad(url, context);
  const text = await readFile(new URL(url), "utf8");
  return { format: "module", source: `export default ${JSON.stringify(text)}`, shortCircuit: true };
}
