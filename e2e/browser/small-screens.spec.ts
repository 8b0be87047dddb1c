// The page on a laptop's screen: every control in view, and no value broken across lines.
import { textFile } from "../../fixtures/cases.ts";
import { disputes } from "../../fixtures/disputes.ts";
import { brokenWords } from "../support/broken-words.ts";
import { expectLegibleGraph } from "../support/graph.ts";
import { expect, test, testInOwnPage } from "../support/page-test.ts";

const SCREENS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 640 },
];

/** The names of the controls in a bar that are cut, lie over the one before, or are on a second row. */
function misplacedIn(bar) {
  return bar.evaluate((element) => {
    const { right, top } = element.getBoundingClientRect();
    const controls = [...element.querySelectorAll("button, [role=tab]")];
    return controls
      .filter((control, index) => {
        const box = control.getBoundingClientRect();
        const before = controls[index - 1]?.getBoundingClientRect().right ?? 0;
        const isCut =
          box.right > Math.min(right, innerWidth) || control.scrollWidth > control.clientWidth + 1;
        return isCut || box.left < before - 1 || box.top > top + 20;
      })
      .map(({ textContent }) => textContent);
  });
}

test("the top bar and the tabs keep every control in view", async ({ workbench, page }) => {
  const roots = Array.from({ length: 199 }, (_, at) => `OTHER-${at},${at.toString(16).padStart(64, "a")}`);
  await workbench.openDisputes(["lab/document-swapped", "purchase/clean"]);
  await workbench.trust(textFile("roots.csv", ["case_id,case_root", ...roots].join("\n")));
  await workbench.nextCase();
  await expect(page.getByRole("banner")).toContainText("199 discrepancies");
  await workbench.tab("Narrower verifiers");
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    for (const bar of [page.getByRole("banner"), page.locator(".tab-bar").first()])
      await expect.poll(() => misplacedIn(bar)).toEqual([]);
  }
});

test("the tabs are those that the decision needs, and an empty pane is nowhere", async ({ workbench }) => {
  await workbench.openDispute("lab/clean");
  await expect(workbench.tabs).toHaveText(["Graph", "Facts", "Timeline", "Review"]);
  expect((await workbench.paneNames()).slice(4)).toEqual([
    "Documents",
    "Compare",
    "Events",
    "Protocol",
    "Exchanges",
    "Merkle tree",
  ]);
  await workbench.menu("Open", "Close everything");
  await workbench.openDispute("lab/document-swapped");
  await expect(workbench.tabs).toHaveText([
    "Graph",
    "Why it fails",
    "Facts",
    "Timeline",
    "Documents",
    "Review",
  ]);
  await workbench.menu("Open", "Close everything");
  await workbench.openVector("more/valid-bound");
  await expect.poll(() => workbench.paneNames()).not.toContain("Documents");
});

test("no date or id breaks in the middle, in any pane of the smaller screen", async ({ workbench, page }) => {
  await page.setViewportSize(SCREENS[1]);
  await workbench.openDispute("lab/order-after-result");
  for (const name of await workbench.paneNames()) {
    await workbench.tab(name);
    await expect(workbench.pane).not.toBeEmpty();
    expect.soft(await brokenWords(page), name).toEqual([]);
  }
});

test("the banner names the root, the profile and the total in full", async ({ workbench, page }) => {
  await workbench.openDispute("lab/denied");
  const cutIn = (values) =>
    values
      .filter((one) => one.scrollWidth > one.clientWidth || one.offsetTop > one.closest("dl").offsetTop + 9)
      .map(({ textContent }) => textContent);
  const values = page
    .locator(".basis dd")
    .or(page.getByTestId("case-header").locator("dd", { hasText: "2,431.55" }));
  await expect(values).toHaveCount(3);
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await expect.poll(() => values.evaluateAll(cutIn)).toEqual([]);
  }
});

test("no lab claim's graph scrolls sideways on the smaller screen", async ({ workbench, page }) => {
  await page.setViewportSize(SCREENS[1]);
  // lab/altered has the case id of lab/clean.
  const names = Object.keys(disputes).filter((name) => name.startsWith("lab/") && name !== "lab/altered");
  await workbench.openDisputes(names);
  for (const _ of names) {
    const caseId = await workbench.nextCase();
    await expectLegibleGraph(page, caseId, { mayScroll: true });
    const hidden = await page.getByTestId("graph").evaluate((stage) => stage.scrollWidth - stage.clientWidth);
    expect.soft(hidden, caseId).toBe(0);
  }
});

testInOwnPage(
  "the report's dialog is wide in a browser without :has(), such as Firefox 115",
  async ({ workbench, page }) => {
    await workbench.openDispute("lab/denied");
    await page.evaluate(() => {
      for (const sheet of document.styleSheets)
        for (let at = sheet.cssRules.length - 1; at >= 0; at--)
          if (sheet.cssRules[at].selectorText?.includes(":has(")) sheet.deleteRule(at);
    });
    await workbench.menu("Export", "Report to print");
    expect((await page.getByTitle("Preview of the report").boundingBox()).width).toBeGreaterThan(700);
  },
);

test("the labels of the first page's Trust buttons stay inside them", async ({ workbench }) => {
  const buttons = workbench.page.getByRole("complementary", { name: "Trust" }).getByRole("button");
  await expect(buttons.first()).toBeVisible();
  const cut = await buttons.evaluateAll((all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1).map(({ textContent }) => textContent),
  );
  expect(cut).toEqual([]);
});
