import { expect, test } from "vitest";
import {
  bundleFile,
  edited,
  fixture,
  jsonFile,
  manifestFile,
  parseKeepingFloats,
} from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { detailsOf, sealed } from "../../../../fixtures/judge.ts";
import { MASK } from "../../../a2a/secrets.ts";
import { finish } from "../../../base/job.ts";
import { compareCases } from "./compare.ts";

const VALID = "more/valid-bound";
const labResultWith = (members) => edited(VALID, ({ events }) => Object.assign(events[2], members));
const changed = (pieces) => pieces.filter(({ kind }) => kind === "changed").map(({ text }) => text);
const marksOf = (elements) =>
  elements.filter(({ mark }) => mark !== "none").map(({ key, mark, tags }) => [key, mark, ...tags]);

async function compared(first, second, { unmasked = false, vector = VALID } = {}) {
  const [a, b] = await Promise.all([first, second].map((file) => detailsOf(file, [manifestFile(vector)])));
  return finish(compareCases(a.verified, b.verified, unmasked));
}

test("a change far into a text is the part that is shown", async () => {
  const note = (amount) => labResultWith({ note: `${"Lorem ipsum. ".repeat(400)}Pay ${amount} EUR.` });
  const [{ before, after }] = (await compared(note(120), note(920))).changes[0].fields;
  expect([changed(before), changed(after)]).toEqual([["120"], ["920"]]);
});

const lab = dispute("lab/clean");
const labBundle = lab.files.find(({ name }) => name.endsWith("bundle.json"));

test("a field has the rulebook's label or its own words, and a repeated change is listed once", async () => {
  const copy = (amount) => {
    const bundle = parseKeepingFloats(labBundle);
    const exchange = bundle.a2a_exchanges.at(-1);
    const { data } = exchange.a2a_task_response.artifacts[0].parts[0];
    data.claim_no = `CLM-${amount}`;
    for (const line of data.lines.slice(0, 2)) line.amount = amount;
    data.lines[2].unitPrice = amount;
    bundle.events.at(-1).payload = data;
    exchange.a2a_rpc_request.params.message.parts.push({ data });
    return detailsOf(jsonFile("bundle.json", bundle), [lab.manifest, lab.profile, lab.rulebook]);
  };
  const [a, b] = await Promise.all([1, 2].map(copy));
  const [{ fields }] = finish(compareCases(a.verified, b.verified)).changes;
  expect(fields.map(({ field }) => field)).toEqual([
    "Claim",
    "Claim line 1 › Amount",
    "Claim line 2 › Amount",
    "Lines 3 › Unit price",
  ]);
  for (const { places } of fields)
    expect(places.map(({ name }) => name)).toEqual([
      "the event's payload",
      "the agent's Artifact",
      "the request",
    ]);
});

test.each([
  [(secret) => ({ api_key: secret }), "the difference"],
  [(secret) => ({ header: { name: "Cookie", value: secret } }), "the difference"],
  [(secret) => ({ header: { name: "Cookie", value: [secret] } }), "the difference"],
  [(secret) => ({ url: `https://lab.example/${secret.length}?token=${secret}` }), "part"],
])("a change in a masked value is said to be one, and shown on request: %#", async (members, masked) => {
  const copies = ["oldsecret", "newersecret"].map((secret) => labResultWith(members(secret)));
  const { changes } = await compared(...copies);
  expect(changes[0].fields).toMatchObject([{ masked }]);
  expect(JSON.stringify(changes)).not.toContain("secret");
  const [shown] = (await compared(...copies, { unmasked: true })).changes[0].fields;
  expect(changed(shown.after)).toContain("newersecret");
  expect(JSON.stringify(shown)).not.toContain(MASK);
});

test("a prior authorization's number is not masked", async () => {
  const copies = ["PA-2026-0412", "PA-2026-0999"].map((authorization) => labResultWith({ authorization }));
  const [{ before, after, masked }] = (await compared(...copies)).changes[0].fields;
  expect([changed(before), changed(after), masked]).toEqual([["0412"], ["0999"], "nothing"]);
});

test("an event is drawn with the copies that it fails in", async () => {
  const [forged, other] = ["OtherLab", "ThirdLab"].map((actor) => labResultWith({ actor }));
  const alike = await compared(forged, forged);
  expect(marksOf(alike.graph.nodes)).toEqual([["evt-lab_result", "failure", "both fail"]]);
  expect(alike.summary).toContain("Both copies are rejected.");
  expect(marksOf((await compared(forged, other)).graph.nodes)).toEqual([
    ["evt-lab_result", "altered", "altered", "both fail"],
  ]);
  expect(marksOf((await compared(forged, bundleFile(VALID))).graph.nodes)).toEqual([
    ["evt-lab_result", "altered", "altered", "fails in B"],
  ]);
});

test("what both copies lack is drawn as missing, and what one lacks as removed", async () => {
  const lacking = edited(VALID, ({ events }) => events.splice(2, 1));
  const ghosts = ({ graph }) =>
    graph.nodes.filter(({ ghost }) => ghost).map(({ title, mark }) => [title, mark]);
  expect(ghosts(await compared(lacking, lacking))).toContainEqual(["Lab result", "failure"]);
  expect(ghosts(await compared(bundleFile(VALID), lacking))).toEqual([["Lab result", "removed"]]);
});

/** The clean lab case, sealed anew after `edit`. */
async function resealed(edit = () => {}) {
  const draft = parseKeepingFloats(labBundle);
  for (const event of draft.events) for (const name of ["salt", "payload_sha256"]) delete event[name];
  edit(draft);
  const { bundle, manifest } = await sealed(jsonFile("draft.json", draft), { profile: lab.profile });
  return (await detailsOf(bundle, [manifest, lab.profile, lab.rulebook])).verified;
}

const valuesIn = ({ changes }) =>
  changes.map(({ key, fields }) => [
    key,
    ...fields.filter((one) => !one.isRecordedHash).map(({ field }) => field),
  ]);

test("one changed and resealed total is one altered record, and the new salts and hashes are folded", async () => {
  const raised = await resealed(({ a2a_exchanges }) => {
    a2a_exchanges.at(-1).a2a_task_response.artifacts[0].parts[0].data.total = 5131.55;
  });
  const comparison = finish(compareCases(await resealed(), raised));
  expect(comparison.summary).toBe("1 record altered.");
  expect(valuesIn(comparison)).toEqual([["claim", "Total"]]);
  expect(comparison.changes[0].fields[0].field).toBe("Total");
  expect(comparison.resealed).toHaveLength(28);
  expect(comparison.graph.nodes.filter(({ mark }) => mark === "altered")).toMatchObject([{ key: "claim" }]);
});

test("a case that was only sealed again differs in no value", async () => {
  const { summary, changes } = finish(compareCases(await resealed(), await resealed()));
  expect([summary, changes]).toEqual([
    "No value differs. 29 records differ only in salts and hashes, as after sealing again.",
    [],
  ]);
});

test.each([
  ["event_hash", "Event hash"],
  ["salt", "Salt"],
  ["payload_sha256", "Payload sha256"],
])("an altered %s that follows from nothing is not folded", async (name, field) => {
  const comparison = await compared(bundleFile(VALID), labResultWith({ [name]: "0".repeat(64) }));
  expect(valuesIn(comparison)).toEqual([["evt-lab_result", field]]);
});

test("of two editions the earlier is copy A, whichever is open", async () => {
  const [first, second] = await Promise.all(
    ["sound", "edition-2"].map(async (name) => {
      const [bundle, manifest] = ["delivery/bundle", "manifest"].map((file) =>
        fixture(`custody/${name}/${file}.json`),
      );
      return (await detailsOf(bundle, [manifest, fixture("custody/profile.json")])).verified;
    }),
  );
  for (const pair of [
    [first, second],
    [second, first],
  ]) {
    const { before, changes } = finish(compareCases(...pair));
    expect([before.id, ...new Set(changes.map(({ kind }) => kind))]).toEqual([first.result.id, "added"]);
  }
});
