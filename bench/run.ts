// `npm run bench` runs every part, and `npm run bench -- everyday clicks` only those. It prints Markdown.

import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { cases } from "./cases.ts";
import { clicks } from "./clicks.ts";
import { largeDocuments } from "./documents.ts";
import { everyday } from "./everyday.ts";
import { lopsided } from "./lopsided.ts";
import { RUNS } from "./measure.ts";
import { withPage } from "./page.ts";
import { patterns, patternsCaught } from "./patterns.ts";
import { confirmations, firstCases, queue } from "./queue.ts";
import { receipts } from "./receipts.ts";
import { reconstruction } from "./reconstruction.ts";
import { recording } from "./recording.ts";
import { referenceTables, rules } from "./rules.ts";
import { sealing } from "./sealing.ts";
import { traffic } from "./traffic.ts";
import { workbooks } from "./workbooks.ts";
import { queueClicks, threads, year } from "./year.ts";

const PARTS = {
  queue,
  firstCases,
  confirmations,
  year,
  threads,
  largeDocuments,
  cases,
  everyday,
  rules,
  referenceTables,
  patterns,
  patternsCaught,
  sealing,
  queueClicks,
  clicks,
  reconstruction,
  traffic,
  workbooks,
  receipts,
  recording,
  lopsided,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part ${unknown}. There are: ${Object.keys(PARTS).join(", ")}.`);

const versions = [
  `Node ${process.versions.node}`,
  `Chromium ${await withPage((_, browser) => browser.version())}`,
  execFileSync("python3", ["--version"], { encoding: "utf8" }).trim(),
];
console.log(`${cpus().length} × ${cpus()[0].model}; ${versions.join(", ")}; medians of ${RUNS} runs.`);
for (const name of chosen) await PARTS[name]();
