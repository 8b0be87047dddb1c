import { spawnSync } from "node:child_process";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { fixture, jsonFile, parseKeepingFloats, textOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { Workspace } from "../verify/workspace.ts";
import { NO_REVIEWER } from "./reviewer.ts";
import { savedReview } from "./save.ts";

const [bundle, manifest] = ["bundle", "manifest"].map((name) =>
  fixture(`case/more/valid-bound.${name}.json`),
);

async function saved(evidence, trust) {
  const evaluation = await new Workspace().evaluate(inputsOf(evidence, trust));
  const cases = evaluation.report.results.filter(({ kind }) => kind === "case");
  return { cases, entries: unzipSync(await savedReview(evaluation, NO_REVIEWER)) };
}

/** Unpacks the review, and runs the command that its own instructions give. */
function repeated(entries) {
  const [command, ...args] = /^ +(python3 .*)$/m
    .exec(textOf({ bytes: entries["kit/README.txt"] }))[1]
    .split(" ");
  const cwd = folderWith(...Object.entries(entries).map(([name, bytes]) => ({ name, bytes })));
  return spawnSync(command, args, { cwd, encoding: "utf8" });
}

test("the Python verifier gives the same root and faults for every realistic lab case", async () => {
  const names = Object.keys(disputes).filter((name) => name.startsWith("lab/"));
  const all = names.map(dispute);
  const { cases, entries } = await saved(
    zipFile("mail.zip", [
      zipFile(
        "quarter.zip",
        all.flatMap(({ files }, index) => files.map((file) => renamed(`${index}/${file.name}`, file))),
      ),
    ]),
    [
      all[0].profile,
      all[0].rulebook,
      ...all.map(({ manifest: file }, index) => renamed(`${index}.json`, file)),
    ],
  );
  const { status, stdout } = repeated(entries);
  expect(stdout).toContain(`Cases: ${names.length} the same, 0 different, 0 not repeated.`);
  for (const { subject, decision, computed_root } of cases)
    expect(stdout).toContain(
      `SAME  ${subject}  (the review says ${decision})\n    rebuilt root  ${computed_root}`,
    );
  expect(stdout).toMatch(/not examined +DIFFERENT_MEMBERS/);
  expect(status).toBe(0);
});

test("it joins a second file, knows a built-in profile, and needs no root", async () => {
  const { a2a_exchanges, ...rest } = parseKeepingFloats(bundle);
  const { entries } = await saved([jsonFile("a.json", rest), jsonFile("b.json", a2a_exchanges)], []);
  expect(repeated(entries).stdout).toMatch(/^SAME.*UNANCHORED.*trusted root +none\n +faults found +none/s);
});

test.each([
  ["task-refused", /left open +TASK_NOT_COMPLETED/],
  ["payload-overrides-answer", /left open +PAYLOAD_DIFFERS_FROM_ARTIFACT\n +not examined +VALUE_AMBIGUOUS/],
])("it repeats the open question of %s, and notices a review that lacks it", async (name, lines) => {
  const trust = [`${name}/manifest`, "profile", "rulebook"].map((stem) => fixture(`rules/${stem}.json`));
  const { entries } = await saved(filesAt("rules", `${name}/delivery`), trust);
  expect(repeated(entries)).toMatchObject({ status: 0, stdout: expect.stringMatching(lines) });
  const report = textOf({ bytes: entries["report.json"] }).replace('"open_questions"', '"others"');
  expect(repeated({ ...entries, "report.json": strToU8(report) }).stdout).toMatch(/^DIFFERENT/);
});

test("it notices a report or evidence that was changed", async () => {
  const { cases, entries } = await saved(renamed("bundle.json", bundle), [manifest]);
  const edited = (name, from, to) => ({
    ...entries,
    [name]: strToU8(textOf({ bytes: entries[name] }).replaceAll(from, to)),
  });
  expect(repeated(edited("report.json", cases[0].computed_root, "0".repeat(64)))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^DIFFERENT/),
  });
  expect(repeated(edited("evidence/1-bundle.json", "LabAgent", "OtherLab"))).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^NOT REPEATED/),
  });
});

test("the kit is no evidence when the review is reopened, but a bundle under its name is", async () => {
  const { entries } = await saved(renamed("bundle.json", bundle), [manifest]);
  const inputsIn = async (files) =>
    (await new Workspace().evaluate(inputsOf({ name: "r.zip", bytes: zipSync(files) }))).report.inputs.map(
      ({ name }) => name,
    );
  expect(await inputsIn(entries)).toEqual(["r.zip", "bundle.json"]);
  expect(await inputsIn({ ...entries, "kit/README.txt": bundle.bytes })).toContain("r.zip/kit/README.txt");
});
