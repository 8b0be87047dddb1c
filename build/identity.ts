import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Tool } from "../src/base/tool.ts";

/** The build id is a digest of what goes into the product, so equal sources give equal ids. */
function identity(): Tool {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .map((path) => `src/${path.replaceAll("\\", "/")}`)
    .filter((path) => /\.(tsx?|css|json)$/.test(path) && !path.endsWith(".test.ts"));
  const digest = createHash("sha256");
  for (const path of ["index.html", "package-lock.json", ...sources.sort()])
    digest.update(`${path}\0`).update(readFileSync(path));
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  return { name: "CaseVerify", version, build: digest.digest("hex").slice(0, 12) };
}

export const define: Record<string, string> = { __TOOL__: JSON.stringify(identity()) };
