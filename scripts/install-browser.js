// Makes sure that the browser tests have a Chromium and a Firefox. It never runs sudo without asking.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { findChromiumForTests, findFirefox, onPath } from "./find-browser.js";

const isRoot = process.getuid?.() === 0;

function attempt(command, minutes) {
  spawnSync(command, { shell: true, stdio: "inherit", timeout: minutes * 60_000 });
}

async function userAllows(command) {
  console.error(`The tests need a browser, which this installs:\n  ${command}`);
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Run it now? [y/N] ");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function installFromDebian(name) {
  if (!onPath("apt-get")) return;
  const aptGet = `${isRoot ? "" : "sudo "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const command = `${aptGet} update && ${aptGet} install -y --no-install-recommends ${name} fonts-liberation`;
  if (isRoot || (await userAllows(command))) attempt(command, 20);
}

// Root starts with Debian's package, because a download that is blocked takes long to fail.
if (isRoot && !findChromiumForTests()) await installFromDebian("chromium-headless-shell");
if (!findChromiumForTests()) attempt("npx playwright install chromium --no-shell", 5);
if (!findChromiumForTests()) await installFromDebian("chromium");
if (!findFirefox()) await installFromDebian("firefox-esr");
for (const [name, found] of Object.entries({ Chromium: findChromiumForTests(), Firefox: findFirefox() })) {
  if (found) continue;
  console.error(
    `No ${name} could be found or installed. Install one, and put it on PATH or name it in ${name.toUpperCase()}.`,
  );
  process.exitCode = 1;
}
