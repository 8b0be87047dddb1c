import { bundleFile, parseKeepingFloats } from "../../fixtures/cases.ts";
import { expect, test } from "../support/workbench.ts";

const VALID = "more/valid-bound";

test("the events table finds by id, hash, actor and text", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.tab("Events");
  const { event_hash } = parseKeepingFloats(bundleFile(VALID)).events[1];
  const searches = [
    ["evt-insurance", "Insurance claim"],
    [event_hash.toUpperCase(), "Doctor order"],
    ["clinician-17", "Human initiation"],
    ["mmol/L", "Lab result"],
  ];
  for (const [text, found] of searches) {
    await page.getByRole("searchbox").fill(text);
    await expect(page.getByRole("rowheader")).toHaveText([new RegExp(found)]);
  }
});
