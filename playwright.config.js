import { defineConfig } from "@playwright/test";
import { findChromiumForTests } from "./scripts/find-browser.js";

export default defineConfig({
  testDir: "e2e/browser",
  testMatch: "*.spec.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    offline: true,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: findChromiumForTests(),
      // Without a graphics card, Chromium would imitate one, which is slower than painting without it. And a test's
      // page is closed before its last compiler pays.
      args: ["--disable-quic", "--disable-gpu", "--js-flags=--no-turbofan"],
    },
  },
});
