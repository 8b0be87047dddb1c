import { expect, test } from "vitest";
import { jsonFile, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { partyKey } from "../../fixtures/parties.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "./workspace.ts";

const { files, manifest, profile, rulebook } = dispute("lab/clean");
const { case_id, case_merkle_root } = JSON.parse(textOf(manifest));
const list = (root) => textFile("roots.csv", `case id,root\n${case_id},${root}\n`);
const keys = jsonFile("keys.json", {
  format: "caseverify-trust/2",
  keys: [{ role: "witness", name: "Notary", jwk: partyKey("Notary").entry.jwk }],
});

const mistyped = await new Workspace().evaluate(
  inputsOf(files, [list("0".repeat(64)), profile, rulebook, keys]),
);
const review = { name: "review.zip", bytes: await savedReview(mistyped, NO_REVIEWER) };
const continued = (trust, withdrawn) =>
  new Workspace().evaluate({
    ...inputsOf(review, trust),
    adopted: { "review:evidence:0": "own-records" },
    withdrawn,
  });
const { adopted } = (await continued([], [])).trust.pieces;
const digestOf = (words) => adopted.find(({ label }) => label.includes(words)).digest;

test("each piece of an adopted review is listed by itself", () => {
  expect(adopted.map(({ label }) => label)).toEqual([
    "1 root from roots.csv",
    expect.stringContaining("The profile “prior-auth-claim”"),
    "The witness key “Notary”",
  ]);
});

test("a corrected list of roots takes the place of the review's, and all else stays", async () => {
  expect(mistyped.report.results[0].decision).toBe("REJECTED");
  const { report, trust } = await continued([list(case_merkle_root)], [digestOf("roots.csv")]);
  expect([report.errors, report.results[0].decision]).toEqual([[], "SUPPORTED"]);
  expect([trust.roots.length, trust.keys.length, trust.rulebooks.length]).toEqual([1, 1, 1]);
  expect(trust.pieces.withdrawn).toMatchObject([{ label: "1 root from roots.csv" }]);
});

test("a key is withdrawn alone", async () => {
  const { trust } = await continued([], [digestOf("key")]);
  expect([trust.roots.length, trust.keys.length]).toEqual([1, 0]);
});

test("a root with one wrong character is rejected, and is said to be mistyped", async () => {
  const typed = case_merkle_root.replace(/^./, (digit) => (digit === "0" ? "1" : "0"));
  const { report } = await new Workspace().evaluate(inputsOf(files, [list(typed), profile]));
  expect(report.results[0]).toMatchObject({
    decision: "REJECTED",
    summary: expect.stringContaining("in only 1 character"),
  });
  expect(mistyped.report.results[0].summary).toContain("it was changed and sealed again");
});
