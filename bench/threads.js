// node bench/threads.js THREADS FOLDER ROOTS PROFILE: verifies a share of the cases in each of some threads.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";

const [threads, folder, roots, profile] = process.argv.slice(2);
const rows = readFileSync(roots, "utf8").split("\n");
for (let thread = 0; thread < Number(threads); thread++) {
  const share = rows.filter((_, index) => index % Number(threads) === thread);
  const list = `${roots}.${thread}.csv`;
  writeFileSync(list, share.join("\n"));
  const folders = share.map((row) => join(folder, row.split(",")[0]));
  new Worker("./dist/cli.js", { argv: ["verify", ...folders, "--trust", list, "--trust", profile] });
}
