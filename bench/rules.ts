// What the lab rulebook costs as one case grows.
import { join } from "node:path";
import { labCase, labProfile, labRulebook } from "../fixtures/lab-cases.ts";
import { commandLine, medians, saved, scratch, table, time, times } from "./measure.ts";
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
