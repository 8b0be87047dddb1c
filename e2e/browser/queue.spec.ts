import { fixture, fixturePath, textOf } from "../../fixtures/cases.ts";
import { expect, test } from "../support/workbench.ts";

const field = (path) => fixture(`field/deliveries/${path}`);

test("a cut-off bundle is not called missing, and its root goes to no other case", async ({
  workbench,
  page,
}) => {
  await workbench.trust(field("lone-root/manifest-A.json"));
  await workbench.drop(field("lone-root/A-cut.json"), field("lone-root/B.json"));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.press("See the queue");
  await expect(page.getByRole("row", { name: /case-A/ })).toContainText("no readable bundle");
  await expect(page.getByRole("row", { name: /case-B/ })).toContainText("not listed");
});

test("disclosures alone are not all clear", async ({ workbench, page }) => {
  await workbench.trust(field("stand-in/roots.csv"));
  await workbench.drop(fixturePath("field/deliveries/stand-in/q"));
  await expect(page.getByTestId("totals")).toHaveText("No case was decided: 2 disclosures included.");
});

test("sound Tasks carry no notice in the queue or its CSV", async ({ workbench, page }) => {
  await workbench.drop(
    ...["ok-second-task", "ok-data-part"].map((name) => fixturePath(`task-evidence/generated/${name}.json`)),
  );
  await expect(page.getByTestId("queue").locator("tbody tr")).toHaveCount(2);
  await expect(page.getByTestId("queue")).not.toContainText("evidence-");
  expect(textOf(await workbench.download(() => workbench.menu("Export", /CSV/)))).not.toContain(
    "evidence-failed",
  );
});
