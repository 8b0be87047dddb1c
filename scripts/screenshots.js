// Retakes the manual's pictures from the built page.
import { chromium } from "@playwright/test";
import { findChromium } from "./find-browser.js";

const PICTURES = { workbench: ["Event removed", "Graph"] };

const browser = await chromium.launch({ executablePath: findChromium() });
for (const [name, [sample, tab]] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(new URL("../dist/index.html", import.meta.url).href);
  await page.getByRole("button", { name: sample }).click();
  await page.getByRole("tab", { name: tab }).click();
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
