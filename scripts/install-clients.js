// Makes sure that the recorder's tests have the real clients that they call it with.
import { spawnSync } from "node:child_process";
import { installFromDebian } from "./debian.js";

const CLIENTS = [
  { name: "curl with HTTP/2", debian: "curl", probe: ["curl", "--version"], sign: /\bHTTP2\b/ },
  {
    name: "JDK of version 11 or later",
    debian: "default-jdk-headless",
    probe: ["java", "--list-modules"],
    sign: /jdk\.compiler/,
  },
];

for (const { name, debian, probe, sign } of CLIENTS) {
  const isThere = () => sign.test(spawnSync(probe[0], probe.slice(1), { encoding: "utf8" }).stdout ?? "");
  if (!isThere()) await installFromDebian(debian);
  if (isThere()) continue;
  console.error(`No ${name} could be found or installed. Install one, and put it on PATH.`);
  process.exitCode = 1;
}
