import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Tool } from "../src/base/tool.ts";
import { builtInPaths } from "./built-in-files.ts";
import { MANUAL_FILES } from "./manual.ts";

const SETTINGS = ["index.html", "package-lock.json", "vite.config.ts"];

/** The build id is a digest of what goes into the product, so equal sources give equal ids. */
function identity(): Tool {
  const sources = ["src", "scripts"]
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
        (path) => `${folder}/${path.replaceAll("\\", "/")}`,
      ),
    )
    .filter((path) => /\.(tsx?|css|json|txt|py)$/.test(path) && !path.endsWith(".test.ts"));
  const digest = createHash("sha256");
  const carried = [
    ...builtInPaths().map((path) => `fixtures/${path}`),
    ...MANUAL_FILES.map((file) => `docs/${file}`),
  ];
  for (const path of [...SETTINGS, ...sources.sort(), ...carried])
    digest.update(`${path}\0`).update(readFileSync(path));
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  return { name: "CaseVerify", version, build: digest.digest("hex").slice(0, 12) };
}

export const define: Record<string, string> = { __TOOL__: JSON.stringify(identity()) };
