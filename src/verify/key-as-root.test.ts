import { expect, test } from "vitest";
import { bundleFile, manifestFile, textOf } from "../../fixtures/cases.ts";
import { HMAC_KEY, sddFiles } from "../../fixtures/receipts.ts";
import { verify } from "../index.ts";

const VALID = "more/valid-bound";
const key = textOf(HMAC_KEY).trim();

test.each([
  ["by the tags of an open folder", sddFiles("normal"), {}],
  ["by being given as the key too", [bundleFile(VALID)], { hmacKeys: [{ key: HMAC_KEY }] }],
])("an HMAC key given as a root is known %s, and is not reported", async (_, evidence, trust) => {
  const report = await verify(evidence, { root: key, ...trust });
  expect(report.errors).toMatchObject([{ message: expect.stringContaining("is an HMAC key") }]);
  expect(JSON.stringify(report)).not.toContain(key.slice(0, 8));
});

test("a real root beside an open folder still anchors its case", async () => {
  const root = JSON.parse(textOf(manifestFile(VALID))).case_merkle_root;
  const { errors, results } = await verify([bundleFile(VALID), ...sddFiles("normal")], { root });
  expect(errors).toEqual([]);
  expect(results.map(({ decision }) => decision)).toContain("SUPPORTED");
});
