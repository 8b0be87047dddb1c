import { expect, test } from "vitest";
import { clauseOf } from "./catalogue.ts";

test.each([
  ["A registration receipt does not verify.", "a registration receipt does not verify"],
  ["The record and the Task differ.", "the record and the Task differ"],
  ["A2A traffic is missing.", "A2A traffic is missing"],
])("%s reads as a clause", (meaning, clause) => {
  expect(clauseOf({ meaning })).toBe(clause);
});
