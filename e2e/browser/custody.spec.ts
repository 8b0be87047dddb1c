import { seal } from "../../dist/index.js";
import { fixturePath, jsonFile } from "../../fixtures/cases.ts";
import { omittedKey } from "../../src/core/format/element-keys.ts";
import { expect, test } from "../support/page-test.ts";

const vectors = (...names) => names.map((name) => fixturePath(`custody/${name}`));
const laneOf = (page, party) => page.locator(".graph-lanes.headings > div", { hasText: party });

async function openSound(page, evidence, trust) {
  await page
    .getByTestId("trust-input")
    .setInputFiles(vectors("sound/manifest.json", "profile.json", ...trust));
  await page
    .getByTestId("evidence-input")
    .setInputFiles(vectors("sound/delivery/bundle.json", "sound/delivery/invoice.pdf", ...evidence));
}

test("the sample shows who says that a record was left out, and by when the case existed", async ({
  workbench,
  page,
}) => {
  await workbench.menu("Samples", "Record left out");
  await expect(page.getByTestId("reason-code")).toHaveText(["RECORD_OMITTED"]);
  const banner = page.getByRole("region", { name: "Decision" });
  await expect(banner).toContainText("Example Lab's records hold a correction notice that was not sealed");
  await expect(banner).toContainText(/It existed by 2026-12-29 .* UTC/);
  await expect(laneOf(page, "Example Lab")).toContainText("disputed");
  await expect(laneOf(page, "Example Clinic")).toContainText("✓ confirmed");
  await workbench.expectAccessible("custody");
  await workbench.clickElement(omittedKey("Example Lab", "notice-1"));
  await expect(page.getByText("Left out: notice-1")).toBeVisible();
});

test("a party's log is added in one step, and a deadline leaves an undated case open", async ({
  workbench,
  page,
}) => {
  await openSound(page, [], []);
  await expect(laneOf(page, "Example Lab")).toContainText("on the sealer's word");
  await workbench.pressUnder("Trust", "Parties and time-stamps");
  const lab = page.getByRole("row", { name: /Example Lab/ });
  await lab.getByTestId("records-input").setInputFiles(vectors("without-notice.jsonl"));
  await expect(lab).toContainText("1 of 1 case confirmed");
  await page.getByLabel("Each case must have existed by").fill("2030-01-01T00:00:00Z");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(workbench.decision).toContainText("INCONCLUSIVE");
  await page.getByTestId("trust-input").setInputFiles(vectors("authority.pem", "sound/root.tsr"));
  await expect(workbench.decision).toContainText("SUPPORTED");
});

test("the queue is filtered by who has not confirmed", async ({ workbench, page }) => {
  await openSound(page, ["sound/others/clinic.json", "sound/own.json"], ["parties.json"]);
  await expect(workbench.decision).toBeVisible();
  await page.getByTestId("trust-input").setInputFiles(fixturePath("disputes/lab/denied/manifest.json"));
  await page
    .getByTestId("evidence-input")
    .setInputFiles(fixturePath("disputes/lab/denied/delivery/bundle.json"));
  await workbench.press(/^Queue 2 of 2/);
  const rows = page.getByRole("row", { name: /LAB-2026/ });
  await expect(rows).toHaveCount(2);
  await workbench.press(/^Filter/);
  await page.getByRole("combobox", { name: "Not confirmed by" }).selectOption("Example Lab");
  await expect(rows).toHaveCount(1);
  await expect(rows).not.toContainText("LAB-2026-0001");
});

test("every party can be reached, however many there are", async ({ workbench, page }) => {
  const events = Array.from({ length: 101 }, (_, at) => ({
    event_id: `e${at}`,
    case_id: "many-parties",
    event_type: "note",
    sequence: at,
    organization: `Party ${100 + at}`,
    predecessor_event_ids: [],
  }));
  const [{ bundle, manifest }] = await seal([jsonFile("draft.json", { events })]);
  await workbench.open({ name: "bundle.json", bytes: bundle }, { name: "manifest.json", bytes: manifest });
  await workbench.pressUnder("Trust", "Parties and time-stamps");
  await workbench.press("Next page", page.getByRole("dialog"));
  await expect(page.getByRole("row", { name: /Party 200/ })).toBeVisible();
});
