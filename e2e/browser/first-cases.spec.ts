// Reading the first cases of a queue while the rest of its files are still being read.
import { dirname } from "node:path";
import { textFile } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, testInOwnPage } from "../support/page-test.ts";

/** The page reads the files of a large folder itself. This one waits for `finishReading()`, like a slow disk. */
function holdBack(path) {
  const read = FileReader.prototype.readAsArrayBuffer;
  const finished = new Promise((resolve) => Object.assign(window, { finishReading: resolve }));
  FileReader.prototype.readAsArrayBuffer = function (file) {
    if (file.webkitRelativePath === path) finished.then(() => read.call(this, file));
    else read.call(this, file);
  };
}

testInOwnPage(
  "a case is read before it is decided, and stays open when the last file rejects it",
  async ({ workbench, page }) => {
    const [clean, swapped] = ["lab/clean", "lab/document-swapped"].map(dispute);
    const under = (folder, files) =>
      files.map((file) => ({ ...file, name: `queue/${folder}/${file.name.split("/").at(-1)}` }));
    const letters = Array.from({ length: 120 }, (_, number) =>
      textFile(`cover-${number}.txt`, "Dear reviewer,"),
    );
    const [first] = [...under("a", clean.files), ...under("b", [...swapped.files, ...letters])].map((file) =>
      workbench.onDisk(file),
    );
    await workbench.trust(
      clean.manifest,
      { ...swapped.manifest, name: "b.json" },
      clean.profile,
      clean.rulebook,
    );
    await page.evaluate(holdBack, "queue/b/invoice.pdf");
    await page.getByTestId("evidence-folder-input").setInputFiles(dirname(dirname(first)));

    const rows = page.getByRole("region", { name: "The first cases" }).locator("tbody tr");
    await expect(rows).toHaveText([/queue\/a\/bundle.json\s*29/, /queue\/b\/bundle.json\s*29/]);
    await rows.first().getByRole("button").click();
    await workbench.press("Back to the first cases");
    const caseId = await rows.last().getByRole("button").textContent();
    await workbench.press(caseId);
    const record = page.getByRole("region", { name: "Record" });
    await expect(record).toContainText(/^Claim.*2431.55.*Not checked yet/);
    await workbench.press(/^Lab result/);
    await workbench.press(/^Invoice/);
    await expect(record.getByRole("heading")).toHaveText("Invoice");
    const boxes = await page.locator(".graph-label").count();
    await workbench.expectAccessible("preview");
    await workbench.press(/^Key$/);
    await expect(page.getByRole("dialog", { name: "Key to the graph" })).toContainText("Not checked yet");
    await expect(page.locator("body")).not.toContainText(/SUPPORTED|REJECTED|UNANCHORED|No fault|covered/);
    await page.keyboard.press("Escape");

    await page.evaluate(() => window.finishReading());
    await expect(workbench.decision).toHaveText("REJECTED");
    await expect(page.getByTestId("case-header")).toContainText(caseId);
    await expect(workbench.inspector.getByRole("heading").first()).toHaveText("Invoice");
    await expect(page.locator(".graph-label")).toHaveCount(boxes);
  },
);
