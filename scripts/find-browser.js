import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The CHROMIUM setting, else a Chromium on PATH, else Playwright's own download. */
export function findChromium() {
  return (
    process.env.CHROMIUM ||
    onPath("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell") ||
    [chromium.executablePath()].find(existsSync)
  );
}

/** The headless shell is the same engine without the browser's own windows, and needs far less processor time. */
export function findChromiumForTests() {
  return process.env.CHROMIUM || onPath("chromium-headless-shell") || findChromium();
}

/** The FIREFOX setting, else a Firefox on PATH or where macOS and Windows put it. */
export function findFirefox() {
  const usual = [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
  ];
  return process.env.FIREFOX || onPath("firefox-esr", "firefox") || usual.find(existsSync);
}
