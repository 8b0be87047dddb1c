import { bundleFile, expectations, fixturePath, manifestFile, textOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/workbench.ts";

/** What the frame promises at 1280×720, read in one go because it is asked of every vector. */
function frameOf(page) {
  return page.evaluate(() => {
    const inView = (element) => {
      const { left, right, top, bottom, height } = element.getBoundingClientRect();
      return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    const pane = document.querySelector("[role=tabpanel]")?.getBoundingClientRect();
    const sentence = document.querySelector(".verdict p");
    const tabs = document.querySelector("[role=tablist]");
    const codes = [...document.querySelectorAll("[data-testid=reason-code]")];
    return {
      decision: document.querySelector("[data-testid=decision]")?.textContent.trim(),
      codes: codes.map((code) => code.textContent).sort(),
      hasRoom: pane?.width >= 915 && pane.height >= 580,
      isWhole: sentence?.scrollHeight <= sentence?.clientHeight + 1 && tabs.scrollWidth <= tabs.clientWidth,
      showsFirstCode: codes.slice(0, 1).every(inView),
    };
  });
}

test("every dispute and paper scenario leaves the graph its room, with each code once", async ({
  workbench,
  page,
}) => {
  const expectFrame = async (name, { decision, reason_codes }) => {
    await expect
      .poll(() => frameOf(page), { message: name, intervals: [50] })
      .toEqual({ decision, codes: reason_codes, hasRoom: true, isWhole: true, showsFirstCode: true });
    await workbench.menu("Open", "Close everything");
  };
  for (const [name, expected] of Object.entries(disputes)) {
    await workbench.openDispute(name);
    await expectFrame(name, expected);
  }
  for (const name of Object.keys(expectations).filter((vector) => vector.startsWith("paper/"))) {
    await workbench.trust(manifestFile(name));
    await workbench.drop(bundleFile(name));
    await expectFrame(name, expectations[name]);
  }
});

test("a broken rule shows its values, and the keyboard goes to the inspector and back", async ({
  workbench,
  page,
}) => {
  await workbench.openDispute("lab/denied", { withRulebook: false });
  const consistency = page.getByRole("region", { name: "Consistency checks" });
  await expect(consistency).toContainText("No values were compared");
  await workbench.press("Set up rules");
  await expect(page.getByRole("dialog")).toContainText(/rule/i);
  await page.keyboard.press("Escape");

  await workbench.trust(dispute("lab/denied").rulebook);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("intact, but it contradicts");
  await expect(page.getByTestId("case-header")).toContainText(/CLM-9.*2,431\.55/);
  await expect(consistency.getByTestId("values")).toContainText(/DENIED.*81162/);
  await expect(page.getByText("MULTIPLE_CANDIDATES")).toBeHidden();
  await expect(await workbench.dropDown("Trust")).toContainText("11 rules, from rulebook.json");
  await workbench.expectAccessible("the trust and a broken rule");
  await page.keyboard.press("Escape");

  const finding = consistency.getByTestId("finding");
  await finding.click();
  await expect(finding).toHaveAttribute("aria-pressed", "true");
  await workbench.expectAccessible("a broken rule");
  await workbench.press("Prior authorization decision");
  await expect(workbench.inspector).toContainText("DENIED");
  await page.keyboard.press("Escape");

  await workbench.tab("Events");
  for (const origin of [finding, workbench.pane.locator("tbody button").first()]) {
    await origin.press("Enter");
    await expect(page.locator(".selected-panel")).toBeFocused();
    await expect(workbench.inspector).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(workbench.inspector).toHaveCount(0);
    await expect(origin).toBeFocused();
  }
});

test("a private value is on the screen, and in nothing that is filed", async ({ workbench, page }) => {
  await workbench.openDispute("lab/other-member");
  const members = await page.getByTestId("values").locator("td").allTextContents();
  expect(members).toEqual([expect.stringMatching(/^M-\d+$/), expect.stringMatching(/^M-\d+$/)]);
  await workbench.tab("Review");
  await page.getByLabel("Add a note on a finding").selectOption({ index: 1 });
  await page.getByLabel("Note on DIFFERENT_MEMBERS").fill("Asked the lab.");
  const filed = [
    await workbench.pane.innerHTML(),
    await workbench.exportReport(),
    textOf(await workbench.download(() => workbench.menu("Export", "JSON"))),
  ];
  for (const member of members) expect(filed.join()).not.toContain(member);
});

test("a shared value leads to the other case, and the steps follow the queue", async ({
  workbench,
  page,
}) => {
  const names = ["lab/clean", "lab/billed-again", "lab/denied"];
  const { profile, rulebook } = dispute("lab/clean");
  const manifests = names.map((name, index) => ({ ...dispute(name).manifest, name: `${index}.json` }));
  await workbench.trust(profile, rulebook, ...manifests);
  await workbench.drop(...names.map((name) => fixturePath(`disputes/${name}/delivery`)));
  await workbench.press(/SUPPORTED 2/);
  await workbench.press("Next result");
  await expect(page.getByRole("button", { name: "Queue 1 of 2" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("Result billed elsewhere");

  const divider = page.getByRole("separator", { name: "Width of the side panel" });
  await divider.press("ArrowLeft");
  const { width } = await workbench.pane.boundingBox();
  expect(width).toBeLessThan(915);
  await workbench.press(/^LAB-2026-\d+$/, page.getByTestId("qualifier"));
  await expect(page.getByRole("button", { name: "Queue 2 of 2" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Next result" })).toBeDisabled();
  expect((await workbench.pane.boundingBox()).width).toBeCloseTo(width, 0);
});
