import { describe, expect, test } from "vitest";
import {
  codesOf,
  failedIn,
  statesOf,
  verifyAll,
  verifyOne,
} from "../../../../fixtures/task-evidence/harness.ts";
import {
  acceptedTask,
  carrying,
  Log,
  plainTask,
  produce,
  requirement,
  seal,
  sha,
  URI,
} from "../../../../fixtures/task-producer.ts";

const OTHER = sha("other");
const withoutEvidence = ({ final }) => {
  delete final.metadata;
  final.artifacts.pop();
};
const citing = (id) => ({ trace: { steps: [{ additional_attributes: { [`${URI}#evidenceId`]: id } }] } });

test.each([
  ["nothing wrong", [], () => {}],
  ["another version", ["unknown-profile"], ({ bundle }) => (bundle.extensionVersion = "2")],
  ["another profile", ["unknown-profile"], ({ bundle }) => (bundle.recordProfile = "x")],
  ["an added member in the manifest", ["manifest-digest"], ({ bundle }) => (bundle.manifest.more = 1)],
  [
    "another payload in the manifest",
    ["manifest-digest", "payload-copies"],
    ({ bundle }) => (bundle.manifest.taskEvidencePayload.taskId = "x"),
  ],
  [
    "another policy in the manifest",
    ["manifest-digest", "payload-copies"],
    ({ bundle }) => (bundle.manifest.capturePolicyId = "x"),
  ],
  [
    "another envelope in the manifest",
    ["envelope-copies", "manifest-digest"],
    ({ bundle }) => (bundle.manifest.producerEnvelope.keyId = OTHER),
  ],
  ...["evidenceId", "coreManifestDigest", "recordProfile", "terminalState"].map((name) => [
    `another ${name} in the reference`,
    ["reference-mismatch"],
    ({ final }) => (final.metadata[URI][name] = OTHER),
  ]),
  [
    "two statuses",
    ["reference-mismatch"],
    ({ bundle }) => (bundle.taskEvidenceReference.evidenceStatus = "EVIDENCE_STATUS_SIGNED_RECORD"),
  ],
  ["a loose bundle that is the same", [], ({ wrapper, bundle }) => (wrapper.evidenceBundle = bundle)],
  [
    "a loose bundle that differs",
    ["bundle-copies"],
    ({ wrapper, bundle }) => (wrapper.evidenceBundle = { ...bundle, more: 1 }),
  ],
  [
    "a first checkpoint with a predecessor",
    ["log-history", "manifest-digest"],
    ({ bundle: { manifest } }) => (manifest.priorCheckpoint = manifest.cllCheckpoint),
  ],
  [
    "a claim of continuity",
    ["status-overclaimed"],
    ({ restate }) => restate({ evidenceStatus: "EVIDENCE_STATUS_CONTINUITY_WITNESSED" }),
  ],
  ["no activation", ["not-activated"], ({ final }) => delete final.history[0].extensions],
  ["no acceptance", ["no-acceptance"], ({ first }) => delete first.metadata],
  [
    "no acceptance of a preference",
    [],
    ({ first, asked }) => {
      delete first.metadata;
      asked.requirement = "PREFERRED";
    },
  ],
  ["a first Task that is already finished", [], ({ wrapper, final }) => (wrapper.firstTask = final)],
  [
    "the first Task of another",
    [],
    ({ first }) => {
      delete first.metadata;
      first.id = "other";
    },
  ],
  ...["recordProfile", "minimumEvidence", "maximumRegistrationDelaySeconds"].map((name) => [
    `another ${name} accepted`,
    ["acceptance-differs"],
    ({ first }) => (first.metadata[URI].evidenceAcceptance[name] = 5),
  ]),
  [
    "an open term that changes",
    ["acceptance-differs"],
    ({ first, final, asked }) => {
      delete asked.maximumRegistrationDelaySeconds;
      final.metadata[URI].evidenceAcceptance = {
        ...first.metadata[URI].evidenceAcceptance,
        maximumRegistrationDelaySeconds: 5,
      };
    },
  ],
  [
    "a requirement repeated",
    [],
    ({ final }) => Object.assign(final.history[2], requirement({ minimumEvidence: undefined })),
  ],
  [
    "a requirement relaxed",
    ["requirement-changed"],
    ({ final }) => Object.assign(final.history[2], requirement({ requirement: "PREFERRED" })),
  ],
  ["a sound pause", [], ({ wrapper, final }) => (wrapper.firstTask = acceptedTask(final, "INPUT_REQUIRED"))],
  [
    "a status at a pause",
    ["evidence-on-pause"],
    ({ first }) => {
      first.status.state = "TASK_STATE_AUTH_REQUIRED";
      first.metadata[URI].evidenceStatus = "EVIDENCE_STATUS_SIGNED_RECORD";
    },
  ],
  [
    "a bundle at a pause",
    ["evidence-on-pause"],
    ({ first, final }) =>
      Object.assign(first, { status: { state: "TASK_STATE_INPUT_REQUIRED" }, artifacts: final.artifacts }),
  ],
  [
    "pending at the end",
    ["pending-on-terminal"],
    ({ restate }) => restate({ evidenceStatus: "EVIDENCE_STATUS_PENDING" }),
  ],
  [
    "an unknown status",
    ["pending-on-terminal"],
    ({ restate }) => restate({ evidenceStatus: "SIGNED_RECORD" }),
  ],
  ["no evidence", ["evidence-missing"], withoutEvidence],
  [
    "a bundle behind an address",
    ["evidence-missing", "status-overclaimed"],
    ({ final }) => {
      const [part] = final.artifacts.at(-1).parts;
      Object.assign(part, { data: undefined, url: "https://files.example/bundle.json" });
    },
  ],
  [
    "a reference that names another Artifact",
    ["evidence-missing", "status-overclaimed"],
    ({ restate }) => restate({ evidenceArtifactId: "x" }),
  ],
  [
    "a failure with no reason",
    ["evidence-failed", "failure-untyped"],
    ({ restate }) => restate({ evidenceStatus: "EVIDENCE_STATUS_FAILED" }),
  ],
  [
    "a lower level",
    ["below-minimum"],
    ({ restate }) => restate({ evidenceStatus: "EVIDENCE_STATUS_SIGNED_RECORD" }),
  ],
  ["another delivery", ["delivery-mode"], ({ restate }) => restate({ deliveryMode: "INLINE_METADATA" })],
  [
    "a citation of itself",
    ["trace-self-citation"],
    ({ final, bundle }) => (final.history[1].metadata = citing(bundle.evidenceId)),
  ],
  [
    "a preference that was not met",
    ["evidence-not-produced"],
    (made) => {
      withoutEvidence(made);
      delete made.first.metadata;
      made.asked.requirement = "PREFERRED";
    },
  ],
  ["another Artifact id", ["artifact-by-name"], ({ final }) => (final.artifacts[0].artifactId = "x")],
])("%s gives %j, and fails no property", (_, codes, edit) => {
  const made = produce();
  edit(made);
  const details = verifyOne(made.wrapper);
  expect(codesOf(details)).toEqual(codes);
  expect(failedIn(details)).toEqual([]);
  const { nodes, edges } = details.graph();
  const marked = [...nodes, ...edges].filter(({ mark }) => mark !== "none").map(({ key }) => key);
  for (const finding of [...details.findings.values()].flat())
    expect(marked).toEqual(expect.arrayContaining([...finding.nodes, ...finding.edges]));
});

test("the three notes are notices", () => {
  const { wrapper, final, restate } = produce();
  restate({ evidenceStatus: "EVIDENCE_STATUS_FAILED", failureReason: "X: no" });
  final.artifacts[0].artifactId = "x";
  expect(verifyOne(wrapper).result).toMatchObject({
    reason_codes: [],
    notices: ["artifact-by-name", "evidence-failed"],
  });
});

test("a Message that is in the transcript twice breaks the sequence", () => {
  const task = plainTask();
  task.history[2].messageId = "m1";
  expect(codesOf(verifyOne(produce({}, task).wrapper))).toEqual(["sequence-broken"]);
});

test("a rule whose inputs are missing is not checked, and says why", () => {
  const details = verifyOne(produce().bundle);
  const unchecked = [
    "taskBinding",
    "advertisement",
    "request",
    "acceptance",
    "pauses",
    "terms",
    "citations",
    "open-records",
    "interim-records",
  ];
  expect(unchecked.filter((id) => statesOf(details)[id] !== "NOT_CHECKED")).toEqual([]);
  expect(details.result.checks.find(({ id }) => id === "status").summary).toMatch(
    "Not checked, because the finished Task is not here",
  );
});

describe("records that are open together", () => {
  const codesAcross = (documents, trust) => verifyAll(documents, trust).map(codesOf);
  const sealed = (id, options) => seal(plainTask(id), options);

  test("one key, log and size with two roots is a fork, seen through a prior checkpoint too", () => {
    const log = new Log("l");
    const [first, second, rival] = [
      sealed("a", { log }),
      sealed("b", { log }),
      sealed("c", { log: new Log("l") }),
    ];
    expect(codesAcross([first, second, first])).toEqual([[], [], []]);
    expect(codesAcross([first, rival])).toEqual([["log-fork"], ["log-fork"]]);
    expect(codesAcross([second, rival])).toEqual([["log-fork"], ["log-fork"]]);
    expect(verifyAll([first, rival])[0].inspect("checkpoint").related[0].resultId).toBe("r1");
  });

  test("a stranger cannot make a producer look forked or two-faced", () => {
    const own = sealed("a", { log: new Log("l") });
    const forged = sealed("a", {
      log: new Log("l", "stranger"),
      who: "stranger",
      payload: { sealTime: "x" },
    });
    const relabelled = structuredClone(forged);
    relabelled.capsule.key_id = relabelled.manifest.cllCheckpoint.key_id = own.capsule.key_id;
    const interim = seal(plainTask("a", "INPUT_REQUIRED"), {
      log: new Log("m", "stranger"),
      who: "stranger",
    });
    expect(codesAcross([own, forged, relabelled, interim])[0]).toEqual([]);
  });

  test("two terminal records of one Task are rivals", () => {
    const log = new Log();
    expect(codesAcross([sealed("a", { log }), sealed("a", { log, payload: { sealTime: "x" } })])).toEqual([
      ["rival-record"],
      ["rival-record"],
    ]);
  });

  function paused({ between = false, cites = true, id = "t", terminalLog = undefined } = {}) {
    const log = new Log("l");
    const interim = seal(plainTask("t", "INPUT_REQUIRED"), { log });
    if (between) sealed("other", { log });
    return [
      interim,
      sealed(id, { log: terminalLog ?? log, payload: cites ? { earlier: [interim.evidenceId] } : {} }),
    ];
  }

  test.each([
    ["joined by a proof", {}, "PASS", "No fault"],
    ["with no proof between them", { between: true }, "INCONCLUSIVE", "no consistency proof"],
    ["not cited", { cites: false }, "FAIL", "does not cite"],
    ["of another Task", { id: "u" }, "FAIL", "another Task"],
    ["in another log", { terminalLog: new Log("m") }, "FAIL", "different logs"],
  ])("an interim record %s", (_, options, status, words) => {
    for (const { result } of verifyAll(paused(options))) {
      const check = result.checks.find(({ id }) => id === "interim-records");
      expect([check.status, result.reason_codes]).toEqual([
        status,
        status === "FAIL" ? ["interim-mismatch"] : [],
      ]);
      expect(check.findings[0]?.message ?? check.summary).toMatch(words);
    }
  });

  test("an interim record that was logged after the terminal one", () => {
    const log = new Log();
    const earlier = [seal(plainTask("t", "INPUT_REQUIRED")).evidenceId];
    const [terminal] = verifyAll([
      sealed("t", { log, payload: { earlier } }),
      seal(plainTask("t", "INPUT_REQUIRED"), { log }),
    ]);
    expect(terminal.findings.get("interim-records")[0].message).toMatch("later than");
  });

  test("a cited record is linked when it is open, and not when it only claims the id", () => {
    const callee = sealed("callee");
    const task = plainTask();
    task.artifacts.push({
      artifactId: "trace",
      name: "trace",
      parts: [{ data: [citing(callee.evidenceId), citing(OTHER)] }],
    });
    const [caller, cited] = verifyAll([
      carrying(task, seal(task)),
      callee,
      { ...sealed("x"), evidenceId: OTHER },
    ]);
    expect(
      caller
        .detailViews()
        .find(({ id }) => id === "citations")
        .rows.map(({ resultId }) => resultId),
    ).toEqual(["r1", undefined]);
    expect(caller.inspect("task").related[0].resultId).toBe("r1");
    expect(cited.inspect("evidence-id").related[0].resultId).toBe("r0");
  });
});
