import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { textFile, textOf } from "../../fixtures/cases.ts";
import { committedIn } from "../../fixtures/committed.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { committingDraft } from "../../fixtures/documents.ts";
import { caseverify } from "../support/command.ts";
import { expect, test } from "../support/page-test.ts";

test("documents are listed with their events, and an embedded file is saved with its mark", async ({
  workbench,
  page,
}) => {
  const { files, manifest, profile, rulebook } = dispute("lab/document-swapped");
  const beside = page.getByRole("region", { name: "Documents beside the bundle" });
  const save = () => workbench.download(() => workbench.press("Save report-1.pdf"));
  await workbench.drop(...files);
  await workbench.trust(profile);
  await workbench.tab("Documents");
  expect((await save()).name).toBe("NOT-COVERED-report-1.pdf");

  await workbench.trust(manifest, rulebook);
  await expect(page.getByTestId("reason-code")).toHaveText(["DOCUMENT_MISMATCH"]);
  await workbench.tab("Documents");
  await expect(beside).toContainText(/invoice\.pdf.*Invoice.*differs/);
  await workbench.press("Invoice", beside);
  const saved = await save();
  expect([saved.name, textOf(saved).slice(0, 4)]).toEqual(["report-1.pdf", "%PDF"]);
  await workbench.expectAccessible("the documents pane");
  expect(await workbench.exportReport()).toMatch(/<h3>Documents<\/h3>.*invoice\.pdf.*✕ differs/s);
});

test("the page and the command line seal a document alike, and hand it over", async ({ workbench, page }) => {
  const [draft, invoice] = [committingDraft(undefined), textFile("invoice.json", '{"total": 100}')];
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(draft, invoice);
  await page
    .getByLabel("Event that commits to invoice.json")
    .selectOption({ label: "evt-lab_result (lab_result)" });
  await workbench.drop(textFile("letter.pdf", "%PDF-1.4 a letter"));
  await expect(page.getByLabel("Event that commits to letter.pdf")).toBeVisible();
  await page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true }).click();
  await expect(page.getByTestId("sealed")).toContainText("letter.pdf was not used");
  await workbench.expectAccessible("the seal dialog with documents");
  const delivery = await workbench.download(() => workbench.press("Save the bundle with 1 document"));
  expect(Object.keys(unzipSync(delivery.bytes))).toEqual(["bundle.json", "documents/invoice.json"]);

  const folder = dirname(workbench.onDisk(delivery));
  caseverify(["seal", "draft.json", "--document", "lab_result=invoice.json", "--out", "out"], folder);
  expect(textOf({ bytes: readFileSync(join(folder, "out/documents/invoice.json")) })).toBe(textOf(invoice));
  const [onPage, onDisk] = [
    unzipSync(delivery.bytes)["bundle.json"],
    readFileSync(join(folder, "out/bundle.json")),
  ];
  expect(committedIn({ bytes: onPage })).toEqual(committedIn({ bytes: onDisk }));
  const manifest = workbench.onDisk(await workbench.download(() => workbench.press("Save the manifest")));
  const { status, stdout } = caseverify(["verify", delivery.name, "--manifest", manifest], folder);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining("✓ invoice.json (Lab result, event “evt-lab_result”): matched"),
  ]);
});
