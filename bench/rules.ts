// What the lab rulebook costs: on a quarter's queue, and as one case grows.
import { join } from "node:path";
import { textFile } from "../fixtures/cases.ts";
import { labCase, labProfile, labRulebook } from "../fixtures/lab-cases.ts";
import { commandLine, medians, saved, scratch, table, time, times } from "./measure.ts";
import { pageRun } from "./page.ts";

const QUEUE = 1000;
/** Each test is a row of three tables: its order, its result and its claim line. */
const ROWS_PER_TEST = 3;

/** A folder for each lab case, with the trust that they need but for the rulebook. */
export async function labQueueOnDisk(size) {
  const rows = [];
  for (let number = 1; number <= size; number++) {
    const { caseId, root, files } = await labCase(number);
    for (const file of files) saved(file, "lab-queue");
    rows.push(`${caseId},${root}`);
  }
  const roots = saved(textFile("lab-roots.csv", rows.join("\n")));
  return { folder: join(scratch, "lab-queue"), trust: [roots, saved(labProfile)] };
}

const flagsFor = (trust) => trust.flatMap((file) => ["--trust", file]);

/** Times `run` with and without the rulebook. */
function bothWays(run, trust) {
  return medians({ without: () => run(trust), ruled: () => run([...trust, saved(labRulebook)]) });
}

export async function rules() {
  const { folder, trust } = await labQueueOnDisk(QUEUE);
  const clear = "All clear: 1,000 supported";
  const ways = {
    "command line": (files) => commandLine(clear, folder, ...flagsFor(files)),
    page: (files) =>
      pageRun(
        { evidence: folder, input: "evidence-folder-input", trust: files },
        clear,
        "[data-testid=totals]",
      ),
  };
  const queue = table("1,000 lab cases", "Where", "Without rules", "With the lab rulebook", "Added");
  for (const [where, run] of Object.entries(ways)) {
    const { without, ruled } = await bothWays(run, trust);
    queue(where, time(without.ms), time(ruled.ms), `${(100 * (ruled.ms / without.ms - 1)).toFixed(0)}%`);
  }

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
