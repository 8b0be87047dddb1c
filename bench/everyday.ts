// What a reviewer meets every day: opening the page, and a small case.
import { statSync } from "node:fs";
import { caseOnDisk } from "./cases.ts";
import { medians, size, table, time } from "./measure.ts";
import { pageRun, withPage } from "./page.ts";

export async function everyday() {
  const small = caseOnDisk(100, "chain");
  const { opening, graph } = await medians({
    opening: () => withPage(async (tab) => ({ ms: await tab.evaluate(() => window.usable) })),
    graph: () => pageRun({ evidence: [small.bundle], trust: [small.manifest] }, "SUPPORTED", ".graph-label"),
  });
  const row = table("Everyday work", "Measure", "Figure");
  row("`dist/index.html`", size(statSync("dist/index.html").size));
  row("opened until usable", time(opening.ms));
  row("100 events, file chosen to graph painted", time(graph.ms));
}
