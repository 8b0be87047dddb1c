import { expect, test } from "vitest";
import { highlightDifferences } from "./text-diff.ts";

const written = (pieces) =>
  pieces
    .map(({ kind, text, characters }) =>
      kind === "omitted" ? `<${characters}>` : kind === "same" ? text : `[${text}]`,
    )
    .join("");
const compared = (before, after) => highlightDifferences(before, after).map(written);

test.each([
  ["pay 120 EUR to Ann", "pay 920 EUR to Bob", "pay [120] EUR to [Ann]", "pay [920] EUR to [Bob]"],
  ["is covered", "is not covered", "is covered", "is [not ]covered"],
  ["caf\u00e9", "cafe\u0301", "[caf\u00e9]", "[cafe\u0301]"],
  ["a 😀", "a 😁", "a [😀]", "a [😁]"],
  ["", "new", "", "[new]"],
  ["same", "same", "same", "same"],
])("%j and %j", (before, after, ...expected) => {
  expect(compared(before, after)).toEqual(expected);
});

test("each of several differences in a long text is shown, and what is left out is counted", () => {
  const filler = " word".repeat(1000);
  const [, pieces] = highlightDifferences(`a${filler} b${filler} c`, `x${filler} y${filler} z`);
  expect(written(pieces)).toMatch(/^\[x\].{80}<4841>.{80}\[y\].{80}<4841>.{80}\[z\]$/);
});

test("a difference deep inside one long word is shown", () => {
  const [before, after] = compared(...["1", "2"].map((digit) => "0".repeat(5000) + digit + "0".repeat(5000)));
  expect(before).toMatch(/\[0*10*\]/);
  expect(after).toMatch(/\[0*20*\]/);
});

test("texts with little in common are shown from their first difference to their last", () => {
  const [before, after] = compared(`from ${"a ".repeat(9000)}end`, `from ${"b ".repeat(9000)}end`);
  expect(before).toMatch(/^from \[(a ){150}\]<17399>\[( a){150}\] end$/);
  expect(after).toMatch(/^from \[b /);
});
