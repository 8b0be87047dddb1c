import { expect, test } from "vitest";
import { bundleFile, textOf } from "../../fixtures/cases.ts";
import { confirm, InputError, seal, verify, writeReport } from "../index.ts";

const bundle = bundleFile("more/valid-bound");
const FILE = "a file as { name, bytes }, with its bytes in a Uint8Array.";

test.each([
  [[[{ name: "a", bytes: new ArrayBuffer(9) }]], `evidence.0 should be ${FILE}`],
  [[[bundle, { name: "a", bytes: textOf(bundle) }]], `evidence.1 should be ${FILE}`],
  [[["bundle.json"]], `evidence.0 should be ${FILE}`],
  [[bundle], "evidence should be a list."],
  [[[bundle], null], "trust should be an object."],
  [[[bundle], { files: bundle }], "trust.files should be a list."],
  [[[bundle], { profile: { id: "parsed" } }], `trust.profile should be a text, or ${FILE}`],
  [[[bundle], { hmacKeys: [{ key: "a secret" }] }], `trust.hmacKeys.0.key should be ${FILE}`],
  [[[bundle], { records: [{ log: bundle }] }], "trust.records.0.party should be given."],
  [[[bundle], { tables: { fees: "fees.csv" } }], `trust.tables.fees should be ${FILE}`],
])("a wrong argument is named: %#", async (args, message) => {
  expect(await verify(...args)).toMatchObject({ results: [], errors: [{ message }] });
  await expect(writeReport(...args)).rejects.toEqual(new InputError(message));
});

test("nothing is sealed or signed under a misspelt option", async () => {
  await expect(seal([bundle], { extend: [bundle] })).rejects.toThrow("Unknown option “extend”.");
  await expect(seal([bundle], { extends: bundle })).rejects.toThrow("options.extends should be a list.");
  await expect(confirm([bundle], [bundle], bundle, { everycase: true })).rejects.toThrow("Unknown option");
});
