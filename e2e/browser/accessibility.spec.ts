import { bundleFile, manifestFile, textFile } from "../../fixtures/cases.ts";
import { hostileBundle } from "../../fixtures/hostile.ts";
import { expect, test } from "../support/page-test.ts";

async function inEveryPane(workbench, check) {
  for (const name of await workbench.paneNames()) {
    await workbench.tab(name);
    await expect(workbench.pane).not.toBeEmpty();
    await check(name);
  }
}

test("axe finds no violation in either theme", async ({ workbench, page }) => {
  const audit = async (place) => {
    await workbench.expectAccessible(place);
    // A theme changes only the colours.
    await page.emulateMedia({ colorScheme: "dark" });
    await workbench.expectAccessible(`${place}, in the dark theme`, ["color-contrast", "link-in-text-block"]);
    await page.emulateMedia({ colorScheme: "light" });
  };
  await audit("the empty page");
  await workbench.drop(
    bundleFile("more/valid-bound"),
    manifestFile("more/valid-bound"),
    textFile("bad.json", "{"),
  );
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await audit("an offer and an error");
  await workbench.press("Our own records");
  await workbench.drop(bundleFile("paper/12-event-removed"));
  await workbench.clickElement("evt-insurance_claim");
  await inEveryPane(workbench, audit);
  await workbench.press("Event hash: show the exact bytes");
  await expect(page.getByRole("dialog")).toBeVisible();
  await audit("a dialog");
  await page.keyboard.press("Escape");
  await workbench.press("What if");
  await expect(workbench.decision).toContainText("simulated");
  await audit("a simulation");
  await workbench.press("Queue");
  await audit("the queue");
});

test("a case can be explored with the keyboard alone", async ({ workbench, page }) => {
  const reach = async (target) => {
    await expect(target).toBeVisible();
    for (
      let presses = 0;
      presses < 150 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  const activate = async (name, within = page) => {
    await reach(within.getByRole("button", { name }).first());
    await page.keyboard.press("Enter");
  };
  await reach(page.getByText("More samples"));
  await page.keyboard.press("Enter");
  await activate("Link tampering");
  await activate(/^Lab result/, page.getByTestId("graph"));
  await activate("Event hash: show the exact bytes");
  await expect(page.getByRole("dialog")).toContainText("event_node");
  await page.keyboard.press("Escape");
  await expect(workbench.inspector).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("graph").getByRole("button", { name: /^Lab result/ })).toBeFocused();
  await reach(page.getByRole("tab", { name: "Graph" }));
  for (const name of ["Why it fails", "Facts", "Review"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("tab", { name })).toHaveAttribute("aria-selected", "true");
  }
  await activate(/^More$/);
  await expect(page.getByRole("menuitem", { name: "Compare" })).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await activate("evt-human_initiation", page.getByRole("table"));
  await expect(workbench.inspector).toContainText("evt-human_initiation → evt-doctor_order");
  await activate("What if");
  await activate("Cut this link");
  await expect(page.getByRole("region", { name: "Simulation" })).toContainText("Cut the link");
});

test("markup in every evidence field stays text in every pane", async ({ workbench, page }) => {
  await workbench.drop(hostileBundle());
  await expect(workbench.decision).toHaveText("REJECTED");
  await page
    .getByTestId("graph")
    .locator(".graph-label[data-key$=evt-lab_result]:not([data-key^='#'])")
    .first()
    .press("Enter");
  await expect(workbench.inspector).toContainText("<script>alert(2)</script>");
  await expect(workbench.inspector).toContainText("U+202E");
  await workbench.press("What if");
  await workbench.press("Remove this event");
  const staysText = () => workbench.expectOnlyText();
  await expect(page.getByRole("region", { name: "Simulation" })).toContainText("Removed");
  await inEveryPane(workbench, staysText);
  await workbench.press("Back to the evidence");
  await inEveryPane(workbench, staysText);
});
