import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { zipFile } from "../../../fixtures/archives.ts";
import { fixturePath, jsonFile, textFile } from "../../../fixtures/cases.ts";
import { eventsOf, plainProfile, sealedCase } from "../../../fixtures/rule-cases.ts";
import {
  MISTAKES_OF_MEANING,
  MISTAKES_OF_SHAPE,
  soundRulebook,
} from "../../../fixtures/rulebook-mistakes.ts";
import { verify } from "../../index.ts";

const { bundle, manifest } = await sealedCase(eventsOf({ a: [{ s: "x" }] }));
const reportWith = (file) => verify([bundle], { files: [manifest, plainProfile, file] });
const sound = JSON.stringify(soundRulebook());

test("a rulebook without a mistake is applied", async () => {
  const { errors, results } = await reportWith(
    jsonFile("r.json", soundRulebook({ $schema: "rulebook.schema.json" })),
  );
  expect([errors, results[0].decision, results[0].rulebooks.length]).toEqual([[], "SUPPORTED", 1]);
});

test.each(
  [...MISTAKES_OF_SHAPE, ...MISTAKES_OF_MEANING].map(([members, place, fault]) => [place, fault, members]),
)("%s %s", async (place, fault, members) => {
  const { errors, results } = await reportWith(jsonFile("r.json", soundRulebook(members)));
  expect(errors[0].message.replace(/ \(line \d+, column \d+\)/, ":")).toContain(
    `Not a valid rulebook: ${place}: ${fault}`,
  );
  expect(results).toEqual([]);
});

test.each([
  ["of a later version", textFile("r.json", sound.replace("rulebook/1", "rulebook/3"))],
  ["with a misspelt format", textFile("r.json", sound.replace("rulebook/1", "rulbook/1"))],
  ["with a repeated member", textFile("r.json", sound.replace("{", '{"rules":[],'))],
  ["with a comment", textFile("r.jsonc", `// Our rules\n${sound}`)],
  ["with a word processor's quotes", textFile("r.txt", sound.replaceAll('"', "”"))],
  ["inside a list", textFile("r.json", `[${sound}]`)],
  ["twice in one file", textFile("r.json", `${sound}\n${sound}`)],
  [
    "with its format and its rules misspelt",
    textFile("r.json", sound.replace(/"(format|rules)":/g, '"$1_":')),
  ],
  [
    "with no format, and a table called events",
    jsonFile("r.json", soundRulebook({ format: undefined, tables: { events: {} } })),
  ],
  ["that shows what it is only late", textFile("r.json", `{"note":"${"x ".repeat(3000)}",${sound.slice(1)}`)],
  ["cut off", textFile("r.json", sound.slice(0, 80))],
  ["saved empty", textFile("Rulebook.json", "")],
  ["cut off inside an archive", zipFile("trust.zip", [textFile("r.json", sound.slice(0, 80))])],
  ...[
    ["r.jsonc", `// Our rules\n${sound}`],
    ["r.txt", `Our rules: ${sound.replaceAll('"', "”")}`],
    ["list.json", `[${sound}]`],
    ["twice.json", `${sound}\n${sound}`],
    ["misspelt.json", sound.replace(/"(format|rules)":/g, '"$1_":')],
  ].map(([name, text]) => [
    `spoilt as ${name} beside other trust`,
    zipFile("trust.zip", [manifest, textFile(name, text)]),
  ]),
])("a rulebook %s stops every case", async (_, file) => {
  const { errors, results } = await reportWith(file);
  expect(errors.map(({ message }) => message)).toContain(
    "No case is judged until this rulebook is mended or removed.",
  );
  expect(results).toEqual([]);
});

test("files that only speak of rulebooks stop nothing in a folder of trust", async () => {
  const { errors, results } = await reportWith(
    zipFile("trust.zip", [
      textFile("rulebook.json", sound),
      textFile(
        "rulebook.schema.json",
        readFileSync(fixturePath("../public/schemas/rulebook.schema.json"), "utf8"),
      ),
      textFile("rulebook.md", `An example:\n\n${sound}`),
      textFile("rulebook.txt", 'The "rules" are in the format caseverify-rulebook/1.'),
    ]),
  );
  expect([errors, results[0].rulebooks.length]).toEqual([[], 1]);
});
