import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { parseSync, Visitor } from "vite";
import type { Imports } from "./layers.ts";

/** The text of each TypeScript file in src/, tests apart. */
export function readSources(): Map<string, string> {
  return new Map(
    readdirSync("src", { recursive: true, encoding: "utf8" })
      .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(`src/${path}`, "utf8")]),
  );
}

/** Counts every form of import: of values and of types, re-exports, and `import()`. */
export function importsOf(sources: ReadonlyMap<string, string>): Imports {
  return new Map(
    [...sources].map(([file, text]) => {
      const names = importedNames(file, text);
      const relative = names.filter((name) => name.startsWith("."));
      const files = relative.map((name) => posix.join(posix.dirname(file), name));
      return [file, { files, packages: names.filter((name) => !relative.includes(name)) }];
    }),
  );
}

function importedNames(file: string, text: string): string[] {
  const names = new Set<string>();
  const note = ({ source }: { source: object | null }): void => {
    if (source && "value" in source) names.add(String(source.value));
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(parseSync(file, text).program);
  return [...names];
}
