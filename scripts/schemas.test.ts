// The JSON Schemas in public/schemas/, generated from the validators. `npm run test:unit -- -u` rewrites them.

import { toJsonSchema } from "@valibot/to-json-schema";
import Ajv from "ajv";
import * as v from "valibot";
import { expect, test } from "vitest";
import {
  bundleFile,
  edited,
  expectations,
  fixture,
  jsonFile,
  manifestFile,
  textOf,
} from "../fixtures/cases.ts";
import { dispute } from "../fixtures/disputes.ts";
import { MISTAKES_OF_SHAPE, soundRulebook } from "../fixtures/rulebook-mistakes.ts";
import { confirmationSchema } from "../src/core/anchors/confirmation.ts";
import { manifestSchema } from "../src/core/anchors/manifest.ts";
import { profileSchema } from "../src/core/rules/profile/read.ts";
import { verify } from "../src/index.ts";
import { trustFileSchema } from "../src/trust/trust-file.ts";
import { bundleSchema } from "./bundle-schema.ts";
import { reportSchema } from "./report-schema.ts";
import { operandSchema, rulebookSchema } from "./rulebook-schema.ts";

const VALIDATORS = {
  bundle: bundleSchema,
  manifest: manifestSchema,
  confirmation: confirmationSchema,
  profile: profileSchema,
  rulebook: rulebookSchema,
  trust: trustFileSchema,
  report: reportSchema,
};

// Steps that only tidy a value, such as a root's capitals, have no counterpart in JSON Schema.
const schemaOf = (name) => ({
  title: `caseverify-${name}/${["trust", "rulebook"].includes(name) ? 2 : 1}`,
  ...toJsonSchema(VALIDATORS[name], {
    typeMode: "input",
    ignoreActions: ["check"],
    definitions: name === "rulebook" ? { operand: operandSchema } : undefined,
  }),
});
const ajv = new Ajv({ validateFormats: false });
const validators = Object.fromEntries(
  Object.keys(VALIDATORS).map((name) => [name, ajv.compile(schemaOf(name))]),
);
function accepts(name, file) {
  const document = JSON.parse(textOf(file).replace(/: (NaN|-?Infinity)/g, ": 0"));
  // The schema of a signed file is that of its payload.
  return validators[name](
    document.signatures ? JSON.parse(Buffer.from(document.payload, "base64url")) : document,
  );
}

test.each(Object.keys(VALIDATORS))(
  "the published %s schema is up to date, and fits its frozen sample alone",
  async (name) => {
    await expect(`${JSON.stringify(schemaOf(name), null, 2)}\n`).toMatchFileSnapshot(
      `../public/schemas/${name}.schema.json`,
    );
    for (const sample of Object.keys(VALIDATORS))
      expect(accepts(name, fixture(`formats/${sample}-1.json`)), sample).toBe(sample === name);
  },
);

test("every vector fits its schema", () => {
  for (const vector of Object.keys(expectations))
    expect(
      [accepts("bundle", bundleFile(vector)), accepts("manifest", manifestFile(vector))],
      vector,
    ).toEqual([true, true]);
});

test("the bundle schema refuses exactly what the verifier refuses", async () => {
  for (const name of [
    "event_id",
    "case_id",
    "event_type",
    "sequence",
    "event_hash",
    "predecessor_event_ids",
    "predecessor_edge_hashes",
    "actor",
  ]) {
    for (const value of [undefined, null, 1, 1.5, "text", "a".repeat(64), [], ["text"], [1], {}]) {
      const file = edited("more/valid-bound", ({ events }) => Object.assign(events[1], { [name]: value }));
      expect(accepts("bundle", file), `${name}: ${JSON.stringify(value)}`).toBe(
        (await verify([file])).errors.length === 0,
      );
    }
  }
});

test("the rulebook schema takes the vectors' rulebooks, and refuses each mistake of shape", () => {
  const sound = [
    dispute("lab/clean").rulebook,
    dispute("purchase/clean").rulebook,
    jsonFile("", soundRulebook()),
    fixture("formats/rulebook-2.json"),
    fixture("rules/tables/rulebook.json"),
  ];
  for (const file of sound) expect(accepts("rulebook", file), file.name).toBe(true);
  for (const [members, place] of MISTAKES_OF_SHAPE)
    expect(accepts("rulebook", jsonFile("", soundRulebook(members))), place).toBe(false);
});

test("the report schema names every member that a report has", async () => {
  const evidence = [
    "case/paper/12-event-removed.bundle.json",
    "a2a/v1-errors.har",
    "a2a/cards/es256.json",
    "formats/disclosure-1.json",
    "README.md",
  ].map(fixture);
  const disputed = ["lab/clean", "lab/billed-again", "lab/denied"].map(dispute);
  const files = [
    manifestFile("paper/12-event-removed"),
    fixture("a2a/cards/keys.jwks.json"),
    ...disputed.flatMap(({ manifest, profile, rulebook }) => [manifest, profile, rulebook]),
  ];
  const text = JSON.stringify(
    await verify([...evidence, ...disputed.flatMap((one) => one.files)], { files }),
  );
  for (const member of ["rulebooks", "summary_values", "documents", "shared_codes", "other_cases", "record"])
    expect(text).toContain(`"${member}":`);
  const report = JSON.parse(text);
  expect(validators.report(report)).toBe(true);
  expect(v.parse(reportSchema, report)).toEqual(report);
});

test("the report schema names what custody adds", async () => {
  const [evidence, files] = [
    ["sound/delivery/bundle.json", "sound/root.tsr", "sound/own.json"],
    ["sound/manifest.json", "profile.json", "parties.json", "authority.pem"],
  ].map((names) => names.map((name) => fixture(`custody/${name}`)));
  const report = JSON.parse(JSON.stringify(await verify(evidence, { files })));
  expect([report.results[0].existed_at]).toEqual(report.time_stamps.map(({ time }) => time));
  expect(v.parse(reportSchema, report)).toEqual(report);
});
