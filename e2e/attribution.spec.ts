// What the page says of forgeries and of whose record fails.
import { edited, manifestFile } from "../fixtures/cases.ts";
import { REFUSED_SHAPES, VERIFIED_SHAPES } from "../fixtures/lopsided-cases.ts";
import { expect, test } from "./workbench.ts";

test("resealing adds no commitment, so a forged card that really passes is shown to pass", async ({
  workbench,
  page,
}) => {
  const simulation = page.getByRole("region", { name: "Simulation" });
  await workbench.openVector("paper/01-valid-claim");
  await workbench.press("What if");
  await page.getByLabel("Reseal").click();
  await expect(simulation).toContainText("Sealed the copy again");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-lab_result");
  await page.getByRole("button", { name: "Change agent", exact: true }).click();
  await page.getByLabel("New text").fill("OtherLab");
  await page.keyboard.press("Enter");
  await expect(simulation).toContainText(/in the exchange behind .* Sealed the copy again/);
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await page.getByLabel("Reseal").click();
  await expect(workbench.decision).toHaveText("REJECTED (simulated)");
});

const NOBODY = "no single party is named by evidence that still holds";

for (const [fault, edit, owner] of [
  ["a removed lab result", ({ events }) => events.splice(2, 1), NOBODY],
  ["an altered actor", ({ events }) => Object.assign(events[2], { actor: "Framed" }), NOBODY],
  [
    "an altered agent",
    ({ a2a_exchanges }) => Object.assign(a2a_exchanges[1], { agent: "Framed" }),
    "“LabAgent”",
  ],
]) {
  test(`whose record it is, for ${fault}`, async ({ workbench, page }) => {
    await workbench.open(edited("more/valid-bound", edit), manifestFile("more/valid-bound"));
    await workbench.tab("Why it fails");
    await expect(page.getByTestId("cause")).toContainText(`Whose record: ${owner}`);
    await expect(page.getByTestId("cause")).not.toContainText(/Framed|InsuranceAgent/);
  });
}

test("5,000 events and exchanges with one id open in every pane, beside a refused bundle", async ({
  workbench,
  page,
}) => {
  const refused = REFUSED_SHAPES["predecessors of an event with a long id"](10_000);
  await workbench.drop(VERIFIED_SHAPES["events and exchanges with one id"](5000));
  await expect(workbench.decision).toHaveText("REJECTED");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await expect(page.getByRole("tabpanel")).not.toBeEmpty();
  }
  await workbench.drop({ ...refused, name: "long.json" });
  await expect(workbench.errors).toContainText("the limit of 256 characters");
});
