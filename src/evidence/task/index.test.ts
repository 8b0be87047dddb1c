import { describe, expect, test } from "vitest";
import { draft, fixture, jsonFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { errorsOf, findingsOf, inputsOf, resultOf, sealed } from "../../../fixtures/judge.ts";
import { lacksShared, SHARED_NOTE, sharedFile } from "../../../fixtures/task-evidence/harness.ts";
import { AUTHORITY, acceptedTask, keyOf, plainTask, produce, URI } from "../../../fixtures/task-producer.ts";
import { caseMetadata } from "../../capture/step.ts";
import { createRecorder, verify } from "../../index.ts";
import { exitStatus } from "../../report/outcome.ts";
import { Workspace } from "../../verify/workspace.ts";

const TRUST = fixture("task-evidence/generated/trust.json");
const PROFILE = "healthcare-claim-receipt";
const CLAIM_TASK = "07f24e5d-1aa3-48f0-a7c5-eb3fe18cc3be";

const { a2a_context_id: contextId } = JSON.parse(textOf(draft("more/valid-bound"))).events[3];
const claimTask = (id = CLAIM_TASK) => ({ ...plainTask(id), contextId });

const properties = ({ checks }) =>
  Object.fromEntries(checks.slice(0, 10).map(({ id, status }) => [id, status]));

describe("opened as files", () => {
  const { cases } = JSON.parse(textOf(fixture("task-evidence/expected.json")));

  test.each(cases)("$input", async ({ input, trust, properties: expected, findings }) => {
    const report = await verify([fixture(`task-evidence/${input}`)], {
      files: trust ? [fixture(`task-evidence/${trust}`)] : [],
    });
    expect(report).toMatchObject({ errors: [], results: [{ kind: "task-evidence", decision: null }] });
    const [result] = report.results;
    expect([properties(result), [...result.reason_codes, ...result.notices].sort()]).toEqual([
      expected,
      findings,
    ]);
    if (Object.values(expected).includes("FAIL")) expect(exitStatus(report)).toBe(1);
  });

  test("trust settings in the same file are offered, and never trust by themselves", async () => {
    const file = jsonFile("task.json", { ...produce().wrapper, trustConfig: JSON.parse(textOf(TRUST)) });
    const workspace = new Workspace();
    const { report, offers } = await workspace.evaluate(inputsOf(file));
    expect([exitStatus(report), offers.length]).toEqual([3, 1]);
    const adopting = async (origin) =>
      exitStatus(
        (await workspace.evaluate({ ...inputsOf(file), adopted: { [offers[0].id]: origin } })).report,
      );
    expect([await adopting("own-records"), await adopting("sender")]).toEqual([0, 3]);
    expect(await errorsOf(file, { files: [file] })).toEqual([
      expect.stringContaining("never vouches for itself"),
    ]);
  });

  test.skipIf(lacksShared)(
    `the published vector anchors only with its trust given apart ${SHARED_NOTE}`,
    async () => {
      const [vector, trust] = ["positive_vector", "trust"].map((name) => ({
        name,
        bytes: sharedFile(`published/${name}.json`),
      }));
      expect([
        exitStatus(await verify([vector])),
        exitStatus(await verify([vector], { files: [trust] })),
      ]).toEqual([3, 0]);
    },
  );

  test("a forged Task cannot carry the real one to be compared in its place", async () => {
    const { final } = produce();
    const forged = { ...final, artifacts: [], finalTask: final };
    expect(await errorsOf(jsonFile("task.json", forged))).toEqual([
      expect.stringContaining("and another at /finalTask"),
    ]);
  });

  test("a Message is compared in the first Task too", async () => {
    const { wrapper, first } = produce();
    first.history[0].parts[0].text = "Delete the account.";
    expect(properties(await resultOf(jsonFile("task.json", wrapper))).taskBinding).toBe("FAIL");
  });

  test("a list of Tasks is read, and an issuer that is meant for a card fails none of them", async () => {
    const list = jsonFile("list.json", { jsonrpc: "2.0", id: 1, result: { tasks: [produce().final] } });
    const card = fixture("message-receipts/cards/valid.json");
    const { results } = await verify([list, card], { files: [TRUST], expectedCardIssuer: "freight.example" });
    expect(results.find(({ kind }) => kind === "task-evidence").anchored).toBe(true);
  });

  test("one key can be both the producer's and the log's", async () => {
    const keys = [keyOf("producer")];
    const settings = jsonFile("t.json", { authorizedSigners: { [AUTHORITY]: keys }, logKeys: { t: keys } });
    const result = await resultOf(jsonFile("task.json", produce().final), { files: [settings] });
    expect(properties(result)).toMatchObject({
      checkpointSignature: "PASS",
      identityAuthorityBinding: "PASS",
    });
  });

  test("evidence in a capture is a result of its own, which counts", async () => {
    const { final } = produce();
    final.artifacts[0].parts[0].text = "Lowered.";
    const lines = [
      { jsonrpc: "2.0", id: 1, method: "GetTask", params: { id: "t" } },
      { jsonrpc: "2.0", id: 1, result: final },
    ];
    const report = await verify(
      [textFile("log.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"))],
      { files: [TRUST] },
    );
    expect(report.results).toMatchObject([
      { kind: "traffic" },
      { kind: "task-evidence", parent: report.results[0].id, advisory: false },
    ]);
    expect([properties(report.results[1]).taskBinding, exitStatus(report)]).toEqual(["FAIL", 1]);
  });
});

describe("inside a case", () => {
  const sealedWith = (task, parts = draft("more/valid-bound")) =>
    sealed([parts, jsonFile("task.json", task)], { profile: PROFILE });
  const judged = ({ bundle, manifest }, keys = [TRUST]) => verify([bundle], { files: [manifest, ...keys] });

  test("a receipt supports the case, and leads to its own result", async () => {
    const { bundle, manifest } = await sealedWith(produce({}, claimTask()).final);
    const { report, allDetails } = await new Workspace().evaluate(inputsOf(bundle, [manifest, TRUST]));
    const [own, , receipt] = report.results;
    expect(own).toMatchObject({ decision: "SUPPORTED", notices: [] });
    expect(receipt).toMatchObject({ kind: "task-evidence", parent: own.id, advisory: true, anchored: true });
    expect(allDetails.get(own.id).inspect("evt-insurance_claim").related[0].resultId).toBe(receipt.id);
  });

  test("without trust settings it qualifies the decision, and leaves the exit status alone", async () => {
    const report = await judged(await sealedWith(produce({}, claimTask()).bundle), []);
    expect([report.results[0].notices, exitStatus(report)]).toEqual([["RECEIPT_NOT_VERIFIED"], 0]);
  });

  test("one that fails a property rejects the case, as its sealer is told", async () => {
    const { final } = produce({}, claimTask());
    final.artifacts[0].parts[0].text = "Lowered.";
    const parts = await sealedWith(final);
    expect([parts.reasonCodes, (await judged(parts)).results[0].reason_codes]).toEqual([
      ["INVALID_RECEIPT"],
      ["INVALID_RECEIPT"],
    ]);
  });

  test("one from another context or another authority rejects the case", async () => {
    const elsewhere = await judged(await sealedWith(produce({}, plainTask(CLAIM_TASK)).bundle));
    const { bundle, manifest } = await sealedWith(produce({}, claimTask()).bundle);
    const unexpected = await verify([bundle], {
      files: [manifest, TRUST],
      expectedAuthority: "someone.else",
    });
    expect(
      [elsewhere, unexpected].map(({ results }) => findingsOf(results[0], "INVALID_RECEIPT")[0].message),
    ).toEqual([
      expect.stringContaining("is for the context “c”"),
      expect.stringContaining("not from the authority that you expect"),
    ]);
  });

  test("one that leaves part of its Task unproven is not called verified", async () => {
    const { final } = produce({}, claimTask());
    final.artifacts[0].parts = [{ text: "Lowered." }, { data: {} }];
    expect((await judged(await sealedWith(final))).results[0].notices).toEqual(["RECEIPT_NOT_VERIFIED"]);
  });

  test("one for another task rejects the case", async () => {
    const other = textFile("draft.json", textOf(draft("more/valid-bound")).replaceAll(CLAIM_TASK, "other"));
    const { bundle } = await sealedWith(produce({}, claimTask("other")).final, other);
    const { receipts, events } = JSON.parse(textOf(bundle));
    const moved = draft("more/valid-bound", (into) => {
      into.receipts = receipts;
      into.events[3].receipt_sha256 = events[3].receipt_sha256;
    });
    const { results } = await judged(await sealed(moved, { profile: PROFILE }));
    expect(findingsOf(results[0])).toMatchObject([
      { code: "INVALID_RECEIPT", message: expect.stringContaining("is for the task “other”") },
    ]);
  });

  test("a streamed Task that we record is found in the exchanges, with its final reference", async () => {
    const plain = plainTask();
    plain.history.length = 1;
    Object.assign(plain.history[0].metadata, caseMetadata({ case_id: "c", event_type: "note" }));
    const { final } = produce({}, plain);
    const about = { taskId: final.id, contextId: final.contextId };
    const events = [
      { task: acceptedTask(plain) },
      ...final.artifacts.map((artifact) => ({ artifactUpdate: { ...about, artifact } })),
      { statusUpdate: { ...about, status: final.status, metadata: { [URI]: final.metadata[URI] } } },
    ];
    let log = "";
    const stream = events
      .map((result) => `data: ${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\n\n`)
      .join("");
    const agent = async () => new Response(stream, { headers: { "content-type": "text/event-stream" } });
    const body = JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "SendStreamingMessage",
      params: { message: plain.history[0] },
    });
    const recorder = createRecorder({
      write: (lines) => {
        log += lines;
      },
    });
    await (await recorder.fetch(agent)("https://agent.example/", { method: "POST", body })).text();
    const { results } = await judged(await sealed(textFile("log.jsonl", log)));
    expect(results.at(-1)).toMatchObject({
      kind: "task-evidence",
      advisory: true,
      anchored: true,
      reason_codes: [],
    });
  });
});
