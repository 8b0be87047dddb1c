// The headline: a quarter's queue of realistic cases, beside the baseline.

import { join } from "node:path";
import { zipFile } from "../fixtures/archives.ts";
import { jsonFile, textFile } from "../fixtures/cases.ts";
import { labCase, labProfile, labRulebook } from "../fixtures/lab-cases.ts";
import { agreeing, LAB_PARTIES, partyKey } from "../fixtures/parties.ts";
import { lazy } from "../src/base/collections.ts";
import { commandLine, medians, saved, scratch, table, time, timed, times } from "./measure.ts";
import { choose, pageRun, withPage } from "./page.ts";

const QUEUE = 1000;
const CLEAR = "All clear: 1,000 supported";

export const flagsFor = (trust) => trust.flatMap((file) => ["--trust", file]);

/** A folder for each case. The baseline takes a manifest for each, and CaseVerify one list of roots. */
export const queueOnDisk = lazy(async () => {
  const [rows, pairs, all] = [[], [], []];
  const keys = LAB_PARTIES.map(partyKey);
  for (let number = 1; number <= QUEUE; number++) {
    const { caseId, root, files } = await labCase(number);
    const bundle = files.map((file) => saved(file, "lab-queue")).find((path) => path.endsWith(".json"));
    pairs.push(
      bundle,
      saved(jsonFile(`${caseId}.json`, { case_id: caseId, case_merkle_root: root }), "lab-roots"),
    );
    const sealed = files.find(({ name }) => name.endsWith(".json"));
    for (const key of keys) saved(await agreeing(key, sealed, root), "lab-confirmed");
    for (const file of files) saved(file, "lab-confirmed");
    all.push(...files);
    rows.push(`${caseId},${root}`);
  }
  return {
    folder: join(scratch, "lab-queue"),
    roots: saved(textFile("lab-roots.csv", rows.join("\n"))),
    pairs,
    confirmed: join(scratch, "lab-confirmed"),
    keys: saved(
      jsonFile("lab-keys.json", { format: "caseverify-trust/2", keys: keys.map(({ entry }) => entry) }),
    ),
    zip: () => saved(zipFile("lab-queue.zip", all)),
  };
});

export async function queue() {
  const { folder, roots, pairs } = await queueOnDisk();
  const trust = [roots, saved(labProfile)];
  const ruled = [...trust, saved(labRulebook)];
  const onPage = (files) => () =>
    pageRun(
      { evidence: folder, input: "evidence-folder-input", trust: files },
      CLEAR,
      "[data-testid=totals]",
    );
  const inTerminal = (files) => () => commandLine(CLEAR, folder, ...flagsFor(files));
  const found = await medians({
    baseline: () =>
      timed(
        "SUPPORTED",
        "python3",
        "src/review/kit/reference_verifier.py",
        "--codes-only",
        trust[1],
        ...pairs,
      ),
    page: onPage(trust),
    pageRuled: onPage(ruled),
    whole: inTerminal(trust),
    wholeRuled: inTerminal(ruled),
  });
  const row = table("1,000 lab cases", "Where", "Time", "Against the baseline", "With the lab rulebook");
  row("Baseline", time(found.baseline.ms), "", "");
  for (const [where, name] of [
    ["Page", "page"],
    ["Command line", "whole"],
  ]) {
    const [{ ms }, withRules] = [found[name], found[`${name}Ruled`].ms];
    const added = Math.round(100 * (withRules / ms - 1));
    row(
      where,
      time(ms),
      times(found.baseline.ms / ms),
      `${time(withRules)} (${added < 0 ? "" : "+"}${added}%)`,
    );
  }
}

export async function confirmations() {
  const { folder, confirmed, keys, roots } = await queueOnDisk();
  const trust = [roots, saved(labProfile), saved(labRulebook)];
  const places = {
    Page: (evidence, files) =>
      pageRun({ evidence, input: "evidence-folder-input", trust: files }, CLEAR, "[data-testid=totals]"),
    "Command line": (evidence, files) => commandLine(CLEAR, evidence, ...flagsFor(files)),
  };
  const row = table("1,000 lab cases with the rulebook", "Where", "Alone", "With four confirmations each");
  for (const [where, run] of Object.entries(places)) {
    const found = await medians({
      alone: () => run(folder, trust),
      confirmed: () => run(confirmed, [...trust, keys]),
    });
    row(
      where,
      time(found.alone.ms),
      `${time(found.confirmed.ms)} (+${Math.round(100 * (found.confirmed.ms / found.alone.ms - 1))}%)`,
    );
  }
}

/** The reader opens the first case as soon as it is listed. Each time counts from choosing the files. */
function firstCaseRun(files) {
  return withPage(async (page) => {
    await page.evaluate(() => {
      window.figures = (async () => {
        const first = "[aria-label='The first cases'] button";
        const listed = await window.shown(first);
        document.querySelector(first).click();
        const drawn = await window.shown(".graph-label");
        const decided = await window.shown("[data-testid=decision]");
        return [listed, drawn, decided].map((at) => at - window.acted);
      })();
    });
    await choose(page, files, "[data-testid=decision]");
    return await page.evaluate(() => window.figures);
  });
}

export async function firstCases() {
  const { folder, roots, zip } = await queueOnDisk();
  const trust = [roots, saved(labProfile), saved(labRulebook)];
  const zipped = [zip()];
  const found = await medians({
    "a folder": () => firstCaseRun({ evidence: folder, input: "evidence-folder-input", trust }),
    "a ZIP": () => firstCaseRun({ evidence: zipped, trust }),
  });
  const row = table(
    "The first of 1,000 lab cases",
    "Given as",
    "First cases listed",
    "The first one drawn",
    "Decided",
  );
  for (const [form, figures] of Object.entries(found)) row(form, ...Object.values(figures).map(time));
}
