// Retakes the manual's pictures from the built page.
import { chromium } from "@playwright/test";
import { findChromium } from "./find-browser.js";

/** What to press for each, in order. */
const PICTURES = {
  workbench: ["Event removed"],
  "why-it-fails": ["Payload tampering", /^Lab result/, "Why it fails"],
  "merkle-tree": ["Valid claim", /^Lab result/, "Merkle tree"],
  receipts: ["Receipt removed"],
  "task-evidence": ["Task record swapped"],
  "self-test": ["Tools", "About and self-test", "Run the self-test"],
};

const browser = await chromium.launch({ executablePath: findChromium() });
for (const [picture, controls] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(new URL("../dist/index.html", import.meta.url).href);
  await page.getByText("More samples").click();
  for (const name of controls)
    await page
      .getByRole("button", { name })
      .or(page.getByRole("tab", { name }))
      .or(page.getByRole("menuitem", { name }))
      .first()
      .press("Enter");
  await page.locator("progress").waitFor({ state: "detached" });
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `docs/images/${picture}.png` });
}
await browser.close();
