import { expect, test } from "vitest";
import { bundleFile } from "../../fixtures/cases.ts";
import { finish } from "../base/job.ts";
import { parseJson, readJsonRecords } from "./read.ts";

test.each([
  ["", "The file is empty."],
  [" \n", "The file is empty."],
  ['{"a": [1,', "cut off: its JSON ends unfinished at line 1, column 10"],
  ["Dear reviewer", "expected a value but found “D” at line 1, column 1"],
  ['{\r\n "é": 1,\r\n "\\u00e9": 2}', "The key “é” is repeated in one object at line 3, column 2"],
  ['{"a": {"a": 1}, "a": 2}', "The key “a” is repeated in one object at line 1, column 17"],
  ['["\\ud800"]', "lone surrogate (half a character) at line 1, column 3"],
  ['{"\\udc00\\ud800 pad": 1}', "lone surrogate"],
  ['["a\tb"]', "raw line break or control character at line 1, column 4"],
  ['["\\x"]', "expected an escape"],
  ["[1,]", "expected a value but found “]” at line 1, column 4"],
  ['{"a":1,}', "expected a key in double quotes"],
  ["[01]", "expected a comma or ]"],
  ["[1.]", "expected a digit"],
  ["[-]", "expected a value"],
  ["[1}", "expected a comma or ]"],
  ["{“a”: 1}", "word processor"],
  ["{} x", "expected the end of the file but found “x”"],
  ["{}{}", "expected the end of the file"],
  ["{}\n{}", "a second value begins at line 2, column 1"],
  [`${"[".repeat(257)}${"]".repeat(257)}`, "deeper than the limit of 256 levels at line 1, column 257"],
])("refuses %j", (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test.each([[[0xe9, 0x20]], [[0xc0, 0x80]], [[0xed, 0xa0, 0x80]], [[0xf4, 0x90, 0x80, 0x80]], [[0x80]]])(
  "refuses the bytes %j as UTF-8",
  (bytes) => {
    expect(() => parseJson(Uint8Array.of(0x22, ...bytes, 0x22))).toThrow("not UTF-8 at line 1, column 2");
  },
);

test("a file cut at any byte is called cut off", () => {
  const { bytes } = bundleFile("more/valid-awkward-values");
  for (let length = 1; length <= bytes.lastIndexOf(0x7d); length++) {
    expect(() => parseJson(bytes.subarray(0, length))).toThrow("cut off");
  }
});

test("reads nesting up to the limit, and ignores a byte-order mark only at the start", () => {
  expect(parseJson(`${"[".repeat(256)}${"]".repeat(256)}`).type).toBe("array");
  expect(parseJson('\ufeff"\ufeffa"').string).toBe("\ufeffa");
});

test("keeps large integers exact, and counts null as absent only for get", () => {
  const node = parseJson('{"big": 9007199254740993, "float": 1.0, "none": null}');
  expect([node.get("big").integer, node.get("float").integer]).toEqual([9007199254740993n, undefined]);
  expect([node.get("none"), node.member("none").type, node.member("toString")]).toEqual([
    undefined,
    "null",
    undefined,
  ]);
});

test("reads JSON Lines across slices", () => {
  const lines = Array.from({ length: 150_000 }, (_, number) => `{"n": ${number}}`).join("\r\n");
  const records = finish(readJsonRecords(new TextEncoder().encode(lines)));
  expect([records.length, records.at(-1).get("n").integer]).toEqual([150_000, 149_999]);
});

test("a key that only begins like the one that usually comes next is read as it is written", () => {
  const usual = '{"a":1,"b":2,"name":3}';
  const unusual = ['"names":4', '"nam":5', '"name" :6', '"n\\u0061me":7', '"name\\":":8', '"name:":9'];
  const text = `[${unusual.map((last) => `${usual},${usual},{"a":1,"b":2,${last}}`).join()}]`;
  expect(parseJson(text).toPlain()).toEqual(JSON.parse(text));
  expect(() => parseJson(`[${usual},${usual},{"name":0,"a":1,"b":2,"name":3}]`)).toThrow(
    "“name” is repeated",
  );
});
