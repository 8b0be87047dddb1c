// What the lab rulebook costs as one case grows.
import { join } from "node:path";
import { jsonFile, textFile, textOf } from "../fixtures/cases.ts";
import { labCase, labProfile, labRulebook } from "../fixtures/lab-cases.ts";
import { commandLine, medians, saved, scratch, size, table, time, times } from "./measure.ts";
import { flagsFor } from "./queue.ts";

/** Each test is a row of three tables: its order, its result and its claim line. */
const ROWS_PER_TEST = 3;

/** Times `run` with and without the rulebook. */
function bothWays(run, trust) {
  return medians({ without: () => run(trust), ruled: () => run([...trust, saved(labRulebook)]) });
}

export async function rules() {
  const growth = table(
    "One lab case, command line",
    "Rows",
    "Without rules",
    "With the lab rulebook",
    "Growth",
  );
  let before: { ms: number } | undefined;
  for (const rows of [1000, 10_000, 100_000]) {
    const { files, manifest, caseId } = await labCase(1, { moreTests: Math.round(rows / ROWS_PER_TEST) });
    for (const file of files) saved(file, "lab-case");
    const run = (given) => commandLine("SUPPORTED", join(scratch, "lab-case", caseId), ...flagsFor(given));
    const { without, ruled } = await bothWays(run, [saved(manifest), saved(labProfile)]);
    growth(rows, time(without.ms), time(ruled.ms), before ? times(ruled.ms / before.ms) : "");
    before = ruled;
  }
}

const QUEUE = 200;

/** A table is read and indexed once, so its cost is the same for one case as for a queue. */
export async function referenceTables() {
  const book = JSON.parse(textOf(labRulebook));
  book.format = "caseverify-rulebook/2";
  book.tables.paid = {
    reference: "paid",
    columns: {
      accession: { heading: "Accession" },
      claim: { heading: "Claim" },
      amount: { heading: "Amount", as: "number" },
      day: { heading: "Paid on", as: "time" },
    },
  };
  const on = [["result.accession", "paid.accession"]];
  book.rules.push({
    code: "PAID_BEFORE",
    title: "No result was paid for",
    each: "result",
    without: "paid",
    on,
  });
  const trust = flagsFor([saved(labProfile), saved(jsonFile("with-table.json", book))]);
  for (let number = 1; number <= QUEUE; number++) {
    const { files, manifest } = await labCase(number);
    for (const cases of number === 1 ? [1, QUEUE] : [QUEUE]) {
      for (const file of files) saved(file, `paid-${cases}`);
      saved(manifest, `paid-${cases}-roots`);
    }
  }
  const paid = (rows) => {
    const rowOf = (_, row) =>
      `OLD-${row},CLM-${row >> 2},"$1,${100 + (row % 900)}.${10 + (row % 89)}",${1 + (row % 12)}/${1 + (row % 28)}/2025`;
    return saved(
      textFile(
        `paid-${rows}.csv`,
        ["Accession,Claim,Amount,Paid on", ...Array.from({ length: rows }, rowOf)].join("\n"),
      ),
    );
  };
  const [none, many] = [paid(0), paid(100_000)];
  const row = table(
    "A table of paid claims, command line",
    "Cases",
    "No rows",
    "100,000 rows",
    "Added",
    "Peak memory",
  );
  for (const cases of [1, QUEUE]) {
    const folder = join(scratch, `paid-${cases}`);
    const run = (file) => () =>
      commandLine("SUPPORTED", folder, "--trust", `${folder}-roots`, ...trust, "--table", `paid=${file}`);
    const { empty, full } = await medians({ empty: run(none), full: run(many) });
    row(cases, time(empty.ms), time(full.ms), time(full.ms - empty.ms), size(full.peak));
  }
}
