// The rules that no vector pins down.
import { describe, expect, test } from "vitest";
import {
  bundleFile,
  draft,
  edited,
  fixture,
  jsonFile,
  longDraft,
  manifestFile,
  parseKeepingFloats,
} from "../../../fixtures/cases.ts";
import { errorsOf, findingsOf, resultOf, sealed, sealedResult } from "../../../fixtures/judge.ts";

const BOUND = "more/valid-bound";
const PAPER = "paper/01-valid-claim";
const taskOf = (bundle, index = 1) => bundle.a2a_exchanges[index].a2a_task_response;
const sealedAfter = (edit, profile = undefined) => sealedResult(draft(BOUND, edit), profile);

function profileWith(edit) {
  const profile = parseKeepingFloats(fixture("case/profiles/healthcare-claim.json"));
  edit(Object.assign(profile, { id: "custom" }));
  return jsonFile("custom.json", profile);
}

describe("notices leave the case supported", () => {
  test.each([
    ["PAYLOAD_DIFFERS_FROM_ARTIFACT", (bundle) => Object.assign(bundle.events[2], { payload: { other: 1 } })],
    ["PAYLOAD_NOT_REPRODUCED", (bundle) => Object.assign(bundle.events[0], { actor: "someone else" })],
    ["INCOMPLETE_EXCHANGE", (bundle) => delete bundle.a2a_exchanges[0].agent_card],
    ["INCOMPLETE_EXCHANGE", (bundle) => Object.assign(bundle.events[1], { a2a_task_id: null })],
    ["UNBOUND_EXCHANGE", (bundle) => bundle.a2a_exchanges.push({ derived_evidence_event_id: "nobody" })],
    ["UNCOMMITTED_FIELD", (bundle) => Object.assign(bundle.a2a_exchanges[0], { remark: "approved" })],
    ["UNBOUND_RECEIPT", (bundle) => Object.assign(bundle, { receipts: [{ kind: "x", content: {} }] })],
  ])("%s", async (notice, edit) => {
    expect(await sealedAfter(edit)).toMatchObject({ decision: "SUPPORTED", notices: [notice] });
  });

  test.each(["completed", "TASK_STATE_COMPLETED", 3])("the state %j is completed", async (state) => {
    expect((await sealedAfter((bundle) => Object.assign(taskOf(bundle).status, { state }))).notices).toEqual(
      [],
    );
  });

  test.each(["case_merkle_root", "case_root_leaf_count", "merkle_leaf_index", "merkle_proof"])(
    "a stale %s",
    async (name) => {
      const file = edited(BOUND, ({ events }) => Object.assign(events[1], { [name]: 99 }));
      expect(await resultOf(file, { files: [manifestFile(BOUND)] })).toMatchObject({
        decision: "SUPPORTED",
        notices: ["STALE_ANNOTATION"],
      });
    },
  );

  test("the bundle's own root decides only when there is no trusted one", async () => {
    const file = edited(BOUND, (bundle) => Object.assign(bundle, { case_merkle_root: "0".repeat(64) }));
    expect(await resultOf(file, { files: [manifestFile(BOUND)] })).toMatchObject({
      decision: "SUPPORTED",
      notices: ["STALE_ANNOTATION"],
    });
    expect((await resultOf(file)).reason_codes).toEqual(["CASE_ROOT_MISMATCH"]);
  });
});

describe("failures", () => {
  test.each([
    [
      "an Artifact without its data",
      "PAYLOAD_MISMATCH",
      (bundle) => Object.assign(taskOf(bundle).artifacts[0], { parts: [] }),
    ],
    ["a null payload", "PAYLOAD_MISMATCH", (bundle) => Object.assign(bundle.events[0], { payload: null })],
    ["a Task without its id", "RUNTIME_LINK_MISMATCH", (bundle) => delete taskOf(bundle).id],
    [
      "two exchanges for one event",
      "A2A_ENVELOPE_MISMATCH",
      (bundle) => bundle.a2a_exchanges.push(bundle.a2a_exchanges[0]),
    ],
    [
      "a task id with no exchange",
      "A2A_ENVELOPE_MISMATCH",
      (bundle) => Object.assign(bundle.events[0], { a2a_task_id: "t" }),
    ],
  ])("%s is %s", async (_, code, edit) => {
    expect((await sealedAfter(edit)).reason_codes).toEqual([code]);
  });

  test("snake_case identifiers and the message inside the request are read", async () => {
    const result = await sealedAfter((bundle) => {
      const { contextId, ...task } = taskOf(bundle);
      const exchange = Object.assign(bundle.a2a_exchanges[1], {
        a2a_request_message: null,
        a2a_task_response: task,
      });
      exchange.a2a_rpc_request.params.message = {
        message_id: bundle.events[2].a2a_message_id,
        context_id: contextId,
      };
    });
    expect(result).toMatchObject({ decision: "SUPPORTED", notices: [] });
  });

  test("two results that only amend each other rest on no order", async () => {
    const result = await sealedResult(
      draft("more/valid-amended-result", ({ events }) => {
        const [first, second] = events.filter((event) => event.event_type === "lab_result");
        first.predecessor_event_ids = [second.event_id, "evt-human_initiation"];
        events
          .find((event) => event.event_type === "insurance_claim")
          .predecessor_event_ids.push("evt-doctor_order");
      }),
    );
    expect(findingsOf(result).map(({ code }) => code)).toEqual(["BROKEN_PREDECESSOR", "BROKEN_PREDECESSOR"]);
  });

  test("sequences beyond 2^53 are compared exactly", async () => {
    const withSequences = (result, claim) =>
      sealedAfter(({ events }) => {
        events[2].sequence = `float:${result}`;
        events[3].sequence = `float:${claim}`;
      });
    expect((await withSequences("9007199254740992", "9007199254740993")).reason_codes).toEqual([]);
    expect((await withSequences("9007199254740993", "9007199254740993")).reason_codes).toEqual([
      "WRONG_ORDER",
    ]);
  });

  test("a manifest's envelope hashes must cover every exchange", async () => {
    const manifest = jsonFile("m.json", { ...parseKeepingFloats(manifestFile(PAPER)), envelope_hashes: {} });
    expect(
      findingsOf(await resultOf(bundleFile(PAPER), { files: [manifest] }), "A2A_ENVELOPE_MISMATCH"),
    ).toHaveLength(3);
  });

  test("a check reports its first 1,000 findings and counts them all", async () => {
    const { bundle } = await sealed(longDraft(1500));
    const { checks } = await resultOf(bundle, { caseId: "another" });
    const { findings, finding_count } = checks.find(({ id }) => id === "membership");
    expect([findings.length, finding_count]).toEqual([1000, 1504]);
  });
});

describe("profiles", () => {
  test("max and min", async () => {
    const strict = profileWith(({ node_types }) => Object.assign(node_types[2], { max: 1 }));
    expect((await sealedResult(draft("more/valid-two-results"), strict)).reason_codes).toEqual([
      "AMBIGUOUS_EVIDENCE",
    ]);
    const two = profileWith(({ node_types }) => Object.assign(node_types[2], { min: 2 }));
    expect((await sealedResult(draft(BOUND), two)).reason_codes).toEqual(["MISSING_LAB_RESULT"]);
    const optional = profileWith(({ node_types }) => Object.assign(node_types[0], { min: 0 }));
    expect((await sealedResult(draft("paper/02-missing-human-initiation"), optional)).decision).toBe(
      "SUPPORTED",
    );
  });

  test("a producer's own field names", async () => {
    const renamed = profileWith((profile) =>
      Object.assign(profile, { fields: { sequence: "seq", event_id: "id" } }),
    );
    const result = await sealedAfter((bundle) => {
      bundle.events = bundle.events.map(({ sequence, event_id, ...rest }) => ({
        ...rest,
        seq: sequence,
        id: event_id,
      }));
    }, renamed);
    expect(result.decision).toBe("SUPPORTED");
  });

  test("one that is named but not at hand is asked for, even if it came with the evidence", async () => {
    const custom = profileWith(() => {});
    const { bundle, manifest } = await sealed(draft(BOUND), { profile: custom });
    expect(await errorsOf([bundle, custom])).toEqual([
      expect.stringMatching(/commits to a profile .* not at hand/),
    ]);
    expect(await errorsOf(bundle, { files: [manifest] })).toEqual([
      expect.stringMatching(/names the profile “custom” .* not at hand/),
    ]);
    expect((await resultOf(bundle, { files: [manifest, custom] })).decision).toBe("SUPPORTED");
    expect((await resultOf(bundle, { files: [manifest], profile: "healthcare-claim" })).reason_codes).toEqual(
      ["PROFILE_MISMATCH"],
    );
  });

  test("the default is assumed only when nobody names one", async () => {
    expect((await resultOf(bundleFile(PAPER))).notices).toContain("PROFILE_ASSUMED");
    expect((await resultOf(bundleFile(BOUND))).notices).toEqual([]);
    expect((await resultOf(bundleFile("more/weaker-profile"))).profile.id).toBe("healthcare-claim-receipt");
  });

  test.each([
    ["/edges/3/to names the unknown type “x”", ({ edges }) => edges.push({ from: "lab_result", to: "x" })],
    [
      "a cycle through “lab_result” and “doctor_order”",
      ({ edges }) => edges.push({ from: "lab_result", to: "doctor_order" }),
    ],
    [
      "/fields/sequence names “merkle_leaf_index”, which no hash covers",
      (profile) => Object.assign(profile, { fields: { sequence: "merkle_leaf_index" } }),
    ],
    [
      "/node_types/3/reciept is not a member",
      ({ node_types }) => Object.assign(node_types[3], { reciept: true }),
    ],
    ["makes the claim optional", ({ node_types }) => Object.assign(node_types[3], { min: 0 })],
    ["below its min", ({ node_types }) => Object.assign(node_types[1], { max: 0 })],
    ["/claim_type is missing", (profile) => delete profile.claim_type],
  ])("is refused: %s", async (message, edit) => {
    expect(await errorsOf(bundleFile(BOUND), { profile: profileWith(edit) })).toEqual([
      expect.stringContaining(message),
    ]);
  });
});

test.each([
  [
    /event at \/events\/1 \(line \d+, column \d+\) has no event_id/,
    ({ events }) => delete events[1].event_id,
  ],
  [
    /\/events\/0\/sequence .* should be an integer but is 1\.0/,
    ({ events }) => Object.assign(events[0], { sequence: "float:1.0" }),
  ],
  [
    /\/events\/0\/event_hash .* 64 lower-case hex/,
    ({ events }) => Object.assign(events[0], { event_hash: events[0].event_hash.toUpperCase() }),
  ],
  [
    /\/events\/1\/predecessor_event_ids\/0 .* a string/,
    ({ events }) => Object.assign(events[1], { predecessor_event_ids: [1] }),
  ],
  [
    /\/events\/1\/predecessor_edge_hashes .* a list/,
    ({ events }) => Object.assign(events[1], { predecessor_edge_hashes: "" }),
  ],
  [/\/events\/4 .* should be an object/, ({ events }) => events.push(null)],
  [/\/events .* should be a list/, (bundle) => Object.assign(bundle, { events: {} })],
  [
    /caseverify-bundle\/2.* newer version/,
    (bundle) => Object.assign(bundle, { format: "caseverify-bundle/2" }),
  ],
])("a malformed bundle is an input error: %s", async (message, edit) => {
  expect(await errorsOf(edited(BOUND, edit))).toEqual([expect.stringMatching(message)]);
});
