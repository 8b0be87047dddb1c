// Lists and reports must not give two things one name, or one thing another's notices.

import { expect, test } from "vitest";
import { bundleFile, edited, jsonFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { ownFile, verifyOne } from "../../fixtures/task-evidence/harness.ts";
import { produce } from "../../fixtures/task-producer.ts";
import { distinctNames } from "../base/distinct-names.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import healthcareClaim from "../core/rules/profile/healthcare-claim.json" with { type: "json" };
import { OFFICE } from "../report/audience.ts";
import { editedSuffix, profileLabel } from "../report/profile-name.ts";
import { sourceOf } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { queueSummary } from "./queue-summary.ts";
import { terminalReport } from "./terminal.ts";

const VALID = "paper/01-valid-claim";
const NO_NOTES = { name: "", results: {} };

async function evaluated(...inputs) {
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(...inputs));
  return [report, [...allDetails.values()]];
}

test("only names that are shared are marked, and numbered where marks do not help", () => {
  const items = [["a", "1"], ["b", "2"], ["b", "3"], ["b", "3"], ["c"], ["c"]].map(([name, mark]) => ({
    name,
    mark,
  }));
  expect(distinctNames(items)).toEqual([
    "a",
    "b (2)",
    "b (3), copy 1",
    "b (3), copy 2",
    "c, copy 1",
    "c, copy 2",
  ]);
});

test("two files of one name are told apart by their digests", async () => {
  const copies = [() => {}, ({ events }) => events.pop()].map((edit) => edited(VALID, edit, "bundle.json"));
  const [report, allDetails] = await evaluated(copies, [manifestFile(VALID)]);
  expect(report.inputs).toHaveLength(2);
  for (const text of [
    terminalReport(published(report, allDetails, OFFICE)),
    queueSummary(report, allDetails, NO_NOTES),
  ])
    for (const { sha256 } of report.inputs) expect(text).toContain(`bundle.json (${sha256.slice(0, 8)})`);
});

test("a Task is qualified only by the notices that it has", () => {
  const { cases } = JSON.parse(ownFile("expected.json"));
  const sound = cases.filter(({ name }) => name.startsWith("ok-"));
  expect(sound.length).toBeGreaterThan(0);
  for (const { name } of sound) expect(verifyOne(ownFile(`generated/${name}.json`)).qualifiers).toEqual([]);
  const { wrapper, restate } = produce();
  restate({ evidenceStatus: "EVIDENCE_STATUS_FAILED", failureReason: "X: no" });
  expect(verifyOne(wrapper).qualifiers).toEqual(["evidence-failed"]);
});

test("an edited built-in profile does not pass for the original", async () => {
  const profile = jsonFile("p.json", { ...healthcareClaim, edges: [] });
  const manifest = jsonFile("m.json", {
    ...JSON.parse(textOf(manifestFile(VALID))),
    profile_id: healthcareClaim.id,
  });
  const [report, allDetails] = await evaluated(bundleFile(VALID), [manifest], { profile: sourceOf(profile) });
  const [{ profile: applied, checks }] = report.results;
  const suffix = ` (edited, ${applied.sha256.slice(0, 8)})`;
  expect(terminalReport(published(report, allDetails, OFFICE))).toContain(`healthcare-claim v1${suffix}`);
  expect(checks.find(({ id }) => id === "profile")).toMatchObject({
    status: "INCONCLUSIVE",
    summary: expect.stringContaining(suffix),
  });
  expect(editedSuffix({ ...applied, id: "renamed" })).toBe(suffix);
  expect(editedSuffix(DEFAULT_PROFILE)).toBe("");
  const own = { ...applied, id: "own", title: "Own" };
  expect([editedSuffix(own), profileLabel(own)]).toEqual([
    "",
    `Own, version 1 (${applied.sha256.slice(0, 8)})`,
  ]);
});
