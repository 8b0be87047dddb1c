import { expect, test } from "vitest";
import { tallyOf } from "./outcome.ts";

test.each([
  [["PASS", "PASS", "NOT_PRESENT"], "good", "2 applied, all passed"],
  [["PASS"], "good", "1 applied, passed"],
  [["PASS", "FAIL", "NOT_CHECKED"], "bad", "2 applied, 1 failed; 1 not checked"],
  [["PASS", "NOT_CHECKED", "INCONCLUSIVE"], "open", "2 applied, 1 inconclusive; 1 not checked"],
  [["NOT_CHECKED", "NOT_CHECKED"], "open", "2 not checked"],
  [["NOT_PRESENT"], "plain", "none applied"],
])("a layer of %j is %s", (statuses, tone, words) => {
  expect(tallyOf(statuses.map((status) => ({ status })))).toEqual({ tone, words });
});
