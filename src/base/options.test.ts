import { expect, test } from "vitest";
import { bundleFile } from "../../fixtures/cases.ts";
import { TRUST_FLAGS, trustFrom } from "../cli/trust-flags.ts";
import { parseCommandLine } from "../cli/usage.ts";
import { checkPart, verify, writeReport } from "../index.ts";

const bundle = bundleFile("more/valid-bound");

test.each([
  [{ hmacKey: bundle }, "Unknown option “hmacKey”. Did you mean hmacKeys?"],
  [
    { expectedIssuer: "a" },
    "Unknown option “expectedIssuer”. Did you mean expectedCardIssuer or expectedAuthority?",
  ],
  [{ manifest: bundle }, "Unknown option “manifest”."],
])("the library judges nothing under trust that it does not know: %#", async (trust, message) => {
  expect(await verify([bundle], trust)).toMatchObject({ results: [], errors: [{ message }] });
  await expect(writeReport([bundle], trust)).rejects.toThrow(message);
  await expect(checkPart([bundle], bundle, trust)).rejects.toThrow(message);
});

test.each([
  ["--expected-issuer a", "Did you mean --expected-card-issuer or --expected-authority?"],
  ["--expected-issuer=a", "Unknown option “--expected-issuer”."],
  ["--root a --root b", "--root was given more than once."],
  ["--body 0=a --body 0=b", "more than one body"],
])("the command line refuses %s", (line, message) => {
  expect(() => trustFrom(parseCommandLine(line.split(" "), TRUST_FLAGS).values)).toThrow(message);
});
