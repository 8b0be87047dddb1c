import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { seal } from "../../dist/index.js";
import { renamed } from "../../fixtures/archives.ts";
import {
  bundleFile,
  expectations,
  jsonFile,
  longDraft,
  manifestFile,
  parseKeepingFloats,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { expectLegibleGraph } from "../support/graph.ts";
import { expect, PAGE_URL, test, testInOwnPage } from "../support/page-test.ts";

const VALID = "more/valid-bound";
const ROOT = expectations[VALID].computed_root;

function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a pasted root anchors the case unless it came from the sender, and the report says which", async ({
  workbench,
  page,
}) => {
  await workbench.drop(bundleFile(VALID));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.pasteRoot(ROOT.slice(1), "Our own records");
  await expect(page.getByRole("alert")).toContainText("has 63 digits");
  await workbench.pasteRoot(ROOT, "The sender of the bundle");
  await expect(page.getByText("Untrusted root")).toBeVisible();
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.pasteRoot(
    ` SHA256: ${ROOT.toUpperCase().replace(/.{8}/g, "$& ")}`,
    "An independent custodian",
  );
  await expect(workbench.decision).toHaveText("SUPPORTED");
  const report = JSON.parse(textOf(await workbench.download(() => workbench.menu("Export", "JSON"))));
  expect(report.trust).toMatchObject([{ kind: "root", value: ROOT, origin: "custodian" }]);
});

testInOwnPage("a root copied from the page draws a warning", async ({ workbench, page }) => {
  await workbench.drop(bundleFile(VALID));
  await workbench.tab("Merkle tree");
  await page.getByText(ROOT).selectText();
  await page.keyboard.press("ControlOrMeta+c");
  await page.getByRole("textbox", { name: "Trusted root" }).press("ControlOrMeta+v");
  await expect(page.getByRole("alert")).toContainText("from this very page");
});

test("a manifest that comes with its bundle is only offered", async ({ workbench, page }) => {
  await workbench.drop(bundleFile(VALID), manifestFile(VALID));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.press("The sender of the bundle", page.getByTestId("offer"));
  await expect(page.getByText("Untrusted root")).toBeVisible();
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.pressUnder("Trust", "Remove Adopted");
  await workbench.press("Our own records", page.getByTestId("offer"));
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

test("evidence comes by paste, by picker with a second file, and as a dropped folder", async ({
  workbench,
  page,
}) => {
  await paste(page, textOf(bundleFile(VALID)));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await paste(page, `case id\troot\ncase-2026-0417\t${ROOT}\n`);
  await workbench.press("Our own records", page.getByRole("dialog"));
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.pressUnder("Evidence", "Remove pasted text");

  const { a2a_exchanges, ...events } = parseKeepingFloats(bundleFile(VALID));
  await page.getByTestId("evidence-input").setInputFiles(workbench.onDisk(jsonFile("events.json", events)));
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.drop(jsonFile("exchanges.json", { a2a_exchanges }));
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.menu("Open", "Close everything");

  const letter = workbench.onDisk(textFile("mail/letter.txt", "Dear reviewer"));
  workbench.onDisk(renamed("mail/inner/attachment.dat", bundleFile(VALID)));
  await workbench.drop(dirname(letter));
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await workbench.pressUnder("Evidence", "1 skipped");
  await expect(page.getByRole("dialog")).toContainText("mail/letter.txt");
});

test("choosing a profile clears the old decision at once", async ({ workbench, page }) => {
  await workbench.openVector("paper/01-valid-claim");
  await workbench.dropDown("Trust");
  const lingers = await page.getByRole("combobox", { name: "Profile" }).evaluate(async (select) => {
    select.selectedIndex = 2;
    select.dispatchEvent(new Event("change", { bubbles: true }));
    await Promise.resolve();
    return document.querySelector("[data-testid=decision]") !== null;
  });
  expect(lingers).toBe(false);
  await expect(page.getByTestId("reason-code")).toHaveText(["MISSING_RECEIPT"]);
});

test("bad input is named, and what was open stays open", async ({ workbench }) => {
  await workbench.openVector(VALID);
  const bad = [
    ["", /empty/],
    [textOf(bundleFile(VALID)).slice(0, 500), /cut off.*line \d+, column \d+/],
    ["hello", /Not valid JSON.*line 1, column 1/],
    ['{"name": "x"}', /no evidence.*\/events/],
    ['{"format": "caseverify-bundle/2", "events": []}', /newer version/],
    ['{"events": [],\n "events": []}', /repeated.*line 2, column 2/],
    [`{"events": ${"[".repeat(300)}`, /limit of 256 levels at line 1/],
  ];
  for (const [index, [text, message]] of bad.entries()) {
    await workbench.drop(textFile(`bad-${index}.json`, text));
    await expect(workbench.errors).toContainText(`bad-${index}.json`);
    await expect(workbench.errors).toContainText(message);
    await expect(workbench.decision).toHaveText("SUPPORTED");
    await workbench.press("Remove file");
  }
});

test("an error never offers to remove a sound file of the same name", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.drop(textFile(`again/${manifestFile(VALID).name}`, "hello"));
  await expect(workbench.errors).toContainText("Not valid JSON");
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await expect(page.getByRole("button", { name: "Remove file" })).toHaveCount(0);
});

test("a large case can be cancelled, never overwrites a later run, and is drawn folded", async ({
  workbench,
  page,
}) => {
  const [{ bundle }] = await seal([longDraft(20_000, "chain", "case-large")]);
  const large = textFile(
    "large.json",
    new TextDecoder().decode(bundle).replace('"event_id": "note-9000",', '$& "edited": true,'),
  );
  const cancelled = page.evaluate(
    () =>
      new Promise((done) => {
        new MutationObserver((_, observer) => {
          const button = document.querySelector(".running:has(progress[max]) button");
          if (button) done(observer.disconnect() ?? button.click());
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      }),
  );
  await workbench.drop(large);
  await cancelled;
  await expect(page.getByRole("alert")).toContainText("cancelled");
  await workbench.press("Verify again");
  await workbench.pressUnder("Evidence", "Remove large.json");
  await workbench.drop(bundleFile(VALID));
  await expect(workbench.decision).toHaveText("UNANCHORED");

  await workbench.drop(large);
  await workbench.drawn("node.failure").toEqual(["note-9000"]);
  await expectLegibleGraph(page, "20,004 events");
  await expect(page.getByText("20,004 events in 7 boxes")).toBeVisible();
  for (const stack of ["Note ×9,000", "Note ×10,999"]) await workbench.press(stack);
  await workbench
    .drawn("node")
    .toEqual(expect.arrayContaining(["note-8999", "note-9001", "evt-insurance_claim"]));
  await workbench.tab("Events");
  await page.getByRole("searchbox").fill("note-15000");
  await workbench.press("note-15000");
  await workbench.tab("Graph");
  await workbench.drawn(".lit").toEqual(["note-15000->note-15001"]);
});

testInOwnPage("the policy forbids connections and any script but the page's own", async ({ page }) => {
  const [, policy] = /Content-Security-Policy" content="([^"]*)"/.exec(
    readFileSync(new URL(PAGE_URL), "utf8"),
  );
  expect(policy).toMatch(
    /^default-src 'none'; script-src ('sha256-[\w+/=]+' ){2}'wasm-unsafe-eval'; worker-src blob:; connect-src 'none';/,
  );
  await page.goto(PAGE_URL);
  const outcome = await page.evaluate(async () => {
    document.head.append(
      Object.assign(document.createElement("script"), { textContent: "window.injected = true" }),
    );
    return [
      window.injected,
      await fetch("data:,x").then(
        () => "fetched",
        () => "refused",
      ),
    ];
  });
  expect(outcome).toEqual([undefined, "refused"]);
});
