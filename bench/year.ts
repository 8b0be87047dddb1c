// A year's queue of 10,000 cases: the command line's time and memory, its exports, and the page's clicks.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { textFile } from "../fixtures/cases.ts";
import { labCase, labProfile, labRulebook } from "../fixtures/lab-cases.ts";
import { lazy } from "../src/base/collections.ts";
import { actionsOnQueue, timesOf } from "./clicks.ts";
import { commandLine, medians, saved, scratch, size, table, time, timed, times } from "./measure.ts";
import { answerTime, choose, peakMemory, withPage } from "./page.ts";
import { flagsFor, queueOnDisk } from "./queue.ts";

const YEAR = 10_000;

const yearOnDisk = lazy(async () => {
  const rows = [];
  for (let number = 1; number <= YEAR; number++) {
    const { caseId, root, files } = await labCase(number);
    for (const file of files) saved(file, "lab-year");
    rows.push(`${caseId},${root}`);
  }
  return { folder: join(scratch, "lab-year"), roots: saved(textFile("year-roots.csv", rows.join("\n"))) };
});

const queues = async () => ({ "1,000": await queueOnDisk(), "10,000": await yearOnDisk() });
const trustOf = ({ roots }) => [roots, saved(labProfile), saved(labRulebook)];

export async function year() {
  const all = Object.entries(await queues());
  const [html, csv] = ["report.html", "queue.csv"].map((name) => join(scratch, name));
  const row = table(
    "Lab cases with the rulebook, on the command line",
    "Flags",
    "Cases",
    "Time",
    "Growth",
    "Peak",
  );
  for (const flags of [[], ["--json", "--html", html, "--csv", csv]]) {
    const run = (cases, queue) => () => {
      for (const file of [html, csv]) rmSync(file, { force: true });
      const expected = flags.length > 0 ? "caseverify-report/1" : `All clear: ${cases} supported`;
      return commandLine(expected, queue.folder, ...flagsFor(trustOf(queue)), ...flags);
    };
    // The exports of a year take minutes, and are measured once.
    const found = await medians(
      Object.fromEntries(all.map(([cases, queue]) => [cases, run(cases, queue)])),
      flags.length > 0 ? 1 : undefined,
    );
    for (const [cases, { ms, peak }] of Object.entries(found))
      row(
        flags.length > 0 ? "`--json --html --csv`" : "none",
        cases,
        time(ms),
        times(ms / found["1,000"].ms),
        size(peak),
      );
  }
}

/** Makes the command line see that many cores. */
const withCores = (cores) =>
  `data:text/javascript,import os from 'node:os';import {syncBuiltinESMExports} from 'node:module';os.availableParallelism=()=>${cores};syncBuiltinESMExports()`;

export async function threads() {
  const queue = await yearOnDisk();
  const args = ["dist/cli.js", "verify", queue.folder, ...flagsFor(trustOf(queue))];
  const run = (cores) => () => timed("All clear", process.execPath, "--import", withCores(cores), ...args);
  const found = await medians({ none: run(1), two: run(2), three: run(4) }, 1);
  const row = table("10,000 lab cases with the rulebook", "Threads", "Time", "CPU time", "Peak");
  for (const [count, { ms, cpu, peak }] of Object.entries(found)) row(count, time(ms), time(cpu), size(peak));
}

/** The first disposition asks for the reviewer's name, and is recorded when that is given. */
async function dispositionOnAll(page) {
  const selected = await answerTime(
    page,
    () => page.getByLabel(/^Select all/).click(),
    "form[aria-label^=Disposition]",
  );
  await page
    .getByRole("form", { name: /^Disposition/ })
    .getByRole("combobox")
    .selectOption("accept");
  await page.getByRole("button", { name: /^Record for/ }).click();
  await page.getByRole("dialog").getByRole("textbox").first().fill("Ann");
  const recorded = await answerTime(
    page,
    () => page.keyboard.press("Enter"),
    "main:not(:has(form[aria-label^=Disposition]))",
  );
  return { "select all": selected, "record one disposition on all": recorded };
}

async function savingTime(page) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: /^Save the review/ }).click();
  const start = performance.now();
  await Promise.all([
    page.waitForEvent("download", { timeout: 600_000 }),
    page.getByRole("button", { name: "Save the ZIP" }).click(),
  ]);
  return performance.now() - start;
}

/** Each queue is opened once. */
export async function queueClicks() {
  const columns = [];
  for (const queue of Object.values(await queues()))
    columns.push(
      await withPage(async (page, browser) => {
        const files = { evidence: queue.folder, input: "evidence-folder-input", trust: trustOf(queue) };
        const decided = await choose(page, files, "[data-testid=queue]");
        const clicks = await timesOf(page, actionsOnQueue);
        await page.getByRole("searchbox").fill("");
        const figures = { "deciding all": decided, ...clicks, ...(await dispositionOnAll(page)) };
        const before = await peakMemory(browser);
        figures["saving the review"] = await savingTime(page);
        return [
          ...Object.entries(figures).map(([name, ms]) => [name, time(ms)]),
          ["peak memory before saving", size(before)],
          ["peak memory after saving", size(await peakMemory(browser))],
        ];
      }),
    );
  const row = table("Lab cases with the rulebook, in the page", "Action", "1,000 cases", "10,000 cases");
  for (const [index, [name]] of columns[0].entries()) row(name, ...columns.map((column) => column[index][1]));
}
