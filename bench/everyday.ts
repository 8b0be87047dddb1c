// What a reviewer meets every day: opening the page, a small case, and a quarter's queue.
import { statSync } from "node:fs";
import { join } from "node:path";
import { textFile } from "../fixtures/cases.ts";
import { largeCase } from "../fixtures/large-case.ts";
import { caseOnDisk } from "./cases.ts";
import { commandLine, medians, saved, scratch, size, table, time } from "./measure.ts";
import { pageRun, withPage } from "./page.ts";

const QUEUE = 1000;

export async function everyday() {
  const small = caseOnDisk(100, "chain");
  const lines = Array.from({ length: QUEUE }, (_, number) => {
    const { bundle, root } = largeCase(4, "chain", `case-${number}`);
    saved(bundle, "queue");
    return `case-${number},${root}`;
  });
  const [folder, roots] = [join(scratch, "queue"), saved(textFile("roots.csv", lines.join("\n")))];
  const clear = "All clear: 1,000 supported";
  const { opening, graph, page, cli } = await medians({
    opening: () => withPage(async (tab) => ({ ms: await tab.evaluate(() => window.usable) })),
    graph: () => pageRun({ evidence: [small.bundle], trust: [small.manifest] }, "SUPPORTED", ".graph-label"),
    page: () =>
      pageRun(
        { evidence: folder, input: "evidence-folder-input", trust: [roots] },
        clear,
        "[data-testid=totals]",
      ),
    cli: () => commandLine(clear, folder, "--manifest", roots),
  });
  const row = table("Everyday work", "Measure", "Figure");
  row("`dist/index.html`", size(statSync("dist/index.html").size));
  row("opened until usable", time(opening.ms));
  row("100 events, file chosen to graph painted", time(graph.ms));
  row("a folder of 1,000 four-event bundles, page", time(page.ms));
  row("the same, command line", time(cli.ms));
}
