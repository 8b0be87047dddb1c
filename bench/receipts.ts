// A `.sdd` folder as it grows, as one long thread and as many short ones.
import { join } from "node:path";
import { HMAC_KEY, statesOf, WRITER_KEY, writeSdd } from "../fixtures/receipts.ts";
import { commandLine, medians, saved, scratch, table, time } from "./measure.ts";
import { pageRun } from "./page.ts";

export async function receipts() {
  const row = table("Message receipts, with both keys", "Receipts", "Threads", "Page", "Command line");
  const [signer, key] = [saved(WRITER_KEY), saved(HMAC_KEY)];
  for (const [total, threads] of [
    [1000, 1],
    [10_000, 1],
    [1000, 250],
    [10_000, 2500],
  ]) {
    const name = `receipts-${total}-${threads}`;
    const tasks = Array.from({ length: threads }, (_, task) => [`task-${task}`, statesOf(total / threads)]);
    for (const file of writeSdd(tasks)) saved(file, name);
    const folder = join(scratch, name);
    const [expected, shown] = threads === 1 ? ["VERIFIED", "decision"] : ["All clear", "totals"];
    const { page, cli } = await medians({
      page: () =>
        pageRun(
          { evidence: folder, input: "evidence-folder-input", trust: [signer, key] },
          expected,
          `[data-testid=${shown}]`,
        ),
      cli: () => commandLine(expected, folder, "--trust", signer, "--hmac-key", key),
    });
    row(total, threads, time(page.ms), time(cli.ms));
  }
}
