import { showPane } from "../e2e/support/panes.ts";
import { caseOnDisk } from "./cases.ts";
import { medians, table, time } from "./measure.ts";
import { answerTime, choose, withPage } from "./page.ts";

/** A reader looks at each answer before acting again. */
const READING_MS = 1000;

function controlsOf(page) {
  return {
    tab: (name) => () => showPane(page, name),
    press: (name) => () => page.getByRole("button", { name }).first().click(),
    search: page.getByRole("searchbox"),
  };
}

export function actionsOnQueue(page) {
  const { tab, press, search } = controlsOf(page);
  return [
    ["next page", press("Next page"), null],
    ["sort by a column", press(/^Total/), "th[aria-sort]:nth-child(n+4)"],
    ["a key in the search box", () => search.press("9"), "input[type=search][value='9']"],
    ["open a case", () => page.getByRole("rowheader").getByRole("button").first().click(), ".graph-label"],
    ["next case", press("Next result"), null],
    ["Facts", tab("Facts"), ".records .record"],
    ["Review", tab("Review"), "textarea"],
    ["back to the queue", press(/^Queue/), "[data-testid=queue]"],
  ];
}

function actionsOnCase(page) {
  const { tab, press, search } = controlsOf(page);
  return [
    [
      "select an event",
      () => page.locator(".graph-label", { hasText: "Lab result" }).press("Enter"),
      ".inspector h3",
    ],
    ["open a stack", () => page.locator(".graph-label[aria-expanded=false]").first().press("Enter"), null],
    ["Facts", tab("Facts"), ".records .record"],
    ["Merkle tree", tab("Merkle tree"), ".tree-box"],
    ["Events", tab("Events"), "tbody tr"],
    ["next page", press("Next page"), null],
    ["a key in the search box", () => search.press("7"), "[data-searching]"],
    ["Review, while that search runs", tab("Review"), "textarea"],
    ["Graph", tab("Graph"), ".graph-label"],
    ["Events again", tab("Events"), "tbody tr"],
    ["a whole search, until its rows show", () => search.press("@"), "[role=tabpanel] .placeholder"],
  ];
}

/** For an answer that has no element of its own: one that is not on the page yet. */
async function anyNew(page) {
  await page.evaluate(() => {
    for (const element of document.querySelectorAll(".graph-label, tbody tr")) element.dataset.old = "";
  });
  return ":is(.graph-label, tbody tr):not([data-old])";
}

export async function timesOf(page, actionsOn) {
  const figures = {};
  for (const [name, act, selector] of actionsOn(page)) {
    if (!name.includes("while")) await page.waitForTimeout(READING_MS);
    figures[name] = await answerTime(page, act, selector ?? (await anyNew(page)));
  }
  return figures;
}

function answerTimes(files, shown, actionsOn) {
  return withPage(async (page) => {
    await choose(page, files, shown);
    return await timesOf(page, actionsOn);
  });
}

export async function clicks() {
  const figures = [];
  for (const shape of ["chain", "fan-in", "failing"]) {
    const { bundle, manifest } = caseOnDisk(100_000, shape);
    const files = { evidence: [bundle], trust: [manifest] };
    figures.push((await medians({ all: () => answerTimes(files, ".graph-label", actionsOnCase) })).all);
  }
  const row = table("With 100,000 events open", "Action", "Chain", "Fan-in", "Failing");
  for (const name of Object.keys(figures[0])) row(name, ...figures.map((each) => time(each[name])));
}
