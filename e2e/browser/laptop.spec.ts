// What an air-gapped laptop needs: whole folders, a word to old browsers, the manual and the list of libraries.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { bundleFile, textFile, textOf } from "../../fixtures/cases.ts";
import { expect, PAGE_URL, test, testInOwnPage } from "../support/page-test.ts";

const BUNDLE = bundleFile("more/valid-bound");
/** Each file differs a little, since the very same bytes would be one result. */
const folderOf = (workbench, ...names) =>
  dirname(
    names.map((name, index) => workbench.onDisk(textFile(name, textOf(BUNDLE) + "\n".repeat(index))))[0],
  );

async function reportOf(workbench) {
  return JSON.parse(textOf(await workbench.download(() => workbench.menu("Export", "JSON"))));
}

testInOwnPage("a drop delivers every file, or says what may be missing", async ({ workbench, page }) => {
  const names = ["mail/ a.json", "mail/Acme Inc./b.json", "mail/c-09:30:00Z.json", "mail/~d.json"];
  const mail = folderOf(workbench, ...names);
  const warning = page.getByTestId("folder-warning");
  await workbench.drop(mail, workbench.onDisk(textFile("letter.txt", "Dear reviewer")));
  await expect(page.getByTestId("queue")).toBeVisible();
  expect((await reportOf(workbench)).inputs.map(({ name }) => name)).toEqual([...names, "letter.txt"]);
  await expect(warning).toHaveCount(0);
  await workbench.menu("Open", "Close everything");

  const empty = test.info().outputPath("empty");
  mkdirSync(empty);
  await page.evaluate(() => {
    const { getFile } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.getFile = function () {
      return this.name === "locked.json" ? Promise.reject(new Error("locked")) : getFile.call(this);
    };
  });
  await workbench.drop(empty, folderOf(workbench, "second/sound.json", "second/locked.json"));
  await expect(workbench.errors).toHaveText([
    /^empty: .*an empty folder/,
    /^second\/locked.json: .*did not hand it over/,
  ]);
  await expect(workbench.decision).toHaveText("UNANCHORED");
  await expect(warning).toContainText("Files may be missing from second/.");
  await workbench.expectAccessible("the warning");
  await workbench.press("Dismiss the warning");
  await expect(warning).toHaveCount(0);

  await page.evaluate(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  await page.getByTestId("evidence-folder-input").setInputFiles(mail);
  await expect(warning).toContainText(/Safari.*\.sdd.*ZIP/);
});

testInOwnPage("a browser that is too old is told which ones work", async ({ page }) => {
  await page.addInitScript(() => delete Array.prototype.toSorted);
  await page.goto(PAGE_URL);
  await expect(page.getByRole("alert")).toContainText(
    /too old.*Firefox 115, Chrome 111, Edge 111 or Safari 16.4/,
  );
});

test("the page holds the manual, and has its libraries listed beside it", async ({ workbench, page }) => {
  await workbench.press("Manual");
  const text = page.getByRole("region", { name: "Page of the manual" });
  await expect(text.getByRole("heading", { name: "Reviewer's guide" })).toBeVisible();
  await workbench.expectAccessible("the guide");
  await text.getByRole("link", { name: "private values" }).click();
  await expect(text.getByRole("heading", { name: "Private values", exact: true })).toBeInViewport();
  await page.getByRole("navigation", { name: "Contents" }).getByText("Reason codes").click();
  await expect(text.getByRole("row", { name: /^CASE_ROOT_MISMATCH protection/ })).toContainText(
    "Ask for the complete bundle",
  );
  expect(page.url()).toBe(PAGE_URL);

  const html = readFileSync(new URL(PAGE_URL), "utf8");
  const { components } = JSON.parse(readFileSync(new URL("index.cdx.json", PAGE_URL), "utf8"));
  expect(components.map(({ name, version }) => `${name} ${version}`).sort()).toEqual(
    html.match(/(?<=^=== )\S+ \d\S*$/gm).sort(),
  );
  expect(components.map(({ purl }) => purl)).toContainEqual(
    expect.stringMatching(/^pkg:npm\/%40noble\/hashes@\d/),
  );
  expect(Buffer.byteLength(html)).toBeLessThan(2_000_000);
});
