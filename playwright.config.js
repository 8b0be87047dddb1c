import { defineConfig } from "@playwright/test";
import { findChromiumForTests } from "./scripts/find-browser.js";

export default defineConfig({
  testDir: "e2e/browser",
  testMatch: "*.spec.ts",
  // Node runs the built library as it is. Playwright would otherwise compile it anew.
  build: { external: ["**/dist/**"] },
  fullyParallel: true,
  forbidOnly: true,
  // One more than a small machine has cores, because a test often waits for a frame.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    offline: true,
    // The page is loaded anew for each test, and any use of storage fails a test, so nothing can carry over.
    reuseContext: true,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: findChromiumForTests(),
      args: [
        "--disable-quic",
        // Without a graphics card, Chromium would imitate one, which is slower than painting without it.
        "--disable-gpu",
        // A test's page is closed before optimizing pays, except for its hottest code.
        "--js-flags=--invocation-count-for-maglev=4000 --invocation-count-for-turbofan=40000",
      ],
    },
  },
});
