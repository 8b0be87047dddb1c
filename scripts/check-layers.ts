import { importsOf, readSources } from "./imports.ts";
import { breaches } from "./layers.ts";

const found = breaches(importsOf(readSources()));
if (found.length > 0) {
  console.error(`${found.join("\n")}\n\nThese imports break the rules in scripts/layers.ts.`);
  process.exitCode = 1;
}
