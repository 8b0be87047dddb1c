import { expect, test } from "vitest";
import { fixture, jsonFile, textFile, textOf } from "../../fixtures/cases.ts";
import { detailsOf } from "../../fixtures/judge.ts";
import { finish } from "../base/job.ts";
import { searchEvents } from "../evidence/case/views/event-table.ts";
import { recordsPage } from "../evidence/case/views/facts/records.ts";
import { parseJson } from "../json/read.ts";
import { fieldsOf, shownText } from "./fields.ts";

const leaves = (fields) => fields.flatMap((field) => (field.children ? leaves(field.children) : [field]));
const fieldOf = (json) => fieldsOf(parseJson(json), () => "root").fields[0];

test.each([
  [`120${"0".repeat(2100)}e-2100`, "120.0"],
  ["120000.000e-3", "120.0"],
  ["0.1200000000000000000001", "0.12"],
  ["-0", "0"],
  ["12345678901234567890123", "12345678901234567890123"],
])("a number is shown as it was hashed: %#", (spelling, canonical) => {
  expect(fieldOf(spelling)).toMatchObject({ value: canonical, abridged: false });
  expect(shownText(parseJson(`{"amount": [${spelling}]}`))).toBe(`{"amount": [${canonical}]}`);
});

test("a shortened value states its length", () => {
  expect(fieldOf("1".repeat(2500))).toMatchObject({
    value: `${"1".repeat(1999)}… (shortened from 2,500 characters)`,
    abridged: true,
  });
});

test("quotes inside a text cannot pass for further members", () => {
  expect(shownText(parseJson(JSON.stringify({ note: 'x", "paid": "yes' })))).toBe(
    '{"note": "x\\", \\"paid\\": \\"yes"}',
  );
});

test("a respelled amount is supported, and the facts and the inspector show the sealed one", async () => {
  const [bundle, manifest] = ["respelled", "manifest"].map((name) =>
    fixture(`field/deliveries/respelled-number/${name}.json`),
  );
  const details = await detailsOf(bundle, [manifest]);
  expect(details.result.decision).toBe("SUPPORTED");
  const inspections = details.graph().nodes.map(({ key }) => details.inspect(key));
  for (const view of [recordsPage(details.verified, 0), inspections]) {
    expect(JSON.stringify(view)).toContain('"value":"120.0"');
    expect(JSON.stringify(view)).not.toContain("120000.0");
  }
  const hits = (text) => finish(searchEvents(details.verified, text)).size;
  expect([hits("120.0") > 0, hits("120000.0")]).toEqual([true, 0]);
});

test("an Agent Card's long integer is shown as a signature covers it", async () => {
  const card = jsonFile("card.json", {
    name: "Lab",
    url: "https://lab.example",
    protocolVersion: "0.3.0",
    skills: [],
    capabilities: { extensions: [{ uri: "urn:limit", params: { limit: "LIMIT" } }] },
  });
  const details = await detailsOf(textFile(card.name, textOf(card).replace('"LIMIT"', "9007199254740993")));
  const fields = details
    .graph()
    .nodes.flatMap(({ key }) => details.inspect(key).sections.flatMap((section) => leaves(section.fields)));
  expect(fields.find(({ path }) => path.at(-1) === "limit").value).toBe("9007199254740992");
});
