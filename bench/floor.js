// The floor: reads a bundle, and hashes its canonical bytes, which were written out beforehand.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";

const [bundle, canonical] = process.argv.slice(2);
const lines = readFileSync(canonical);
const start = performance.now();
readFileSync(bundle);
for (let from = 0, end = lines.indexOf(10); end >= 0; from = end + 1, end = lines.indexOf(10, from))
  hash("sha256", lines.subarray(from, end));
console.log(performance.now() - start);
