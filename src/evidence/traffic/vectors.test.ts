import { expect, test } from "vitest";
import {
  bundleFile,
  expectations,
  fixture,
  jsonFile,
  manifestFile,
  textFile,
  textOf,
} from "../../../fixtures/cases.ts";
import { detailsOf, findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { captureExpectations, trustFile } from "../../../fixtures/traffic.ts";
import { verify } from "../../index.ts";
import { parseJson } from "../../json/read.ts";
import { exitStatus } from "../../report/outcome.ts";
import { payloadsOf } from "./verify/cards/payload-forms.ts";
import { STAGES, TRANSITIONS } from "./verify/lifecycle/model.ts";

const cardExpectations = JSON.parse(textOf(fixture("a2a/cards/expected.json")));
const cardKeys = fixture("a2a/cards/keys.jwks.json");

test("there are 17 captures, 16 cards, 37 states and 76 transitions", () => {
  const states = Object.values(STAGES).flatMap(Object.keys);
  expect([
    Object.keys(captureExpectations).length,
    Object.keys(cardExpectations).length,
    new Set(states).size,
    TRANSITIONS.length,
  ]).toEqual([17, 16, 37, 76]);
});

test.each(Object.entries(captureExpectations))("%s", async (name, expected) => {
  const result = await resultOf(fixture(`a2a/${name}`), { files: [fixture("a2a/flow-keys.jwks.json")] });
  const withStatus = (wanted) => result.checks.filter(({ status }) => status === wanted).map(({ id }) => id);
  expect(result.traffic).toMatchObject({
    entries: expected.entries,
    card_fetches: expected.cardFetches,
    calls: expected.calls,
    webhook_deliveries: expected.webhookDeliveries,
    errors: expected.errors,
    unrelated: 0,
    unreadable: 0,
    tasks: expected.tasks.map((task) => ({
      id: task.id,
      context_id: task.contextId,
      states_seen: task.statesSeen,
      final_state: task.finalState,
    })),
  });
  expect(
    Object.fromEntries(
      withStatus("FAIL").map((id) => [
        id,
        findingsOf(result, id)
          .filter(({ severity }) => severity === "failure")
          .flatMap(({ entries }) => entries),
      ]),
    ),
  ).toEqual(expected.observed);
  expect(withStatus("INCONCLUSIVE")).toEqual(expected.exposed);
  expect(exitStatus({ errors: [], results: [result] })).toBe(
    Object.keys(expected.observed).length > 0 ? 1 : 0,
  );
  expect(JSON.stringify(result)).not.toMatch(/FAKE-|eyJ/);
});

test.each(Object.entries(cardExpectations))("card %s", async (name, expected) => {
  const file = fixture(`a2a/cards/${name}`);
  const { decision, anchored, signatures } = await resultOf(file, { files: [cardKeys] });
  expect([decision, anchored]).toEqual([expected.verdict, expected.verdict === "valid"]);
  expect(signatures.flatMap(({ forms }) => forms)).toEqual(expected.verifiesUnder);
  expect(signatures.flatMap(({ not_covered }) => not_covered).sort()).toEqual(
    (expected.notCovered ?? []).sort(),
  );
  expect(payloadsOf(parseJson(file.bytes)).find(({ form }) => form === expected.verifiesUnder[0])?.text).toBe(
    expected.signedPayload,
  );
});

test("a key counts only from the reviewer, in its role, for its provider and in its period", async () => {
  const signed = fixture("a2a/cards/es256.json");
  const jwk = JSON.parse(textOf(cardKeys)).keys.find(({ alg }) => alg === "ES256");
  const verdict = async (key, asOf = undefined) =>
    (await resultOf(signed, { files: [trustFile({ keys: [{ jwk, role: "agent-card", ...key }] })], asOf }))
      .decision;
  const until = { not_after: "2026-01-01T00:00:00Z" };
  expect((await resultOf([signed, cardKeys])).decision).toBe("no-key");
  expect([await verdict({ for: "Example Labs" }), await verdict(until, "2025-01-01T00:00:00Z")]).toEqual([
    "valid",
    "valid",
  ]);
  expect([
    await verdict({ role: "witness" }),
    await verdict({ for: "Other" }),
    await verdict(until),
    await verdict(until, "2027-01-01T00:00:00Z"),
  ]).toEqual(Array(4).fill("no-key"));
});

test("a private key is dropped whether it is opened as evidence or as trust", async () => {
  const secret = jsonFile("key.json", { keys: [{ kty: "OKP", crv: "Ed25519", x: "AA", d: "SECRET" }] });
  const report = await verify([fixture("a2a/cards/es256.json"), secret], { files: [secret] });
  expect(report.notes.map(({ kind }) => kind)).toEqual(["skipped", "skipped"]);
  expect(JSON.stringify(report)).not.toContain("SECRET");
});

test("a snake_case card verifies, and a second spelling cannot hide behind the signed one (a2a-js#605, #663)", async () => {
  const original = textOf(fixture("a2a/cards/es256.json"));
  const judged = (text) => resultOf(textFile("card.json", text), { files: [cardKeys] });
  expect((await judged(original.replace("supportedInterfaces", "supported_interfaces"))).decision).toBe(
    "valid",
  );
  const smuggled = await judged(
    original.replace('"version"', '"supported_interfaces": [{"url": "https://other.example"}], "version"'),
  );
  expect([smuggled.decision, smuggled.signatures[0].not_covered]).toEqual([
    "valid-partial",
    ["supported_interfaces"],
  ]);
});

test.each(Object.keys(expectations).filter((vector) => !/empty|single-leaf/.test(vector)))(
  "the audit of %s is advisory and raises no alarm",
  async (vector) => {
    const { results } = await verify([bundleFile(vector)], { files: [manifestFile(vector)] });
    expect(results[1]).toMatchObject({
      kind: "traffic",
      advisory: true,
      parent: results[0].id,
      reason_codes: [],
      notices: ["W1", "W2"],
    });
  },
);

test("in every capture, a finding leads to the task that it names", async () => {
  const leads = [];
  for (const name of Object.keys(captureExpectations)) {
    const { findings, audit } = await detailsOf(fixture(`a2a/${name.replace(/\.har$/, "")}.har`));
    for (const { message, nodes } of [...findings.values()].flat()) {
      const [, named] = /task “([^”]+)”/i.exec(message) ?? [];
      const opened = audit.traffic.tasks.all.find(({ key }) => key === nodes[0]);
      if (named && opened) leads.push([named, opened.id]);
    }
  }
  expect(leads.length).toBeGreaterThan(3);
  expect(leads.filter(([named, opened]) => named !== opened)).toEqual([]);
});

test("each finding of a lost identity leads to the task of the agent that was called", async () => {
  const details = await detailsOf(fixture("a2a/v1-auth-chain.har"));
  const agentOf = ({ nodes }) =>
    details.audit.traffic.tasks.all.find(({ key }) => key === nodes[0]).agent.name;
  expect(details.findings.get("W9").map(agentOf)).toEqual(["BrokerAgent", "RecordsAgent", "RecordsAgent"]);
});

test("a partly signed card names its uncovered fields in its headline", async () => {
  const { summary } = await resultOf(fixture("a2a/cards/extra-field-added.json"), { files: [cardKeys] });
  expect(summary).toMatch(/does not cover “url”/);
});
