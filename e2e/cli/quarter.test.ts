// A records office's quarter on the command line, with no script of its own.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runIn } from "../../fixtures/command-line.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { QUARTER_PARTIES, QUARTER_PROFILE, quarterLogs } from "../../fixtures/quarter-logs.ts";
import { CLI } from "../support/command.ts";

const LOGS = QUARTER_PARTIES.map((party) => `${party}.jsonl`);
const SEAL = ["seal", ...LOGS, "--profile", QUARTER_PROFILE.name];

test("50 cases are sealed, signed and confirmed, and two go on with a credit note", async () => {
  const folder = folderWith(QUARTER_PROFILE, ...quarterLogs(50));
  const run = async (...args) => {
    const { status, stdout, stderr } = await runIn(folder, ...args);
    expect([status, stderr], stdout).toEqual([0, ""]);
    return stdout;
  };
  const confirmAll = async (sealed) => {
    for (const party of QUARTER_PARTIES)
      await run(
        "confirm",
        `${party}.jsonl`,
        "--in",
        sealed,
        "--key",
        `${party}.private.json`,
        "--out",
        "confirmations",
      );
  };
  const trust = [QUARTER_PROFILE.name, ...QUARTER_PARTIES.map((party) => `${party}.trust.json`)].flatMap(
    (file) => ["--trust", file],
  );
  for (const party of QUARTER_PARTIES)
    await run("keygen", "--role", "party", "--name", party, "--out", party);
  await run(...SEAL, "--out", "q1");
  await confirmAll("q1");
  await run("keygen", "--role", "preserver", "--out", "office");
  expect(await run("sign", "q1", "--key", "office.private.json", "--out", "signed")).toContain(
    "50 manifests written",
  );
  const ofList = await runIn(folder, "sign", "q1/roots.csv", "--key", "office.private.json", "--out", "no");
  expect([ofList.status, ofList.stderr]).toEqual([
    2,
    expect.stringContaining("Name the folder of sealed cases"),
  ]);
  expect(
    await run("verify", "q1", "signed", "confirmations", ...trust, "--trust", "office.trust.json"),
  ).toContain("All clear: 50 supported.");

  for (const { name, bytes } of quarterLogs(50, 2)) writeFileSync(join(folder, name), bytes);
  await run(...SEAL, "--extends", "q1", "--out", "q1-later");
  expect(readdirSync(join(folder, "q1-later"))).toEqual(["H-101", "H-102", "roots.csv"]);
  await confirmAll("q1-later");
  const roots = ["--manifest", "q1/roots.csv", "--manifest", "q1-later/roots.csv"];
  const both = await run(
    "verify",
    "q1",
    "q1-later",
    "confirmations",
    ...roots,
    ...trust,
    "--summary",
    "summary.html",
  );
  expect(both).toMatch(/H-101 .*edition 2.*All clear: 50 supported\./s);
  expect(readFileSync(join(folder, "summary.html"), "utf8")).toContain("<dt>In the queue</dt><dd>50</dd>");
  expect((await runIn(folder, "verify", "q1", "confirmations", ...roots, ...trust)).stdout).toContain(
    "2 inconclusive, 48 supported",
  );
});

test("a warning that cases share is said once, and a later edition does not call the other cases unsealed", async () => {
  const folder = folderWith(QUARTER_PROFILE, ...quarterLogs(5));
  const { stderr } = await runIn(folder, "seal", ...LOGS, "--out", "unnamed");
  expect(stderr.match(/.*No profile was named/g)).toEqual(["Warning: every case: No profile was named"]);

  const [party] = QUARTER_PARTIES;
  await runIn(folder, ...SEAL, "--out", "q1");
  for (const { name, bytes } of quarterLogs(5, 1)) writeFileSync(join(folder, name), bytes);
  await runIn(folder, ...SEAL, "--extends", "q1", "--out", "later");
  await runIn(folder, "keygen", "--role", "party", "--name", party, "--out", "own");
  const confirm = ["confirm", LOGS[0], "--in", "later", "--key", "own.private.json", "--out", "signed"];
  expect((await runIn(folder, ...confirm)).stdout.match(/In your log.*/g)).toEqual([
    "In your log, and not among these sealed cases: “H-102”, “H-103”, “H-104” and “H-105”",
  ]);
});

test("a write that fails leaves nothing behind, so that the next try succeeds", async () => {
  const folder = folderWith(QUARTER_PROFILE, ...quarterLogs(3));
  // No file may be longer than one block, as on a disk that is nearly full.
  const cramped = spawnSync(
    "sh",
    ["-c", `trap '' XFSZ; ulimit -f 1; exec "$@"`, "sh", process.execPath, CLI, ...SEAL, "--out", "out"],
    { cwd: folder, encoding: "utf8" },
  );
  expect([cramped.status, cramped.stderr]).toEqual([2, expect.stringContaining("Nothing was written.")]);
  expect(existsSync(join(folder, "out"))).toBe(false);
  expect((await runIn(folder, ...SEAL, "--out", "out")).status).toBe(0);
});

test("a bundle is no more readable than the logs that it came from", async () => {
  const folder = folderWith(QUARTER_PROFILE, ...quarterLogs(1));
  const readersAfter = async (out) => {
    await runIn(folder, ...SEAL, "--out", out);
    return ["bundle.json", "manifest.json"].map((name) => statSync(join(folder, out, name)).mode & 0o044);
  };
  chmodSync(folder, 0o700);
  const [inPrivateFolder, usual] = await readersAfter("a");
  chmodSync(folder, 0o755);
  const [open] = await readersAfter("b");
  chmodSync(join(folder, LOGS[0]), 0o600);
  expect([inPrivateFolder, open, (await readersAfter("c"))[0]]).toEqual([0, usual, 0]);
});
