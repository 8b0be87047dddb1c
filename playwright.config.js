import { defineConfig } from "@playwright/test";
import { findChromiumForTests } from "./scripts/find-browser.js";

export default defineConfig({
  testDir: "e2e/browser",
  testMatch: "*.spec.ts",
  // Node runs the built library as it is. Playwright would otherwise compile it anew.
  build: { external: ["**/dist/**/*.js"] },
  fullyParallel: true,
  forbidOnly: true,
  // The default uses half of the cores. More workers than cores are slower, since each warms up a browser of its own.
  workers: "100%",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    offline: true,
    // For the tests that load a page of their own. Any use of storage fails a test, so nothing can carry over.
    reuseContext: true,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: findChromiumForTests(),
      args: [
        "--disable-quic",
        // Without a graphics card, Chromium would imitate one, which is slower than painting without it.
        "--disable-gpu",
        // Tests run most of the page's code too briefly for optimizing it to pay.
        "--js-flags=--invocation-count-for-maglev=4000 --invocation-count-for-turbofan=40000",
      ],
    },
  },
});
