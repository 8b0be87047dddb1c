import { writeReport } from "../../dist/index.js";
import { fixture, fixturePath, textOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { expect, test, testInOwnPage } from "../support/page-test.ts";

testInOwnPage(
  "without its annex every dispute fits three A4 pages, with the conclusion on the first",
  async ({ page }) => {
    const PRINTABLE_HEIGHT = ((297 - 2 * 16) / 25.4) * 96;
    await page.emulateMedia({ media: "print" });
    for (const name of Object.keys(disputes)) {
      const { files, manifest, profile, rulebook } = dispute(name);
      const { html } = await writeReport(files, { files: [manifest, profile, rulebook] }, { annex: false });
      await page.setContent(html);
      const pdf = await page.pdf({ preferCSSPageSize: true });
      expect(Number(/\/Count (\d+)/.exec(pdf.toString("latin1"))[1]), name).toBeLessThanOrEqual(3);
      const { y, height } = await page.locator(".conclusion").boundingBox();
      // That leaves room for a few lines by the reviewers.
      expect(y + height, name).toBeLessThan(PRINTABLE_HEIGHT - 100);
    }
  },
);

test("with the page's default settings, a disputed and dated case fits three A4 pages", async ({
  workbench,
  browser,
}) => {
  await workbench.trust(
    ...["sound/manifest.json", "profile.json", "parties.json", "authority.pem"].map((name) =>
      fixture(`custody/${name}`),
    ),
    dispute("lab/clean").rulebook,
  );
  await workbench.drop(
    ...["delivery", "others", "omitted.json", "root.tsr"].map((name) => fixturePath(`custody/sound/${name}`)),
  );
  await expect(workbench.decision).toHaveText("REJECTED");
  const html = await workbench.exportReport(false, false);
  expect(html).toMatch(/Custody.*Disputed by.*existed by/);
  const paper = await browser.newPage();
  await paper.setContent(html);
  const pdf = await paper.pdf({ preferCSSPageSize: true });
  expect(Number(/\/Count (\d+)/.exec(pdf.toString("latin1"))[1])).toBeLessThanOrEqual(3);
  await paper.close();
});

test("values are chosen by field, and what is saved is what was previewed", async ({ workbench, page }) => {
  await workbench.openDispute("lab/denied");
  await workbench.tab("Review");
  await expect(page.getByTestId("request")).toContainText(/To: Example Insurer[\s\S]*Test code 81162/);

  await workbench.menu("Export", "Report to print");
  const preview = page.frameLocator("iframe").locator("main");
  await page.getByLabel("Add the annex").check();
  await expect(preview).toContainText("Annex");
  await page.getByLabel("Add the annex").uncheck();
  const invoice = page
    .locator(".field-group")
    .filter({ has: page.locator("summary", { hasText: "Invoice" }) });
  await invoice.locator("summary").click();
  await invoice.getByLabel("All that are not private").check();
  await expect(preview).toContainText("INV-9");
  await expect(preview).not.toContainText(/E11\.9|M-\d{7}|Annex/);
  await invoice.getByLabel("Member").check();
  await expect(page.getByRole("dialog")).toContainText("personal data: Invoice › Member");
  await expect(preview).toContainText("M-4001233");
  await workbench.expectAccessible("the report dialog");
  const previewed = await page.locator("iframe").getAttribute("srcdoc");
  expect(textOf(await workbench.download(() => workbench.press("Save the report")))).toBe(previewed);
});
