import { bundleFile, edited, parseKeepingFloats } from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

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

test("a search and a page outlast a change of tab, and a new page starts at its top", async ({
  workbench,
  page,
}) => {
  const withNotes = edited(VALID, ({ events }) => {
    for (let number = 0; number < 250; number++)
      events.push({ ...events[0], event_id: `note-${number}`, actor: "Clerk", sequence: 5 + number });
  });
  await workbench.drop(withNotes);
  await workbench.tab("Events");
  await page.getByRole("searchbox").fill("no such thing");
  await expect(workbench.pane).toContainText("No event holds “no such thing”.");
  await page.getByRole("searchbox").fill("clerk");
  await page.getByRole("rowheader").nth(99).scrollIntoViewIfNeeded();
  await workbench.press("Next page");
  const first = page.getByRole("rowheader").filter({ hasText: "note-100" });
  await expect(first).toBeInViewport();
  await workbench.tab("Review");
  await workbench.tab("Events");
  await expect(page.getByRole("searchbox")).toHaveValue("clerk");
  await expect(first).toBeInViewport();
});
