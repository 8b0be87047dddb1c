// With 100,000 events open: from each click or key until its answer is painted.
import { caseOnDisk } from "./cases.ts";
import { medians, table, time } from "./measure.ts";
import { answerTime, choose, withPage } from "./page.ts";

/** A reader looks at each answer before acting again. */
const READING_MS = 1000;

function actionsOn(page) {
  const tab = (name) => () => page.getByRole("tab", { name }).click();
  const press = (name) => () => page.getByRole("button", { name }).first().click();
  const search = page.getByRole("searchbox");
  return [
    [
      "select an event",
      () => page.locator(".graph-label", { hasText: "Lab result" }).press("Enter"),
      ".inspector h3",
    ],
    [
      "unfold a group",
      () => page.locator(".graph-label", { hasText: "unfold" }).first().press("Enter"),
      null,
    ],
    ["Facts", tab("Facts"), ".records .record"],
    ["Merkle tree", tab("Merkle tree"), ".tree-box"],
    ["Events", tab("Events"), "tbody tr"],
    ["next page", press("Next page"), null],
    ["a key in the search box", () => search.press("7"), "[data-searching]"],
    ["Review, while that search runs", tab("Review"), "textarea"],
    ["Graph", tab("Graph"), ".graph-label"],
    ["Events again", tab("Events"), "tbody tr"],
    ["a whole search, until its rows show", () => search.press("@"), "tbody:empty"],
  ];
}

/** For an answer that has no element of its own: one that is not on the page yet. */
async function anyNew(page) {
  await page.evaluate(() => {
    for (const element of document.querySelectorAll(".graph-label, tbody tr")) element.dataset.old = "";
  });
  return ":is(.graph-label, tbody tr):not([data-old])";
}

function answerTimesFor({ bundle, manifest }) {
  return withPage(async (page) => {
    await choose(page, { evidence: [bundle], trust: [manifest] }, ".graph-label");
    const figures = {};
    for (const [name, act, selector] of actionsOn(page)) {
      if (!name.includes("while")) await page.waitForTimeout(READING_MS);
      figures[name] = await answerTime(page, act, selector ?? (await anyNew(page)));
    }
    return figures;
  });
}

export async function clicks() {
  const figures = [];
  for (const shape of ["chain", "fan-in", "failing"]) {
    const files = caseOnDisk(100_000, shape);
    figures.push((await medians({ all: () => answerTimesFor(files) })).all);
  }
  const row = table("With 100,000 events open", "Action", "Chain", "Fan-in", "Failing");
  for (const name of Object.keys(figures[0])) row(name, ...figures.map((each) => time(each[name])));
}
