import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fixture, textOf } from "../../fixtures/cases.ts";
import { jsonText } from "../../fixtures/random-json.ts";
import { fromUtf8 } from "../base/text.ts";
import { digestOf } from "../crypto/digest.ts";
import { canonicalAsciiBytes, canonicalText } from "./canonical.ts";
import { parseJson } from "./read.ts";
import { writeJson } from "./write.ts";

const bothForms = (text) => [canonicalText(parseJson(text)), fromUtf8(canonicalAsciiBytes(parseJson(text)))];

test.each(JSON.parse(textOf(fixture("case/canonical.json"))))("vector $input", (vector) => {
  expect(bothForms(vector.input)).toEqual([vector.canonical, vector.canonical_ascii]);
  expect(digestOf(parseJson(vector.input))).toBe(vector.sha256);
});

const PYTHON = `
import json, sys
forms = lambda text: [json.dumps(json.loads(text), sort_keys=True, separators=(",", ":"), ensure_ascii=a) for a in (False, True)]
json.dump([forms(text) for text in json.loads(sys.stdin.buffer.read())], sys.stdout)`;

test("both forms equal Python's on 10,000 random texts", () => {
  const texts = fc.sample(jsonText, 10_000);
  const theirs = JSON.parse(
    execFileSync("python3", ["-c", PYTHON], { input: JSON.stringify(texts), maxBuffer: 1 << 28 }),
  );
  expect(theirs).toHaveLength(texts.length);
  for (const [index, text] of texts.entries()) expect(bothForms(text), text).toEqual(theirs[index]);
});

test("writing a value out and reading it back keeps its canonical form", () => {
  fc.assert(
    fc.property(
      jsonText,
      (text) => canonicalText(parseJson(writeJson(parseJson(text)))) === canonicalText(parseJson(text)),
    ),
    { numRuns: 2000 },
  );
});

test("an object with many keys sorts by code point", () => {
  const keys = ["\u{1f9ea}", "\uff5e", ...Array.from({ length: 2000 }, (_, number) => `k${number}`)];
  const sorted = [...keys.slice(2).sort(), "\uff5e", "\u{1f9ea}"];
  const objectOf = (names) => `{${names.map((name) => `"${name}":0`).join()}}`;
  expect(canonicalText(parseJson(objectOf(keys)))).toBe(objectOf(sorted));
});

test.each([1, 31, 32, 33, 600])("nested objects of %i keys each are all sorted", (size) => {
  const names = Array.from({ length: size }, (_, number) => `k${(number * 7919) % 1000}`);
  const nested = (order, depth) =>
    `{${order.map((name) => `"${name}":${depth > 0 && name === "k0" ? `[${nested(order, depth - 1)}]` : '""'}`).join()}}`;
  expect(canonicalText(parseJson(nested(names, 40)))).toBe(nested(names.toSorted(), 40));
});
