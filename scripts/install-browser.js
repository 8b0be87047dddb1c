// Makes sure that the browser tests have a Chromium and a Firefox.
import { attempt, installFromDebian, isRoot } from "./debian.js";
import { findChromiumForTests, findFirefox } from "./find-browser.js";

const installBrowser = (name) => installFromDebian(name, "fonts-liberation");

// Root starts with Debian's package, because a download that is blocked takes long to fail.
if (isRoot && !findChromiumForTests()) await installBrowser("chromium-headless-shell");
if (!findChromiumForTests()) attempt("npx playwright install chromium --no-shell", 5);
if (!findChromiumForTests()) await installBrowser("chromium");
if (!findFirefox()) await installBrowser("firefox-esr");
for (const [name, found] of Object.entries({ Chromium: findChromiumForTests(), Firefox: findFirefox() })) {
  if (found) continue;
  console.error(
    `No ${name} could be found or installed. Install one, and put it on PATH or name it in ${name.toUpperCase()}.`,
  );
  process.exitCode = 1;
}
