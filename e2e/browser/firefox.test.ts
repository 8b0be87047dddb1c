// The main flows in Firefox, from file://. Playwright drives only its own build of it, so this is Puppeteer.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { zipFile } from "../../fixtures/archives.ts";
import { bundleFile, fixture, manifestFile } from "../../fixtures/cases.ts";
import { largeCase } from "../../fixtures/large-case.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { PINNED_SIGNER, sddFiles } from "../../fixtures/receipts.ts";
import { findFirefox } from "../../scripts/find-browser.js";

async function openPage(preferences) {
  const downloads = folderWith();
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      ...preferences,
    },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(new URL("../../dist/index.html", import.meta.url).href);
  const textAt = (selector) =>
    page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
  return {
    faults,
    downloads,
    shows: (selector) => expect.poll(() => textAt(selector), { timeout: 90_000, interval: 200 }),
    press: (text, role = "button") => page.locator(`:is(${role}, [role=${role}])::-p-text(${text})`).click(),
    async give(input, file) {
      await (await page.waitForSelector(`[data-testid=${input}-input]`)).uploadFile(
        join(folderWith(file), file.name),
      );
    },
    async closeEverything() {
      await this.press("Open");
      await this.press("Close everything", "menuitem");
    },
  };
}

const DECISION = "[data-testid=decision]";

describe.each([
  ["as it comes", {}, "WebAssembly is in use"],
  ["with WebAssembly switched off", { "javascript.options.wasm": false }, "WebAssembly is blocked"],
])("Firefox %s", { timeout: 300_000 }, (_, preferences, hashing) => {
  test("decides cases, shows them, files a report, and passes the self-test", async () => {
    const page = await openPage(preferences);
    await page.give("evidence", bundleFile("paper/12-event-removed"));
    await page.give("trust", manifestFile("paper/12-event-removed"));
    await page.shows(".basis").toContain("from our own records");
    await page.shows(DECISION).toContain("REJECTED");
    await page.shows(".graph-label.failure").not.toBe("");
    await page.press("More");
    await page.press("Merkle tree", "menuitem");
    await page.shows("[data-testid=merkle-tree]").toContain("Human initiation");
    await page.press("Export");
    await page.press("Report to print", "menuitem");
    await page.press("Save the report");
    const saved = () =>
      readdirSync(page.downloads)
        .filter((name) => name.endsWith(".html"))
        .map((name) => readFileSync(join(page.downloads, name), "utf8"))
        .join();
    await expect.poll(saved, { timeout: 30_000 }).toContain("MISSING_LAB_RESULT");

    const large = largeCase(2500);
    for (const [evidence, trust, decision] of [
      [large.bundle, large.manifest, "SUPPORTED"],
      [zipFile("receipts.zip", sddFiles("input-required")), PINNED_SIGNER, "VERIFIED"],
      [fixture("a2a/cards/es256.json"), fixture("a2a/cards/keys.jwks.json"), "valid"],
    ]) {
      await page.closeEverything();
      await page.give("trust", trust);
      await page.give("evidence", evidence);
      await page.shows(DECISION).toBe(` ${decision}`);
    }

    await page.press("Tools");
    await page.press("About and self-test", "menuitem");
    await page.press("Run the self-test");
    await page
      .shows("[data-testid=self-test]")
      .toMatch(new RegExp(`All \\d+ vectors passed.*Workers are in use, and ${hashing}`));
    expect(page.faults).toEqual([]);
  });
});
