import { fixture, jsonFile, textOf } from "../../fixtures/cases.ts";
import { QUARTER_PROFILE, quarterLogs } from "../../fixtures/quarter-logs.ts";
import { expect, test } from "../support/page-test.ts";

async function sealed(workbench, files, bundles, roots) {
  const { page } = workbench;
  await workbench.menu("Tools", "Seal…");
  await page.getByTestId("seal-input").setInputFiles(files.map((file) => workbench.onDisk(file)));
  await expect(page.getByLabel("Seal under").locator(":checked")).toContainText("Road haulage");
  await page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true }).click();
  await expect(page.getByRole("button", { name: roots })).toBeInViewport();
  const saved = [await workbench.download(() => workbench.press(bundles))];
  await page.keyboard.press("Escape");
  await workbench.press("Keep working");
  saved.push(await workbench.download(() => workbench.press(roots)));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  return saved;
}

test("a quarter is sealed on the page, and a conclusion comes along to the next edition", async ({
  workbench,
  page,
}) => {
  const [bundles, roots] = await sealed(
    workbench,
    [QUARTER_PROFILE, ...quarterLogs(50)],
    "Save the 50 bundles",
    "Save the roots",
  );
  await workbench.trust(QUARTER_PROFILE, roots);
  await workbench.drop(bundles);
  await expect(page.getByRole("main")).toContainText("All clear: 50 supported.");
  await page.getByRole("button", { name: "H-101" }).click();
  await expect(page.getByTestId("graph")).toContainText("aside");
  await workbench.tab("Review");
  await page.getByLabel("Your name").fill("Reviewer 1");
  await page.getByLabel("Accept the claim").check();
  await page.getByRole("button", { name: "Save", exact: true }).click();

  const [bundle, manifest] = await sealed(
    workbench,
    [bundles, ...quarterLogs(50, 1)],
    "Save the bundle",
    "Save the manifest",
  );
  await workbench.drop(bundle);
  await expect(workbench.decision).toHaveText("INCONCLUSIVE");
  await workbench.trust(manifest);
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await expect(page.getByTestId("edition")).toContainText("Edition 2: one record added, none changed.");
  await expect(page.getByTestId("standing")).toContainText("decided on edition 1");
  await workbench.expectAccessible("a second edition");
  await page.getByRole("button", { name: "Confirm", exact: true }).click();
  await expect(page.getByTestId("standing")).toContainText("Accept the claim");
  await workbench.tab("Graph");
  await expect(page.getByTestId("graph")).toContainText("+ edition 2");
});

test("sealing starts on a sample's profile, and never falls back from a mapping's", async ({
  workbench,
  page,
}) => {
  await page
    .getByRole("button", { name: /Sound claim/ })
    .first()
    .click();
  await expect(workbench.decision).toBeVisible();
  await workbench.menu("Tools", "Seal…");
  await expect(page.getByLabel("Seal under").locator(":checked")).not.toContainText(/healthcare/i);
  await workbench.drop(...quarterLogs(1));
  await page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true }).click();
  await expect(page.getByTestId("sealed")).toContainText("H-101");
  await workbench.press("Back");
  await workbench.press("Discard");

  const mapping = { ...JSON.parse(textOf(fixture("formats/mapping-1.json"))), profile_id: "elsewhere" };
  await workbench.drop(fixture("a2a/v1-three-agent-flow.har"), jsonFile("mapping.json", mapping));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "“elsewhere”, which is not at hand",
  );
  await expect(page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true })).toBeDisabled();
});
