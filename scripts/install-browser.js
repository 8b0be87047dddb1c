// Makes sure that the browser tests have a Chromium (Playwright's download, else Debian's) and a Firefox (Debian's).
import { spawnSync } from "node:child_process";
import { findChromium, findFirefox, onPath } from "./find-browser.js";

function attempt(command, minutes) {
  spawnSync(command, { shell: true, stdio: "inherit", timeout: minutes * 60_000 });
}

function installFromDebian(name) {
  if (!onPath("apt-get")) return;
  const aptGet = `${process.getuid?.() === 0 ? "" : "sudo "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  attempt(`${aptGet} update && ${aptGet} install -y --no-install-recommends ${name} fonts-liberation`, 20);
}

if (!findChromium()) attempt("npx playwright install chromium --no-shell", 5);
if (!findChromium()) installFromDebian("chromium");
if (!findFirefox()) installFromDebian("firefox-esr");
for (const [name, found] of Object.entries({ Chromium: findChromium(), Firefox: findFirefox() })) {
  if (found) continue;
  console.error(
    `No ${name} could be found or installed. Install one, and put it on PATH or name it in ${name.toUpperCase()}.`,
  );
  process.exitCode = 1;
}
