// Times the built page from the inside, in a fresh browser each time.
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/find-browser.js";

const PAGE_URL = pathToFileURL("dist/index.html").href;
/** A reviewer takes at least this long to pick a file. */
const PICKING_MS = 1500;
const PATIENCE_MS = 120_000;

export async function withPage(use) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
    page.setDefaultTimeout(PATIENCE_MS);
    // tsx wraps named functions in this helper, also those that are sent to the page.
    await page.addInitScript("window.__name = (named) => named");
    await page.addInitScript(installStopwatch);
    await page.goto(PAGE_URL);
    return await use(page, browser);
  } finally {
    await browser.close();
  }
}

/** `shown(selector)` is the time at which the first frame with such an element has been painted. */
function installStopwatch() {
  window.shown = (selector) =>
    new Promise((resolve) => {
      const look = () => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true, attributes: true });
      look();
    });
  window.usable = window.shown(".drop-zone button");
  for (const type of ["change", "pointerdown", "keydown"])
    addEventListener(type, ({ timeStamp }) => Object.assign(window, { acted: timeStamp }), true);
}

/** From the reviewer's last action in `act` until `selector` is on screen. */
export async function answerTime(page, act, selector) {
  await page.evaluate(
    ([wanted, patience]) => {
      if (document.querySelector(wanted)) throw new Error(`${wanted} is there already`);
      const tooLate = new Promise((_, fail) =>
        setTimeout(() => fail(new Error(`${wanted} never came`)), patience),
      );
      window.answer = Promise.race([window.shown(wanted), tooLate]).then((at) => at - window.acted);
    },
    [selector, PATIENCE_MS],
  );
  await act();
  return await page.evaluate(() => window.answer);
}

/** With the trust already given, from choosing the evidence until `selector` is on screen. */
export async function choose(page, { evidence, trust = [], input = "evidence-input" }, selector) {
  if (trust.length > 0) await page.getByTestId("trust-input").setInputFiles(trust);
  await page.waitForTimeout(PICKING_MS);
  return await answerTime(page, () => page.getByTestId(input).setInputFiles(evidence), selector);
}

export function pageRun(files, expected, selector = "[data-testid=decision]") {
  return withPage(async (page, browser) => {
    const ms = await choose(page, files, selector);
    const text = await page.getByRole("main").textContent();
    if (!text.includes(expected)) throw new Error(`The page did not show ${expected}: ${text.slice(0, 500)}`);
    await page.locator(".graph-label, tbody tr").first().waitFor();
    return { ms, peak: await peakMemory(browser) };
  });
}

/** Of the process that holds the page and its worker, the browser's own share included. Only Linux tells. */
export async function peakMemory(browser) {
  if (!existsSync("/proc")) return Number.NaN;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peakOf = ({ id }) =>
    1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]);
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf));
}
