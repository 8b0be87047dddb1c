import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import {
  codesOf,
  detailsOfAll,
  exampleKeys,
  failedIn,
  keysOf,
  nodeOf,
  ownFile,
  statesOf,
  verifyOne,
} from "../../../../fixtures/task-evidence/harness.ts";
import {
  AUTHORITY,
  digest,
  envelopeHeader,
  keyOf,
  Log,
  plainTask,
  produce,
  said,
  seal,
  sha,
  sign1,
  signedCapsule,
} from "../../../../fixtures/task-producer.ts";
import * as ed25519 from "../../../crypto/ed25519.ts";
import { taskEvidenceIn } from "../read/transport/document.ts";
import { attachedVerdict } from "./attached.ts";

// Thousands of edited copies keep the same few signatures, and checking one takes longer than all the rest.
const { verifiesEd25519 } = ed25519;
const verdicts = new Map();
beforeEach(() => {
  vi.spyOn(ed25519, "verifiesEd25519").mockImplementation((...parts) => {
    const key = parts.map((part) => Buffer.from(part).toString("base64")).join();
    if (!verdicts.has(key)) verdicts.set(key, verifiesEd25519(...parts));
    return verdicts.get(key);
  });
});

function edited(edit, options = {}, trust = {}) {
  const made = produce(options);
  edit(made);
  return verifyOne(made.wrapper, trust);
}

const stampOf = (bundle) => bundle.manifest.cllCheckpoint.witnesses[0];

describe("what the reference verifier lets through", () => {
  test("a swapped payload with a fresh evidence id", () => {
    const details = edited(({ bundle }) => {
      bundle.taskEvidencePayload.sealTime = "later";
      bundle.evidenceId = digest(bundle.taskEvidencePayload);
    });
    expect(statesOf(details)).toMatchObject({
      contentBinding: "PASS",
      producerSignature: "FAIL",
      localInclusion: "FAIL",
      identityAuthorityBinding: "INCONCLUSIVE",
    });
  });

  test("a fresh capsule that borrows another record's id, proof and receipt", () => {
    const borrow =
      (keepsId) =>
      ({ bundle }) => {
        bundle.taskEvidencePayload.sealTime = "later";
        bundle.evidenceId = digest(bundle.taskEvidencePayload);
        bundle.capsule = {
          ...signedCapsule(bundle.evidenceId),
          ...(keepsId && { capsule_id: bundle.capsule.capsule_id }),
        };
      };
    expect(failedIn(edited(borrow(true)))).toEqual(["producerSignature", "localInclusion"]);
    expect(failedIn(edited(borrow(false)))).toEqual(["localInclusion"]);
  });

  test("a history that was rewritten between two checkpoints", () => {
    const [log, honest] = [new Log("l"), new Log("l")];
    seal(plainTask("a"), { log: honest });
    seal(plainTask("b"), { log });
    log.last.signed = honest.last.signed;
    expect(codesOf(verifyOne(seal(plainTask(), { log })))).toEqual(["log-history"]);
  });

  test("a checkpoint under a key of its own choosing", () => {
    const check = (who, trust) =>
      statesOf(edited(() => {}, { log: new Log("l", who) }, trust)).checkpointSignature;
    const pinned = { keys: [...exampleKeys, ...keysOf({ logKeys: { l: [keyOf("log")] } })] };
    expect([check("stranger"), check("log", pinned), check("producer", pinned)]).toEqual([
      "INCONCLUSIVE",
      "PASS",
      "FAIL",
    ]);
  });

  test("a listed key id on a stranger's signature", () => {
    const details = edited(({ bundle }) => (bundle.capsule.key_id = keyOf("producer")), { who: "stranger" });
    expect(statesOf(details)).toMatchObject({
      producerSignature: "FAIL",
      identityAuthorityBinding: "INCONCLUSIVE",
    });
  });

  test.each(["leaf_index", "tree_size"])("a stamp with another %s", (name) =>
    expect(failedIn(edited(({ bundle }) => stampOf(bundle)[name]++))).toEqual(["externalRegistration"]),
  );

  test.each([
    ["a capsule that is text", (bundle) => (bundle.capsule = "x"), ["producerSignature", "localInclusion"]],
    [
      "a manifest that is a list",
      (bundle) => (bundle.manifest = []),
      ["localInclusion", "checkpointSignature"],
    ],
    [
      "an unknown canonical form",
      (bundle) => (bundle.capsule.canonicalization_id = "x"),
      ["producerSignature", "localInclusion"],
    ],
    [
      "upper-case hex",
      ({ capsule }) => (capsule.signature = capsule.signature.toUpperCase()),
      ["producerSignature"],
    ],
    [
      "bad hex in a proof",
      ({ manifest }) => manifest.localInclusionProof.witness.push("zz"),
      ["localInclusion"],
    ],
    [
      "a vast leaf index",
      ({ manifest }) => (manifest.localInclusionProof.leafIndex = 2 ** 52),
      ["localInclusion"],
    ],
    [
      "a missing member",
      ({ manifest }) => delete manifest.cllCheckpoint.timestamp,
      ["checkpointSignature", "externalRegistration"],
    ],
    [
      "stamps that are no list",
      ({ manifest }) => (manifest.cllCheckpoint.witnesses = 7),
      ["externalRegistration"],
    ],
    ["a fraction", (bundle) => (bundle.taskEvidencePayload.cost = 0.5), ["contentBinding"]],
  ])("%s fails the properties that read it", (_, edit, failed) =>
    expect(failedIn(edited(({ bundle }) => edit(bundle)))).toEqual(failed),
  );
});

test.each([
  ["a fourth protected label", [...envelopeHeader("producer"), [5, 0]], []],
  ["another content type", envelopeHeader("producer").with(1, [3, "text/plain"]), []],
  ["another key id", envelopeHeader("stranger"), []],
  ["an unprotected label", envelopeHeader("producer"), [[5, 0]]],
])("a well-signed envelope with %s fails", (_, header, unprotected) => {
  const details = edited(({ bundle: { capsule } }) => {
    capsule.signature = sign1(
      "producer",
      header,
      unprotected,
      new Uint8Array(Buffer.from(capsule.capsule_id, "hex")),
    ).toString("hex");
  });
  expect(failedIn(details)).toEqual(["producerSignature"]);
});

test("stamps: one witnessed is enough, a stub never counts, and only so many are examined", () => {
  const state = (list) =>
    statesOf(edited(({ bundle }) => (bundle.manifest.cllCheckpoint.witnesses = list(stampOf(bundle)))))
      .externalRegistration;
  expect(state((good) => [{}, good])).toBe("PASS");
  expect(state((good) => [{ ...good, ts_url: "x" }, {}])).toBe("FAIL");
  expect(state((good) => [{ ...good, is_stub: true }])).toBe("NOT_PRESENT");
  expect(state((good) => [...Array(2000).fill({ ...good, ts_url: "x" }), good])).toBe("INCONCLUSIVE");
});

test.each([
  ["another id", "FAIL", (task) => (task.id = "x")],
  ["another context", "FAIL", (task) => (task.contextId = "x")],
  ["another state", "FAIL", (task) => (task.status.state = "TASK_STATE_FAILED")],
  ["other text", "FAIL", (task) => (task.history[1].parts[0].text = "x")],
  ["text that claims to be redacted", "FAIL", (task) => (task.history[1].parts[0].text = "[redacted]")],
  ["another role", "FAIL", (task) => (task.history[1].role = "ROLE_USER")],
  ["another order", "FAIL", (task) => task.history.reverse()],
  ["an added user Message", "FAIL", (task) => task.history.push(said("x", "USER", "And more."))],
  ["other text under a repeated id", "FAIL", (task) => task.history.push(said("m2", "USER", "Nine."))],
  [
    "other text in a status Message with a known id",
    "FAIL",
    (task) => (task.status.message = said("m1", "AGENT", "x")),
  ],
  ["an added Artifact", "FAIL", (task) => task.artifacts.unshift({ artifactId: "x", parts: [] })],
  [
    "a repeated Artifact id",
    "FAIL",
    (task) => task.artifacts.push({ ...task.artifacts[0], parts: [{ text: "x" }] }),
  ],
  ["a removed Artifact", "FAIL", (task) => task.artifacts.shift()],
  ["a renamed Artifact", "FAIL", (task) => (task.artifacts[0].name = "x")],
  [
    "two Artifacts of the name",
    "FAIL",
    (task) =>
      task.artifacts.unshift({ ...Object.assign(task.artifacts[0], { artifactId: "x" }), artifactId: "y" }),
  ],
  ["trimmed history", "INCONCLUSIVE", (task) => task.history.shift()],
  ["an added agent Message", "INCONCLUSIVE", (task) => (task.status.message = said("x", "AGENT", "Done."))],
  ["a data Part", "INCONCLUSIVE", (task) => task.history[0].parts.push({ data: {} })],
  [
    "an address beside the text",
    "INCONCLUSIVE",
    (task) => (task.artifacts[0].parts[0].url = "https://x.example"),
  ],
  [
    "text slipped in beside the bundle",
    "INCONCLUSIVE",
    (task) => task.artifacts[1].parts.push({ text: "Approved." }),
  ],
  ["a status Message that history has", "PASS", (task) => (task.status.message = task.history[1])],
  [
    "the spelling of v0.3",
    "PASS",
    (task) => {
      task.status.state = "completed";
      for (const message of task.history) message.role = message.role.slice(5).toLowerCase();
    },
  ],
])("a Task with %s: %s", (_, status, edit) => {
  const { final } = produce();
  edit(final);
  expect(statesOf(verifyOne(final)).taskBinding).toBe(status);
});

test("another policy proves no content, and another authority than the expected one fails", () => {
  expect(statesOf(edited(() => {}, { payload: { capturePolicyId: "own" } })).taskBinding).toBe(
    "INCONCLUSIVE",
  );
  expect(
    [AUTHORITY, "other"].map((expectedAuthority) => failedIn(edited(() => {}, {}, { expectedAuthority }))),
  ).toEqual([[], ["taskBinding"]]);
});

describe("trust", () => {
  const under = (change, asOf) => {
    const states = statesOf(
      edited(() => {}, {}, { keys: exampleKeys.map((key) => ({ ...key, ...change })), asOf }),
    );
    return [states.identityAuthorityBinding, states.checkpointSignature, states.externalRegistration];
  };

  test("a key counts only in its role, and for whom it is listed", () => {
    expect(under({ role: "preserver" })).toEqual(["NOT_CHECKED", "INCONCLUSIVE", "INCONCLUSIVE"]);
    expect(under({ for: undefined })).toEqual(["NOT_CHECKED", "INCONCLUSIVE", "INCONCLUSIVE"]);
    expect(under({ for: "other" })).toEqual(["FAIL", "INCONCLUSIVE", "INCONCLUSIVE"]);
  });

  test("a key outside its period, or with no time to judge it by, neither passes nor accuses", () => {
    const period = { not_after: "2026-01-01T00:00:00Z" };
    expect(under(period, "2025-01-01T00:00:00Z")).toEqual(["PASS", "PASS", "PASS"]);
    expect(under(period, "2027-01-01T00:00:00Z")).toEqual(Array(3).fill("INCONCLUSIVE"));
    expect(under(period)).toEqual(["NOT_CHECKED", "INCONCLUSIVE", "INCONCLUSIVE"]);
  });

  test("settings in the same file are offered and stay unused", () => {
    const evidence = taskEvidenceIn(
      nodeOf({ ...produce().wrapper, trustConfig: JSON.parse(ownFile("generated/trust.json")) }),
      "x",
    );
    expect(evidence.offeredTrust.get("authorizedSigners")).toBeDefined();
    expect(detailsOfAll([evidence], { keys: [] })[0].result.anchored).toBe(false);
  });
});

test.each([
  ["sound", "verified", "t", () => {}],
  ["under no keys", "unverified", "t", () => {}, { keys: [] }],
  ["of another profile", "unverified", undefined, ({ bundle }) => (bundle.recordProfile = "x")],
  ["with an edited payload", "invalid", "t", ({ bundle }) => (bundle.taskEvidencePayload.taskId = "x")],
  ["with a broken rule", "invalid", "t", ({ bundle }) => (bundle.coreManifestDigest = sha("x"))],
  [
    "with no capsule",
    "invalid",
    undefined,
    ({ bundle, restate }) => {
      restate({ evidenceStatus: "EVIDENCE_STATUS_FAILED", failureReason: "X: no" });
      bundle.capsule = null;
    },
  ],
  ["still pending", "invalid", undefined, ({ wrapper }) => delete wrapper.finalTask],
])("as a receipt, evidence %s is %s", (_, standing, taskId, edit, trust = undefined) => {
  const verdict = attachedVerdict(edited(edit, {}, trust));
  expect([verdict.standing, verdict.task?.id, verdict.resultId]).toEqual([standing, taskId, "r0"]);
});

describe("seeded changes", () => {
  const { finalTask } = JSON.parse(ownFile("generated/ok-multi-turn.json"));
  const [part] = finalTask.artifacts.at(-1).parts;
  const sound = {
    ...finalTask,
    artifacts: finalTask.artifacts.with(-1, {
      ...finalTask.artifacts.at(-1),
      parts: [{ mediaType: part.mediaType, data: JSON.parse(atob(part.raw)) }],
    }),
  };
  const pathsIn = (value, path = []) => [
    path,
    ...(typeof value === "object" && value
      ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
      : []),
  ];
  const at = (path, root = sound) => path.reduce((value, key) => value[key], root);
  const changed = (path, value) => {
    const copy = structuredClone(sound);
    at(path.slice(0, -1), copy)[path.at(-1)] = value;
    return copy;
  };
  const paths = pathsIn(sound).slice(1);
  const scalars = (pattern) =>
    paths.filter((path) => pattern.test(path.join(".")) && typeof at(path) !== "object");
  const passing = (details) =>
    details.result.checks.slice(0, 10).filter(({ status }) => status === "PASS").length;
  const nudged = (value, place, step) => {
    if (typeof value !== "string") return typeof value === "number" ? value + step : !value;
    const index = place % Math.max(value.length, 1);
    return (
      value.slice(0, index) +
      [..."0123456789abcdef"].filter((digit) => digit !== value[index])[step - 1] +
      value.slice(index + 1)
    );
  };
  const forEach = (list, check) => {
    expect(list.length).toBeGreaterThan(30);
    for (const path of list)
      fc.assert(
        fc.property(fc.noBias(fc.nat()), fc.integer({ min: 1, max: 15 }), (place, step) =>
          check(verifyOne(changed(path, nudged(at(path), place, step))), path.join(".")),
        ),
        { numRuns: 3 },
      );
  };

  test("any change to a signed or committed value costs a property", () => {
    expect(passing(verifyOne(sound))).toBe(7);
    const signed =
      /data\.(taskEvidencePayload|evidenceId|capsule|manifest\.(cllCheckpoint|localInclusionProof))|^(id|contextId|status\.state)$|^history\.\d\.(messageId|role|parts)|^artifacts\.[01]\.(name|parts)/;
    forEach(scalars(signed), (details, path) => void expect(passing(details), path).toBeLessThan(7));
  });

  test("any change to the rest of the manifest is a finding", () =>
    forEach(
      scalars(/data\.manifest\.(?!cllCheckpoint|localInclusionProof)/),
      (details, path) => void expect(codesOf(details), path).toContain("manifest-digest"),
    ));

  test("every byte of the envelope and of the receipt counts", () => {
    for (const [pattern, encoding] of [
      [/capsule\.signature$/, "hex"],
      [/cllCheckpoint.*receipt_b64$/, "base64"],
    ]) {
      const [path] = scalars(pattern);
      const bytes = Buffer.from(at(path), encoding);
      for (const [index, bit] of fc.sample(fc.nat(7), bytes.length).entries()) {
        const flipped = Buffer.from(bytes.with(index, bytes[index] ^ (1 << bit))).toString(encoding);
        expect(failedIn(verifyOne(changed(path, flipped))), `${encoding} ${index}`).toHaveLength(1);
      }
    }
  });

  test("any value of any type anywhere leaves ten properties and views that open", () => {
    const junk = fc.oneof(
      fc.constantFrom(undefined, null, "", [], {}, [[]], [null], -1, 1e300, true),
      fc.jsonValue({ maxDepth: 2 }),
    );
    fc.assert(
      fc.property(fc.noBias(fc.constantFrom(...paths)), junk, (path, value) => {
        const details = verifyOne({ finalTask: changed(path, value), firstTask: produce().first });
        const { nodes, edges } = details.graph();
        expect([...nodes, ...edges].filter(({ key }) => !details.inspect(key))).toEqual([]);
        expect(details.detailViews()[0].rows).toHaveLength(10);
        for (const { status, findings } of details.result.checks.slice(0, 10))
          expect(findings.length > 0).toBe(status === "FAIL");
      }),
      { numRuns: 250 },
    );
  });
});
