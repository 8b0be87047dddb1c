import { expect, test } from "vitest";
import { fixture } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { detailsOf, inputsOf } from "../../fixtures/judge.ts";
import { eventsOf, plainProfile, rulebookFile, sealedCase } from "../../fixtures/rule-cases.ts";
import { Workspace } from "../verify/workspace.ts";
import { lettersOn } from "./request.ts";

const byAddressee = (details) => Object.fromEntries(lettersOn([details]).map(({ to, text }) => [to, text]));

async function lettersAbout(name) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return byAddressee(await detailsOf(files, [manifest, profile, rulebook]));
}

test("two parties whose values disagree are both asked, each about its own", async () => {
  const {
    "Example Insurer": insurer,
    "Example Lab": lab,
    ...others
  } = await lettersAbout("lab/total-raised");
  expect(others).toEqual({});
  expect(lab.match(/\d,\d{3}\.\d\d/g)).toEqual(["2,431.55"]);
  expect(insurer).toMatch(/with another party's invoice:\n +Claim .*: Total 5,131.55\n +Please/);
  expect(lab).toContain("We cannot reconcile this with another party's claim");
});

test("a condition on the partner's value goes to the partner too, which alone is told that value", async () => {
  const letters = await lettersAbout("lab/denied");
  expect(Object.keys(letters)).toEqual(["Example Insurer", "Example Review"]);
  expect(letters["Example Insurer"]).not.toContain("DENIED");
  expect(letters["Example Review"]).toContain("Decision DENIED");
});

test.each([
  ["xxy", ["P3"]],
  ["yxx", ["P1"]],
  ["xy", ["P1", "P2"]],
  ["xyz", ["P1", "P2", "P3"]],
])("of the values %s, those who depart are asked: %j", async (values, asked) => {
  const events = eventsOf({ a: [...values].map((s) => ({ s: `value-${s}` })) });
  const { bundle, manifest } = await sealedCase(
    events.map((event, index) => ({ ...event, organization: `P${index + 1}` })),
  );
  const rulebook = rulebookFile({
    tables: { a: { type: "a", columns: { s: { path: "/data/s" } } } },
    rules: [{ code: "R", title: "One value", same: ["a.s"] }],
  });
  const letters = byAddressee(await detailsOf(bundle, [manifest, plainProfile, rulebook]));
  expect(Object.keys(letters).sort()).toEqual(asked);
  for (const [to, text] of Object.entries(letters))
    expect(text.match(/value-\w/g)).toEqual([`value-${values[to[1] - 1]}`]);
});

test("no letter quotes our own tables", async () => {
  const trust = ["sound/manifest.json", "profile.json", "tables/rulebook.json"].map((name) =>
    fixture(`rules/${name}`),
  );
  const tables = {
    fees: fixture("rules/tables/fee-exceeded/fees.csv"),
    paid: fixture("rules/tables/paid-before/paid.csv"),
  };
  const { allDetails } = await new Workspace().evaluate(
    inputsOf(filesAt("rules", "sound/delivery"), trust, { tables }),
  );
  const letters = byAddressee([...allDetails.values()][0]);
  expect(letters["Example Lab"]).toMatch(/with our own records:\n.*Accession ACC-1-3/);
  expect(Object.values(letters).join()).not.toMatch(/CLM-911|1,980|\.csv/);
});
