import { expect, test } from "vitest";
import { decimalsOf, numberText, withDecimals } from "./amounts.ts";

test.each([
  ["4880.0 10200.3 2431.55 2180", "4,880.00 10,200.30 2,431.55 2,180.00"],
  ["5000 -120000", "5,000 -120,000"],
  ["1.125 2.5", "1.125 2.500"],
  ["0.30000000000000004 7", "0.30000000000000004 7.00"],
  ["0012345 1e+21 (absent) 1.5", "0012345 1e+21 (absent) 1.50"],
])("the column %s is shown as %s", (hashed, shown) => {
  const column = hashed.split(" ");
  expect(column.map((text) => withDecimals(text, decimalsOf(column))).join(" ")).toBe(shown);
});

test("a quantity and a measurement keep their decimals beside an amount", () => {
  const numbers = Object.entries({ Quantity: "4000", Value: "7.0", "Unit price": "2.5", Limit: "2180" }).map(
    ([label, value]) => ({ label, value }),
  );
  expect(numbers.map((one) => numberText(one, numbers))).toEqual(["4,000", "7.0", "2.50", "2,180.00"]);
});
