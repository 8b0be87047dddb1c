import { expect, test } from "vitest";
import { dispute } from "../../../../fixtures/disputes.ts";
import { detailsOf, findingsOf } from "../../../../fixtures/judge.ts";
import { draftOf, sealDraft } from "../../../../fixtures/resealed.ts";
import { layersOf } from "../../../views/layers.ts";
import { overviewOf } from "../../../views/overview.ts";
import { makersOfLacking } from "./makers.ts";

function detailsFor(name) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return detailsOf(files, [manifest, profile, rulebook]);
}

test.each([
  [
    "lab/amount-raised",
    /^The claim's total is [\d,.]+, and the invoice's total is 2,431.55\. The evidence is intact, but/,
  ],
  ["lab/denied", /^The prior authorization's decision is “DENIED”, but it should be “APPROVED”\. /],
  ["lab/other-member", /^The [a-z ]+'s member is not the visit's member\. /],
])("the headline of %s leads with what happened", async (name, headline) => {
  expect((await detailsFor(name)).result.summary).toMatch(headline);
});

test("both of two like lines are blamed, and a reader is told once", async () => {
  const details = await detailsFor("lab/line-twice");
  const isRepeat = ({ code }) => code === "LINE_REPEATED";
  expect(findingsOf(details.result, "LINE_REPEATED")).toHaveLength(2);
  expect(
    overviewOf(details, 10)
      .causes.flatMap(({ direct }) => direct)
      .find(isRepeat).total,
  ).toBe(1);
  expect(
    layersOf(details, 10)
      .flatMap(({ codes }) => codes)
      .find(isRepeat).total,
  ).toBe(1);
});

test("the party that should have made a lacking record is named", async () => {
  const [{ verified: noResult }, { verified: clean }] = await Promise.all(
    ["lab/no-result", "lab/clean"].map(detailsFor),
  );
  expect(makersOfLacking(noResult, "BILLED_WITHOUT_RESULT", [])).toEqual([
    "“Example Lab”, which made every other lab result of this case.",
  ]);
  const draft = draftOf("lab/clean");
  draft.event("invoice").event_type = "note";
  const { bundle, manifest } = await sealDraft(draft);
  const { verified } = await detailsOf(bundle, [manifest, draft.profile]);
  const [code] = verified.result.reason_codes.filter((one) => one.startsWith("MISSING"));
  expect(makersOfLacking(verified, code, [])).toEqual([]);
  expect(makersOfLacking(verified, code, [clean])).toEqual([
    "“Example Lab”, which made the invoice in other open cases.",
  ]);
});
