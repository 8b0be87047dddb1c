// Lists what an auditor has to read: the fenced code and all that it imports, with line counts.
import { readFileSync } from "node:fs";
import { groupBy } from "../src/base/collections.ts";
import { importsOf, readSources } from "./imports.ts";
import { decidingFiles } from "./layers.ts";

const linesIn = (file: string): number => readFileSync(`src/${file}`, "utf8").split("\n").length - 1;

function printTotal(files: string[], label: string): void {
  const lines = files.reduce((sum, file) => sum + linesIn(file), 0);
  console.log(`${String(lines).padStart(6)}  ${label}`);
}

const all = decidingFiles(importsOf(readSources()));
for (const [folder, files] of groupBy(all, (file) => /^(evidence\/[^/]+\/|[^/]+\/)/.exec(file)?.[0])) {
  printTotal(files, `src/${folder}`);
  for (const file of files) printTotal([file], `  ${file}`);
}
printTotal(all, `lines in ${all.length} files`);
