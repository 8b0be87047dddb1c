import { expect, test } from "vitest";
import { dispositionText, limitedTo, merged, NO_NOTES, NO_REVIEWER } from "./reviewer.ts";

const part = (results) => ({
  ...NO_REVIEWER,
  results: Object.fromEntries(Object.entries(results).map(([id, notes]) => [id, { ...NO_NOTES, ...notes }])),
});

test("reopening a review loses nothing that either side wrote", () => {
  const own = part({ a: { claim_reference: "CL-1", notes: "Mine" } });
  const saved = part({ a: { notes: "Saved", disposition: "escalate" }, b: { notes: "Other" } });
  expect(merged(own, saved)).toEqual(
    part({
      a: { claim_reference: "CL-1", notes: "Mine\n\nSaved", disposition: "escalate" },
      b: { notes: "Other" },
    }),
  );
});

test("notes on a closed case stay out of a saved review", () => {
  expect(limitedTo(part({ a: {}, closed: { notes: "Private" } }), ["a"])).toEqual(part({ a: {} }));
});

test("a disposition says when the decision has changed under it", () => {
  const notes = { ...NO_NOTES, disposition: "accept", disposition_on: "SUPPORTED" };
  expect([dispositionText(notes, "SUPPORTED"), dispositionText(notes, "REJECTED")]).toEqual([
    "Accept the claim",
    "Accept the claim (chosen when the decision was SUPPORTED)",
  ]);
});
