import { expect, test } from "vitest";
import { dispositionText, NO_NOTES } from "./reviewer.ts";

test("a disposition says when the decision has changed under it", () => {
  const notes = { ...NO_NOTES, disposition: "accept", disposition_on: "SUPPORTED" };
  expect([dispositionText(notes, "SUPPORTED"), dispositionText(notes, "REJECTED")]).toEqual([
    "Accept the claim",
    "Accept the claim (chosen when the decision was SUPPORTED)",
  ]);
});
