import { expect, test } from "vitest";
import { amountsIn, amountText } from "./amounts.ts";
import { MoneyColumn } from "./sums.ts";

const column = (label = "Amount", more = {}) => ({ key: "amount", label, ...more });
/** A row is an amount, or its case, amount and currency. */
const entriesOf = (rows) =>
  rows.map((row, index) => {
    const [subject, amount, currency] = Array.isArray(row) ? row : [`c-${index}`, row];
    return { subject, isCase: true, values: { amount, currency } };
  });

test.each([
  [["1,234.50", "1.234,50", "1 234,5", "1'234.50"], Array(4).fill("1,234.50")],
  [["(12.00)", "-$12", "$-12", "−12"], Array(4).fill("-12.00")],
  [
    ["0.125", "1234.567", "EUR 7", "7,5 €"],
    ["0.125", "1,234.567", "7.00", "7.50"],
  ],
  [
    ["1,234", "9.50"],
    ["1,234.00", "9.50"],
  ],
  [
    ["1,234", "9,50"],
    ["1.234", "9.50"],
  ],
  [
    ["1,234", "950"],
    [undefined, "950.00"],
  ],
  [["pending", "12; 13", "2026-04-17", "1,23,4", "5 %", "CLM-5", ""], Array(7).fill(undefined)],
])("the column %j reads as %j", (cells, expected) => {
  const entries = entriesOf(cells);
  const amounts = amountsIn(entries, column());
  expect(entries.map((entry) => amounts.get(entry) && amountText(amounts.get(entry).value))).toEqual(
    expected,
  );
});

test.each([
  ["exactly", ["0.10", "0.20", "9007199254740993"], column(), { "": "9,007,199,254,740,993.30" }, 0],
  [
    "by the cells' currencies",
    ["$1", "2 $", "4 €", "8"],
    column(),
    { $: "3.00", "€": "4.00", "": "8.00" },
    0,
  ],
  ["by the heading's currency", ["1", "2", "4 USD"], column("Amount (EUR)"), { EUR: "3.00", USD: "4.00" }, 0],
  [
    "by a column of currencies",
    [
      ["a", "1", "usd"],
      ["b", "2 USD", "USD"],
      ["c", "$4", "CAD"],
      ["d", "$8", "AUD"],
    ],
    column(),
    { USD: "3.00", "CAD $": "4.00", "AUD $": "8.00" },
    0,
  ],
  ["with a rulebook's decimal point", ["1.234"], column("Total", { isNumber: true }), { "": "1.234" }, 0],
  [
    "with each case once",
    [
      ["a", "1"],
      ["a", "1.00"],
      ["b", "2"],
      ["b", "4"],
      ["c", "n/a"],
    ],
    column(),
    { "": "1.00" },
    2,
  ],
])("amounts are added %s", (_, rows, amount, expected, leftOut) => {
  const entries = entriesOf(rows);
  const sums = new MoneyColumn(entries, amount, { key: "currency" }).sumsOf(entries);
  expect(Object.fromEntries([...sums.byCurrency].map(([name, sum]) => [name, amountText(sum)]))).toEqual(
    expected,
  );
  expect(sums.leftOut).toBe(leftOut);
});
