import { describe, expect, test } from "vitest";
import {
  bundleFile,
  fixture,
  jsonFile,
  manifestFile,
  parseKeepingFloats,
  textOf,
} from "../../../../fixtures/cases.ts";
import { detailsOf, inputsOf, resultOf } from "../../../../fixtures/judge.ts";
import { verify } from "../../../index.ts";
import { Workspace } from "../../../verify/workspace.ts";
import { writeDisclosure } from "./write.ts";

const VALID = "paper/15-valid-sdk-shape";
const trust = { files: [manifestFile(VALID)] };
const { verified } = await detailsOf(bundleFile(VALID));
const disclosed = {
  name: "d.json",
  ...writeDisclosure(verified, { keys: ["evt-lab_result", "evt-doctor_order->evt-lab_result"] }),
};
const { levels } = verified.context.model.tree;

test("it holds the chosen parts and nothing else, and shows inclusion only", async () => {
  expect(textOf(disclosed)).toContain('"hba1c_percent": 7.0');
  expect(textOf(disclosed)).not.toMatch(/patient-0042|insurance|83036|agent_card/i);
  expect(await resultOf(disclosed, trust)).toMatchObject({
    kind: "disclosure",
    decision: "INCLUDED",
    summary: expect.stringContaining("not support for the claim"),
  });
  expect((await resultOf(disclosed)).decision).toBe("UNANCHORED");
  expect((await resultOf(disclosed, { files: [manifestFile("more/orphan")] })).reason_codes).toEqual([
    "CASE_ROOT_MISMATCH",
  ]);
});

test("every event and link of a case can be disclosed alone", async () => {
  const { events, links } = verified.context.model;
  for (const { key } of [...events, ...links])
    expect(
      (await resultOf({ name: "d", ...writeDisclosure(verified, { keys: [key] }) }, trust)).decision,
      key,
    ).toBe("INCLUDED");
});

test.each([
  [
    "a changed value",
    "NOT_INCLUDED",
    ({ events }) => Object.assign(events[0].event.payload, { hba1c_percent: 9 }),
  ],
  [
    "a reversed link",
    "NOT_INCLUDED",
    ({ links: [link] }) =>
      Object.assign(link, {
        predecessor_event_hash: link.current_event_hash,
        current_event_hash: link.predecessor_event_hash,
      }),
  ],
  ["a shortened proof", "NOT_INCLUDED", ({ events }) => events[0].proof.pop()],
  ["another case id", "CASE_MISMATCH", (file) => Object.assign(file, { case_id: "other" })],
  ["words beside the event", "NOT_A_LEAF", ({ events }) => Object.assign(events[0], { approved: true })],
  [
    "words in an uncommitted field",
    "NOT_A_LEAF",
    ({ events }) => Object.assign(events[0].event, { merkle_proof: "approved" }),
  ],
  [
    "a tree node as a bare hash",
    "NOT_A_LEAF",
    ({ events }) => events.push({ hash: levels[1][1], proof: events[0].proof.slice(1) }),
  ],
  [
    "a tree node as an event's hash",
    "NOT_A_LEAF",
    ({ events: [entry] }) =>
      Object.assign(entry, {
        event: { ...entry.event, event_hash: levels[1][1] },
        proof: entry.proof.slice(1),
      }),
  ],
  [
    "a tree node's children as a link",
    "NOT_INCLUDED",
    ({ events, links }) =>
      links.push({
        predecessor_event_hash: levels[0][2],
        current_event_hash: levels[0][3],
        proof: events[0].proof.slice(1),
      }),
  ],
])("%s is rejected as %s", async (_, code, edit) => {
  const file = parseKeepingFloats(disclosed);
  edit(file);
  expect((await verify([jsonFile("d.json", file)], trust)).results).toMatchObject([
    { decision: "REJECTED", reason_codes: [code] },
  ]);
});

test("an altered event cannot be disclosed", async () => {
  const tampered = await detailsOf(bundleFile("paper/10-payload-tampering"));
  expect(() => writeDisclosure(tampered.verified, { keys: ["evt-lab_result"] })).toThrow(
    "no proof would hold",
  );
});

const linksOnly = (case_id) => jsonFile("d.json", { ...parseKeepingFloats(disclosed), events: [], case_id });
const { subject, computed_root: root } = verified.result;
const membershipOf = ({ checks }) => checks.find(({ id }) => id === "membership").status;

test("links alone do not show which case they are from", async () => {
  const result = await resultOf(linksOnly("other"), { root });
  expect([result.decision, membershipOf(result)]).toEqual(["INCLUDED", "NOT_CHECKED"]);
  expect(result.summary).toContain("The case id “other” is the sender's word");
});

test("the sender's manifest does not make the case id a trusted one", async () => {
  const senders = jsonFile("m.json", { ...JSON.parse(textOf(manifestFile(VALID))), case_id: "other" });
  const inputs = inputsOf(linksOnly("other"), [senders], { root });
  const fromSender = inputs.trust.map((file) => ({ ...file, origin: "sender" }));
  const { report } = await new Workspace().evaluate({ ...inputs, trust: fromSender });
  expect(report.results.map((result) => [result.decision, membershipOf(result)])).toEqual([
    ["INCLUDED", "NOT_CHECKED"],
  ]);
});

test.each([
  ["a disclosed event", "PASS", disclosed, { root }],
  ["a manifest", "PASS", linksOnly(subject), trust],
  ["the reviewer's case id", "PASS", linksOnly(subject), { root, caseId: subject }],
  ["a manifest", "FAIL", linksOnly("other"), trust],
  ["another case's manifest", "FAIL", linksOnly("other"), { ...trust, caseId: "other" }],
])("with %s, membership is checked: %s", async (_, status, file, given) => {
  const [result] = (await verify([file], given)).results;
  expect(membershipOf(result)).toBe(status);
  expect(result.summary).not.toContain("sender's word");
});

const [bundle, manifest, later, profile] = [
  "sound/delivery/bundle",
  "sound/manifest",
  "edition-2/manifest",
  "profile",
].map((name) => fixture(`custody/${name}.json`));
const salted = (await detailsOf(bundle, [manifest, profile])).verified;

describe("an event with its exchange", () => {
  const written = writeDisclosure(salted, { keys: ["auth-decision"], withExchange: ["auth-decision"] });
  const file = { name: "d.json", bytes: written.bytes };

  test("shows the answer, also under the root of a later edition", async () => {
    expect(textOf(writeDisclosure(salted, { keys: ["auth-decision"] }))).not.toContain("APPROVED");
    expect(JSON.parse(textOf(file)).format).toBe("caseverify-disclosure/2");
    for (const root of [manifest, later]) {
      const details = await detailsOf(file, [root]);
      expect(details.result.decision).toBe("INCLUDED");
      expect(JSON.stringify(details.inspect("/events/0").sections[0])).toMatch(
        /What the agent answered.*APPROVED/,
      );
    }
  });

  test.each([
    ["another answer", (text) => text.replaceAll("APPROVED", "DENIED")],
    ["a field that no hash covers", (text) => text.replace('"exchange": {', '"exchange": {"note": "paid",')],
  ])("is rejected with %s", async (_, edit) => {
    const forged = { name: "d.json", bytes: Buffer.from(edit(textOf(file))) };
    expect((await resultOf(forged, { files: [manifest] })).reason_codes).toEqual(["A2A_ENVELOPE_MISMATCH"]);
  });

  test("is refused where the event does not commit to it", () => {
    const keys = ["evt-lab_result"];
    expect(() => writeDisclosure(verified, { keys, withExchange: keys })).toThrow(
      "does not commit to its exchange",
    );
  });

  test("only hidden events without a salt can be guessed, and those whose hash is in the file are told apart", () => {
    expect(written.guessable).toEqual([]);
    expect(disclosed.guessable).toHaveLength(3);
    for (const { event, isExposed } of disclosed.guessable)
      expect(textOf(disclosed).includes(event.hash)).toBe(isExposed);
  });
});
