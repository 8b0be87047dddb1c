// The built page, opened from file:// with no network. Any request, console error or use of
// storage fails the test that caused it.

import { test as base, expect } from "@playwright/test";
import { Workbench } from "./workbench.ts";

export const PAGE_URL = new URL("../../dist/index.html", import.meta.url).href;

function forbidStorage() {
  for (const [owner, names] of [
    [window, ["localStorage", "sessionStorage", "indexedDB", "caches"]],
    [document, ["cookie"]],
    [navigator, ["storage", "serviceWorker"]],
  ]) {
    for (const name of names) {
      const complain = () => console.error(`The page used ${name}`);
      Object.defineProperty(owner, name, { get: complain, set: complain });
    }
  }
}

const shared = { page: undefined, textAtStart: undefined };

/** For a test that changes the browser for good, as with a script, a clock or a copied text. */
export const testInOwnPage = base.extend({
  workbench: async ({ page }, use, testInfo) => {
    const faults = [];
    const onRequest = (request) =>
      request.url() === PAGE_URL ||
      /^(blob|data):/.test(request.url()) ||
      faults.push(`request ${request.url()}`);
    const onMessage = (message) =>
      ["error", "warning"].includes(message.type()) && faults.push(message.text());
    const onError = (error) => faults.push(error.message);
    page.context().on("request", onRequest);
    page.on("console", onMessage).on("pageerror", onError);
    const workbench = new Workbench(page, testInfo);
    if (page.url() !== PAGE_URL) {
      await page.addInitScript(forbidStorage);
      await page.goto(PAGE_URL);
    }
    await workbench.started();
    const [isShared, body] = [page === shared.page, page.locator("body")];
    if (isShared) shared.textAtStart ??= await body.innerText();
    await use(workbench);
    await expect(page.getByText("This pane could not be shown")).toHaveCount(0);
    if (isShared && testInfo.status === "passed") {
      await workbench.closeEverything();
      await expect.poll(() => body.innerText()).toBe(shared.textAtStart);
    }
    page.context().off("request", onRequest);
    page.off("console", onMessage).off("pageerror", onError);
    expect(faults).toEqual([]);
  },
});

/**
 * Loading the page and compiling its code would be most of a test's time, so one test hands the page to the next.
 * That also shows that "Close everything" leaves nothing behind. After a failure Playwright starts a new process.
 */
export const test = testInOwnPage.extend({
  page: async ({ browser, viewport }, use) => {
    shared.page ??= await browser.newPage();
    await use(shared.page);
    await shared.page.setViewportSize(viewport);
  },
});

export { expect };
