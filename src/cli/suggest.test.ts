import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixturePath, textFile } from "../../fixtures/cases.ts";
import { runIn } from "../../fixtures/command-line.ts";
import { motor } from "../../fixtures/domains/motor.ts";
import { queueOf } from "../../fixtures/domains/queue.ts";
import { folderWith } from "../../fixtures/outside.ts";

const trustFor = (...names) =>
  names.flatMap((name) => [
    ...["--manifest", fixturePath(`disputes/${name}/manifest.json`)],
    ...["--trust", fixturePath(`disputes/${name.split("/")[0]}/profile.json`)],
  ]);
const casesAt = (...names) => [
  ...names.map((name) => fixturePath(`disputes/${name}/delivery`)),
  ...trustFor(...names),
];

test("the rulebook that is written rejects the cases that are printed, and no others", async () => {
  const { files, trust, disputed } = await queueOf(motor, { size: 40 });
  const folder = folderWith(...files.map((file) => ({ ...file, name: `cases/${file.name}` })), ...trust);
  const given = ["cases", "--trust", "profile.json", "--manifest", "roots.csv"];
  const { status, stdout } = await runIn(folder, "suggest", ...given, "--out", "rules.json");
  expect([status, stdout.split("\n")[0]]).toEqual([
    0,
    "motor: 9 cases break a pattern that the other 31 keep.",
  ]);
  expect(stdout).toMatch(/MOTOR-\d+ {2}The payment's account is \(private\)/);
  expect(stdout + readFileSync(join(folder, "rules.json"), "utf8")).not.toMatch(/(LT12|DE89|WVW)-/);
  const { results } = JSON.parse(
    (await runIn(folder, "verify", ...given, "--trust", "rules.json", "--json")).stdout,
  );
  const failed = results.filter(({ decision }) => decision !== "SUPPORTED").map(({ subject }) => subject);
  expect(new Set(failed)).toEqual(new Set(stdout.match(/MOTOR-\d+/g)));
  expect(new Set(failed)).toEqual(new Set(disputed.keys()));
  expect((await runIn(folder, "suggest", ...given, "--out", "rules.json")).stderr).toContain(
    "already exists",
  );
});

test("each profile gets a rulebook, and an unreadable file is an error that loses neither", async () => {
  const folder = folderWith(textFile("broken.json", "{"));
  const cases = casesAt("lab/clean", "lab/denied", "lab/altered", "purchase/clean");
  const { status, stdout, stderr } = await runIn(
    folder,
    "suggest",
    "broken.json",
    ...cases,
    "--out",
    "rules.json",
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("broken.json")]);
  expect(stdout).toContain("Left out 1 altered case.");
  const profilesOf = (name) => JSON.parse(readFileSync(join(folder, name), "utf8")).profiles;
  expect(["rules.json", "rules.approved-payment.json"].map(profilesOf)).toEqual([
    ["prior-auth-claim"],
    ["approved-payment"],
  ]);
});

test("nothing is written for cases that a rulebook covers", async () => {
  const folder = folderWith();
  const rulebook = ["--trust", fixturePath("disputes/lab/rulebook.json")];
  const { status, stderr } = await runIn(
    folder,
    "suggest",
    ...casesAt("lab/clean"),
    ...rulebook,
    "--out",
    "rules.json",
  );
  expect([status, existsSync(join(folder, "rules.json"))]).toEqual([2, false]);
  expect(stderr).toContain("Left out 1 case that a rulebook covers. Nothing was written.");
});
