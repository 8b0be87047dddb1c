import { expect, test } from "vitest";
import { tallyOf } from "./tally.ts";

test.each([
  [["PASS", "PASS", "NOT_PRESENT"], "good", "2 passed"],
  [["PASS", "FAIL", "NOT_CHECKED"], "bad", "1 of 3 failed"],
  [["PASS", "NOT_CHECKED", "INCONCLUSIVE"], "open", "1 inconclusive, 1 not checked"],
  [["NOT_PRESENT"], "plain", "not present"],
])("a layer of %j is %s", (statuses, tone, words) => {
  expect(tallyOf(statuses.map((status) => ({ status })))).toEqual({ tone, words });
});
