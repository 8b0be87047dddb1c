import { describe, expect, test } from "vitest";
import {
  codesOf,
  detailsOfAll,
  failedIn,
  nodeOf,
  statesOf,
  verifyOne,
} from "../../../../../fixtures/task-evidence/harness.ts";
import {
  acceptedTask,
  MEDIA_TYPE,
  PROFILE,
  plainTask,
  produce,
  said,
  URI,
} from "../../../../../fixtures/task-producer.ts";
import { card, task as plainReply, reply, rpc, send } from "../../../../../fixtures/traffic.ts";
import { readHar } from "../../../../a2a/har.ts";
import { readLog } from "../../../../a2a/log.ts";
import { readPreserved } from "../../../../a2a/preserved.ts";
import { finish } from "../../../../base/job.ts";
import { taskEvidenceInCapture } from "./capture.ts";
import { taskEvidenceIn } from "./document.ts";

const offer = (recordProfiles = [PROFILE]) => ({ extensions: [{ uri: URI, params: { recordProfiles } }] });

describe("a document", () => {
  const withRaw = (raw) => {
    const { final, bundle } = produce();
    final.artifacts[1].parts = [{ mediaType: MEDIA_TYPE, raw: raw(JSON.stringify(bundle)) }];
    return verifyOne(final);
  };

  test("a Task is found bare, wrapped and in a JSON-RPC result", () => {
    const { final } = produce();
    for (const document of [final, { task: final }, reply(final), reply({ task: final })])
      expect(verifyOne(document).result).toMatchObject({ anchored: true, subject: "t", reason_codes: [] });
  });

  test("nothing else is claimed", () => {
    const agentCard = JSON.parse(card("a", offer()).response.content.text);
    const others = [
      plainReply("COMPLETED").task,
      agentCard,
      { log: { entries: [] } },
      [],
      "x",
      { evidenceId: "e" },
      { evidenceBundle: {} },
    ];
    expect(others.filter((other) => taskEvidenceIn(nodeOf(other), "x"))).toEqual([]);
  });

  test("raw bytes may be in either base64, and those that cannot be read pass nothing", () => {
    expect(withRaw((text) => Buffer.from(text).toString("base64url")).result.anchored).toBe(true);
    for (const raw of [
      () => "???",
      (text) => btoa(text.slice(1)),
      (text) => btoa(text.replace("{", '{"evidenceId":"x",')),
    ])
      expect(Object.values(statesOf(withRaw(raw))).slice(0, 10)).toEqual([
        "FAIL",
        ...Array(9).fill("NOT_CHECKED"),
      ]);
  });

  test("a finding points into the input, and on into an encoded bundle", () => {
    const { bundle } = produce();
    bundle.taskEvidencePayload.taskId = "x";
    const [details] = detailsOfAll([taskEvidenceIn(nodeOf(bundle), "case.json", "/receipts/0/content")]);
    expect(details.findings.get("contentBinding")).toMatchObject([
      { input: "case.json", path: "/receipts/0/content/evidenceId", recorded: bundle.evidenceId },
    ]);
    const [finding] = withRaw(() => btoa(JSON.stringify(bundle))).findings.get("contentBinding");
    expect(finding).toMatchObject({
      path: "/artifacts/1/parts/0/raw",
      message: expect.stringContaining("/evidenceId"),
    });
  });

  test("a bundle is not compared with a first Task that is still running", () => {
    const { first, bundle } = produce();
    expect(statesOf(verifyOne({ firstTask: first, evidenceBundle: bundle })).taskBinding).toBe("NOT_CHECKED");
  });

  test("a Task of 50,000 Messages and Artifacts is compared whole, and reported in bounds", () => {
    const task = plainTask();
    for (let index = 0; index < 25_000; index++) {
      task.history.push(said(`x${index}`, "USER", "x"));
      task.artifacts.push({ artifactId: `x${index}`, name: "x", parts: [{ text: "x" }] });
    }
    const { final } = produce({}, task);
    for (const { parts } of final.history) parts[0].text = "y";
    const details = verifyOne(final);
    expect(details.result.checks[2]).toMatchObject({ finding_count: 25_003, findings: { length: 1000 } });
    expect(details.detailViews()[2].steps).toHaveLength(500);
  });
});

describe("a capture", () => {
  const inCapture = (capture) => detailsOfAll(taskEvidenceInCapture(finish(capture), "capture"));
  const inHar = (entries) => inCapture(readHar(nodeOf({ log: { entries } })));
  const outcome = (entries) =>
    inHar(entries).map((details) => [statesOf(details).taskBinding, ...codesOf(details)]);
  const { final, first } = produce();
  const [opening, question, answer] = final.history;
  const paused = acceptedTask(final, "INPUT_REQUIRED", 2);
  const open = (result, options) => rpc("SendMessage", { message: opening }, result, options);
  const resume = (result, message = answer) =>
    rpc("SendMessage", { message: { ...message, taskId: "t" } }, result);
  const get = (result, options) => rpc("GetTask", { id: "t" }, result, options);
  const event = (kind, more) => ({ [kind]: { taskId: "t", contextId: "c", ...more } });
  const artifactEvents = final.artifacts.map((artifact) => event("artifactUpdate", { artifact }));
  const ending = event("statusUpdate", { status: final.status, metadata: final.metadata });
  const streamed = (events) => [
    rpc("SendStreamingMessage", { message: opening }, [
      { task: first },
      event("statusUpdate", { status: { ...paused.status, message: question } }),
    ]),
    rpc("SendStreamingMessage", { message: { ...answer, taskId: "t" } }, events),
  ];
  const working = { task: acceptedTask(final, "WORKING", 3) };

  test("a whole conversation checks the card, the acceptance and the pause", () => {
    const [details, ...others] = inHar([
      card("a", offer()),
      send(plainReply("COMPLETED", { id: "plain" })),
      open({ task: paused }),
      resume({ task: final }),
      get(final),
    ]);
    expect(others).toEqual([]);
    expect(statesOf(details)).toMatchObject({
      taskBinding: "PASS",
      advertisement: "PASS",
      request: "PASS",
      acceptance: "PASS",
      pauses: "PASS",
    });
    expect(details.detailViews()[2].steps.map(({ title }) => title)).toEqual([
      "Message m0",
      "Message m1",
      "Paused: input required",
      "Message m2",
      "Artifact summary",
      "Completed",
    ]);
  });

  test("traffic without the extension gives nothing", () =>
    expect(inHar([card("a", offer()), send(plainReply("COMPLETED"))])).toEqual([]));

  test("a card accuses only if it is the agent's own, was seen before, and is all that there is", () => {
    const call = open({ task: final });
    expect(outcome([card("a", {}), call])).toEqual([["PASS", "not-advertised"]]);
    expect(outcome([card("a", offer(["other"])), call])).toEqual([["PASS", "not-advertised"]]);
    for (const entries of [
      [card("b", {}), call],
      [call, card("a", {})],
      [card("a", { extendedAgentCard: true }), call],
    ])
      expect(statesOf(inHar(entries)[0]).advertisement).toBe("NOT_CHECKED");
  });

  test("a Message in place of a required Task", () =>
    expect(outcome([open({ message: question })])).toEqual([["NOT_PRESENT", "direct-message"]]));

  test("only the answer to the opening Message must hold the acceptance", () => {
    const silent = { ...first, metadata: undefined };
    expect(outcome([open({ task: silent }), get(final)])).toEqual([["PASS", "no-acceptance"]]);
    expect(outcome([get(silent), get(final)])).toEqual([["PASS"]]);
    expect(outcome([resume({ task: silent }), get(final)])).toEqual([["PASS"]]);
  });

  test("what the client sent counts, whatever the server's history says", () => {
    expect(outcome([resume({ task: final }, said("m2", "USER", "Nine."))])).toEqual([["FAIL"]]);
    expect(outcome([resume(working, said("hidden", "USER", "Stop.")), get(final)])).toEqual([["FAIL"]]);
    expect(outcome([open({ task: paused }), resume({ task: { ...final, history: [] } })])).toEqual([
      ["PASS"],
    ]);
    expect(outcome([get(final), resume({ task: final }, said("late", "USER", "Thanks."))])).toEqual([
      ["PASS"],
    ]);
  });

  test("a later copy of the finished Task may say less, but not something else", () => {
    const edited = {
      ...final,
      artifacts: final.artifacts.with(0, { ...final.artifacts[0], parts: [{ text: "x" }] }),
    };
    expect(outcome([get(final), get(edited)])).toEqual([["FAIL"]]);
    expect(
      outcome([rpc("ListTasks", {}, { tasks: [{ ...final, artifacts: [], history: [] }] }), get(final)]),
    ).toEqual([["PASS"]]);
  });

  test("a capture that lacks the end, or the Artifacts, accuses no one", () => {
    expect(outcome([open({ task: first })])).toEqual([["NOT_PRESENT"]]);
    expect(
      outcome([open({ task: first }), rpc("ListTasks", {}, { tasks: [{ ...final, artifacts: [] }] })]),
    ).toEqual([["NOT_PRESENT"]]);
    expect(outcome(streamed([ending]))).toEqual([["NOT_PRESENT"]]);
    expect(outcome(streamed([working, "{broken", artifactEvents[1], ending]))).toEqual([["INCONCLUSIVE"]]);
  });

  test("a stream is put together from its events", () => {
    expect(outcome(streamed([working, ...artifactEvents, ending]))).toEqual([["PASS"]]);
    expect(
      outcome(streamed([working, ...artifactEvents, event("statusUpdate", { status: final.status })])),
    ).toEqual([["PASS"]]);
    expect(outcome(streamed([working, ...artifactEvents, { task: { ...final, artifacts: [] } }]))).toEqual([
      ["PASS"],
    ]);
    expect(outcome(streamed([working, artifactEvents[1], ending]))).toEqual([["FAIL"]]);
    expect(outcome(streamed([working, event("statusUpdate", { status: final.status })]))).toEqual([
      ["NOT_PRESENT", "evidence-missing"],
    ]);
  });

  test("chunks that match only when run together are unproven, and other chunks differ", () => {
    const chunks = (...texts) =>
      texts.map((text, index) =>
        event("artifactUpdate", {
          artifact: { ...final.artifacts[0], parts: [{ text }] },
          append: index > 0,
        }),
      );
    expect(outcome(streamed([working, ...chunks("Rai", "sed."), artifactEvents[1], ending]))).toEqual([
      ["INCONCLUSIVE"],
    ]);
    expect(outcome(streamed([working, ...chunks("Era", "sed."), artifactEvents[1], ending]))).toEqual([
      ["FAIL"],
    ]);
  });

  test("two agents that use one task id are kept apart", () =>
    expect(outcome([get(final), get(plainReply("FAILED").task, { agent: "b" })])).toEqual([["PASS"]]));

  test("a log and a case's exchanges are read alike, and redacted text is unproven", () => {
    const log = [
      { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message: opening } },
      reply({ task: first }),
      final,
    ];
    expect(
      inCapture(readLog(log.map(nodeOf))).map(({ result }) => [result.anchored, result.reason_codes]),
    ).toEqual([[true, []]]);
    const preserved = (message, task) =>
      inCapture(
        readPreserved([
          {
            node: nodeOf({ agent: "a", a2a_request_message: message, a2a_task_response: task }),
            path: "/exchanges/0",
          },
        ]),
      )[0];
    expect(preserved(opening, final).result.anchored).toBe(true);
    expect(codesOf(preserved(opening, { ...first, metadata: undefined }))).toEqual([]);
    expect(
      statesOf(preserved({ ...opening, parts: [{ text: "Bearer [redacted]" }] }, final)).taskBinding,
    ).toBe("INCONCLUSIVE");
    const edited = preserved({ ...opening, parts: [{ text: "x" }] }, final);
    expect([failedIn(edited), edited.findings.get("taskBinding")[0].path]).toEqual([
      ["taskBinding"],
      "/exchanges/0",
    ]);
  });
});
