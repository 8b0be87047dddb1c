// Installs Debian packages that the tests need. It never runs sudo without asking.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { onPath } from "./find-browser.js";

export const isRoot = process.getuid?.() === 0;

export function attempt(command, minutes) {
  spawnSync(command, { shell: true, stdio: "inherit", timeout: minutes * 60_000 });
}

async function userAllows(command) {
  console.error(`The tests need a program, which this installs:\n  ${command}`);
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Run it now? [y/N] ");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export async function installFromDebian(...names) {
  if (!onPath("apt-get")) return;
  const aptGet = `${isRoot ? "" : "sudo "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const command = `${aptGet} update && ${aptGet} install -y --no-install-recommends ${names.join(" ")}`;
  if (isRoot || (await userAllows(command))) attempt(command, 20);
}
