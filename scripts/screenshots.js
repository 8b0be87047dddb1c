// Retakes the manual's pictures from the built page.
import { chromium } from "@playwright/test";
import { findChromium } from "./find-browser.js";

/** What to press for each, in order. */
const PICTURES = {
  workbench: ["Disputed claim"],
  "why-it-fails": ["Altered claim", /^Invoice/, "Why it fails"],
  "merkle-tree": ["Sound claim", /^Invoice/, /^More$/, "Merkle tree"],
  receipts: ["More samples", "Receipt removed"],
  "task-evidence": ["More samples", "Task record swapped"],
  "self-test": ["Tools", "About and self-test", "Run the self-test"],
};

const browser = await chromium.launch({ executablePath: findChromium() });
for (const [picture, controls] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(new URL("../dist/index.html", import.meta.url).href);
  for (const name of controls)
    await page
      .getByRole("button", { name })
      .or(page.getByRole("tab", { name }))
      .or(page.getByRole("menuitem", { name }))
      .or(page.locator("summary", { hasText: name }))
      .first()
      .press("Enter");
  await page.locator("progress").waitFor({ state: "detached" });
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `docs/images/${picture}.png` });
}
await browser.close();
