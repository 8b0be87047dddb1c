import { expect, test } from "vitest";
import { jsonFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { Runner } from "../base/job.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { rivalOutcomes } from "./rival-outcomes.ts";
import { Workspace } from "./workspace.ts";

const cases = ["lab/clean", "lab/denied"].map(dispute);
const [{ profile, rulebook }] = cases;
const book = JSON.parse(textOf(rulebook));
const lenient = jsonFile("lenient.json", {
  ...book,
  version: "2",
  rules: book.rules.filter(({ code }) => code !== "NOT_AUTHORIZED"),
});
const first = await new Workspace().evaluate(
  inputsOf(
    cases.flatMap(({ files }) => files),
    [...cases.map(({ manifest }) => manifest), profile, rulebook],
  ),
);
const review = { name: "review.zip", bytes: await savedReview(first, NO_REVIEWER) };
const continued = (files, withdrawn) =>
  new Workspace().evaluate({
    ...inputsOf(review, files),
    adopted: { "review:evidence:0": "own-records" },
    withdrawn,
  });
const decisionsOf = ({ report }) =>
  report.results.filter(({ kind }) => kind === "case").map(({ decision }) => decision);

test("a second version is one error, and each version can be tried", async () => {
  const both = await continued([lenient]);
  expect([decisionsOf(both), both.report.errors.map(({ message }) => message)]).toEqual([
    [],
    [expect.stringContaining("There are 2 versions of the rulebook “prior-auth-claim”")],
  ]);
  expect(await rivalOutcomes(both, new Runner({}))).toMatchObject({
    cases: 2,
    differing: [
      { outcomes: [{ decision: "SUPPORTED" }, { decision: "REJECTED", reason_codes: ["NOT_AUTHORIZED"] }] },
    ],
  });
});

test("a review's rulebook is withdrawn alone, and counts again as a file of its own", async () => {
  const withdrawn = [first.trust.rulebooks[0].digest];
  const replaced = await continued([lenient], withdrawn);
  expect(decisionsOf(replaced)).toEqual(["SUPPORTED", "SUPPORTED"]);
  expect(replaced.trust.pieces.withdrawn).toMatchObject([{ digest: withdrawn[0] }]);
  expect(decisionsOf(await continued([rulebook], withdrawn))).toEqual(["SUPPORTED", "REJECTED"]);
});
