// Two ends' logs of one task: what may differ between them, and what may not.

import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixture, fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { resultOf, sealed } from "../../fixtures/judge.ts";
import { fixSalts } from "../../fixtures/salts.ts";
import { card, harOf, message, rpc, task } from "../../fixtures/traffic.ts";
import { checkPart, seal } from "../index.ts";

const logsIn = (folder) =>
  readdirSync(fixturePath(`field/logs/${folder}`)).map((name) => fixture(`field/logs/${folder}/${name}`));
const contentOf = ({ bundle }) => JSON.parse(textOf(bundle));
const checks = (logs, { bundle, root }) => Promise.all(logs.map((log) => checkPart([log], bundle, { root })));

async function expectIncluded(logs) {
  fixSalts();
  const result = await sealed(logs);
  expect((await sealed(logs.toReversed())).root).toBe(result.root);
  const answers = await checks(logs, result);
  expect(answers).toMatchObject(logs.map(() => ({ decision: "INCLUDED", problems: [] })));
  return { ...result, listed: answers.flatMap(({ warnings }) => warnings).join("\n") };
}

describe.each([
  ["signed-card-two-callers", /differs in the card's “signatures”/, "6.1"],
  ["drop-then-get", /differs in the last response/, "6.1"],
  ["timeout-retry", /holds the task “c34ec7db.*, and not the task “0d57972f/, "6.1"],
  ["tenant-rest", /leaves out “agent” and “agent_card”/, "6.1"],
  ["python-and-js", /leaves out “a2a_request_message”, “a2a_rpc_request” and “agent_card”/, "7.0 %"],
])("%s", (folder, difference, value) => {
  const logs = logsIn(folder);

  test("seals, includes either log, and says what differs", async () => {
    const result = await expectIncluded(logs);
    expect(result.warnings.join("\n")).toMatch(difference);
    expect(result.listed).toMatch(difference);
    for (const exchange of contentOf(result).a2a_exchanges)
      expect(exchange).toMatchObject({
        agent_card: { name: exchange.agent },
        a2a_task_response: { status: { state: "TASK_STATE_COMPLETED" } },
      });
  });

  test.each([0, 1])("conflicts once the result in log %i is changed", async (index) => {
    const changed = textFile("changed", textOf(logs[index]).replaceAll(value, "9.9"));
    await expect(seal(logs.with(index, changed))).rejects.toThrow(/differs in “a2a_task_response.artifacts/);
  });
});

const STEP = { event_id: "e", case_id: "c", event_type: "lab_result", predecessor_event_ids: ["a", "b"] };
const artifacts = (...texts) => [{ artifactId: "r", parts: texts.map((text) => ({ text })) }];

function records(step = STEP) {
  const sent = {
    messageId: "m",
    role: "ROLE_USER",
    parts: [{ data: { n: 2 } }],
    metadata: { caseverify: step },
  };
  const done = task("COMPLETED", { time: 9, artifacts: artifacts("one", "two") }).task;
  return JSON.parse(
    JSON.stringify({
      event: { ...step, actor: "Lab" },
      exchange: {
        agent: "Lab",
        agent_card: { name: "Lab", supportedInterfaces: [] },
        a2a_rpc_request: { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message: sent } },
        a2a_request_message: sent,
        jsonrpc_response: { jsonrpc: "2.0", id: 1, result: { task: done } },
        a2a_task_response: done,
        derived_evidence_event_id: step.event_id,
      },
    }),
  );
}

const lines = (...all) => all.map((record) => `${JSON.stringify(record)}\n`).join("");

function log(name, edit = () => {}, step = STEP) {
  const { event, exchange } = records(step);
  edit(exchange, event);
  return textFile(name, lines(event, exchange));
}

const unfinished = (exchange, ...texts) =>
  Object.assign(exchange, {
    jsonrpc_response: undefined,
    a2a_task_response: task("WORKING", { time: 1, artifacts: artifacts(...texts) }).task,
  });

test.each([
  ["a card in another dialect", (x) => Object.assign(x, { agent_card: { name: "Lab", url: "u" } })],
  ["the request's id", (x) => Object.assign(x.a2a_rpc_request, { id: "other" })],
  ["a stream that was left", (x) => unfinished(x, "one")],
  ["the order of the links", (_, event) => event.predecessor_event_ids.reverse()],
  ["an actor left out", (_, event) => Object.assign(event, { actor: undefined })],
  ["the history", (x) => Object.assign(x.a2a_task_response, { history: [x.a2a_request_message] })],
  [
    "fields that each leaves out",
    (x) => {
      Object.assign(x.a2a_task_response.artifacts[0], { name: "Result" });
      Object.assign(x.a2a_task_response.status, { timestamp: undefined });
    },
  ],
  [
    "a Task as Python dumps it",
    (x) => {
      const parts = ["one", "two"].map((text) => ({ kind: "text", text, metadata: null }));
      const status = { state: "completed", timestamp: "2026-04-17T09:00:09+00:00" };
      x.a2a_task_response = { id: "t", context_id: "c", status, artifacts: [{ artifact_id: "r", parts }] };
    },
  ],
])("%s is no conflict", async (_, edit) => {
  await expectIncluded([log("a"), log("b", edit)]);
});

test.each([
  [
    "a2a_request_message.parts.0.data.more",
    (x) => Object.assign(x.a2a_request_message.parts[0].data, { more: 1 }),
  ],
  [
    "a2a_rpc_request.message.parts.0.data.n",
    (x) => Object.assign(x.a2a_rpc_request.params.message.parts[0].data, { n: 3 }),
  ],
  ["a2a_task_response.status.state", (x) => Object.assign(x.a2a_task_response.status, { state: "failed" })],
  ["a2a_task_response.artifacts.0.parts", (x) => x.a2a_task_response.artifacts[0].parts.pop()],
  [
    "a2a_task_response.artifacts.0.parts.0.data",
    (x) => Object.assign(x.a2a_task_response.artifacts[0].parts[0], { data: 1 }),
  ],
  ["a2a_task_response.id", (x) => Object.assign(x.a2a_task_response, { id: "other" })],
  ["jsonrpc_response.artifacts.0.parts", (x) => x.jsonrpc_response.result.task.artifacts[0].parts.pop()],
  ["agent_card.name", (x) => Object.assign(x.agent_card, { name: "Other" })],
  ["predecessor_event_ids", (_, event) => event.predecessor_event_ids.pop()],
])("a difference in %s is a conflict, and neither log is in the other's bundle", async (place, edit) => {
  const logs = [log("a"), log("b", edit)];
  await expect(seal(logs)).rejects.toThrow(`differs in “${place}” between a at`);
  for (const [own, other] of [logs, logs.toReversed()])
    expect(await checks([own], await sealed(other))).toMatchObject([{ decision: "REJECTED" }]);
});

test("a bundle that stops short of what one saw, or lacks one's fields, does not include one's log", async () => {
  for (const edit of [
    (x) => unfinished(x, "one", "two"),
    (x) => Object.assign(x.a2a_task_response, { artifacts: undefined }),
  ])
    expect(await checks([log("a")], await sealed(log("b", edit)))).toMatchObject([{ decision: "REJECTED" }]);
});

test("an earlier result that the final Task lacks conflicts, unless a log shows the agent replacing it", async () => {
  const left = log("left", (x) => unfinished(x, "draft"));
  await expect(seal([left, log("b")])).rejects.toThrow("differs in “a2a_task_response.artifacts”");
  const { listed } = await expectIncluded([left, textFile("b", textOf(left) + textOf(log("b")))]);
  expect(listed).toContain("holds another result in the artifact “r”");
});

test("of a repeated message, the task that both saw is sealed, though the other is later and the files have one name", async () => {
  const later = log("log", (x) =>
    Object.assign(x, {
      jsonrpc_response: undefined,
      a2a_task_response: task("COMPLETED", { id: "later", time: 20 }).task,
    }),
  );
  const result = await expectIncluded([log("log"), textFile("log", textOf(log("log")) + textOf(later))]);
  expect(contentOf(result).events).toMatchObject([{ a2a_task_id: "t" }]);
  await expect(seal([log("log"), later])).rejects.toThrow("differs in “a2a_task_response.id”");
});

test("a reply without a task is a result too", async () => {
  const replying = (text) => (x) =>
    Object.assign(x, {
      a2a_task_response: undefined,
      jsonrpc_response: { result: { message: { messageId: "r", role: "ROLE_AGENT", parts: [{ text }] } } },
    });
  await expect(seal([log("a", replying("yes")), log("b", replying("no"))])).rejects.toThrow(
    "jsonrpc_response.parts.0.text",
  );
});

test("a conflict stops its own case alone, though the cases share their event ids", async () => {
  const logOf = (name, edit) =>
    textFile(
      name,
      ["c", "d", "e"]
        .map((case_id) => textOf(log(name, case_id === "d" ? edit : undefined, { ...STEP, case_id })))
        .join(""),
    );
  const logs = [logOf("a"), logOf("b", (x) => x.a2a_task_response.artifacts[0].parts.pop())];
  const conflicts = [];
  const cases = await seal(logs, { onConflict: (conflict) => conflicts.push(conflict) });
  expect(cases.map(({ caseId }) => caseId)).toEqual(["c", "e"]);
  expect(conflicts).toEqual([{ caseId: "d", message: expect.stringContaining("“d” was not sealed") }]);
  const bundle = { name: "bundle.json", bytes: cases[0].bundle };
  expect(await checks([logs[1]], { ...cases[0], bundle })).toMatchObject([
    { decision: "INCLUDED", records: 2 },
  ]);
  await expect(seal(logs)).rejects.toThrow("nothing was sealed");
});

test.each([1, 5, 14, 39, 60])(
  "a log that is torn %i bytes into its first line seals with a warning",
  async (length) => {
    const whole = textOf(log("a"));
    const result = await expectIncluded([textFile("a.jsonl", `${whole.slice(0, length)}\n${whole}`)]);
    for (const said of [result.warnings.join(), result.listed])
      expect(said).toContain("Record 1 of this log is unfinished");
  },
);

test("so does one that lost its only event, or holds nothing but the torn line", async () => {
  const [event, exchange] = textOf(log("a")).split("\n");
  const alone = await sealed(textFile("a.jsonl", `${event.slice(0, 30)}\n${exchange}\n`));
  expect(contentOf(alone).events).toMatchObject([STEP]);
  const beside = await sealed([textFile("a.jsonl", event.slice(0, 30)), log("b")]);
  for (const { warnings } of [alone, beside])
    expect(warnings.join()).toContain("a.jsonl: Record 1 of this log is unfinished");
});

test.each([
  ['{“case_id”: "c"}', /line 4, column 2\. A word processor/],
  ['{"case_id": "c", "payload": {"days": 10,}}', /line 4, column 41/],
])("a mistyped line is an error with its place, also after a torn one: %s", async (line, place) => {
  const [event, exchange] = textOf(log("a")).split("\n");
  const text = [event, exchange, '{"event_id": "x", "payload": {}', line].join("\r\n");
  await expect(seal([textFile("a.jsonl", text)])).rejects.toThrow(place);
});

test("a capture seals by its own metadata beside a log, and names the tasks that have none", async () => {
  const { exchange } = records();
  const capture = harOf([
    card("lab"),
    rpc(
      "SendMessage",
      exchange.a2a_rpc_request.params,
      { task: exchange.a2a_task_response },
      { agent: "lab" },
    ),
    rpc("SendMessage", message(), task("COMPLETED", { id: "other" }), { agent: "lab" }),
  ]);
  const bare = log("b", (x, event) => {
    Object.assign(x, { agent: undefined, agent_card: undefined });
    event.actor = undefined;
  });
  const result = await expectIncluded([capture, bare]);
  expect(contentOf(result).events).toMatchObject([{ ...STEP, actor: "lab" }]);
  expect(result.warnings.join()).toContain("1 task without metadata.caseverify was left out");
});

test("the Python SDK's capture keeps its ids and links, and is SUPPORTED with the step that began it", async () => {
  const start = { event_id: "start", case_id: "case-py-1", event_type: "human_initiation" };
  const result = await expectIncluded([
    fixture("field/captures/py110-flow-meta.har"),
    textFile("clinic", lines(start)),
  ]);
  expect(
    contentOf(result).events.map((event) => [event.event_id, ...(event.predecessor_event_ids ?? [])]),
  ).toEqual([
    ["start"],
    ["doctor_order-1", "start"],
    ["lab_result-1", "doctor_order-1"],
    ["insurance_claim-1", "lab_result-1"],
  ]);
  expect((await resultOf(result.bundle, { root: result.root })).decision).toBe("SUPPORTED");
});

test("text that a capture tool garbled is sealed as it was sent, with a warning", async () => {
  const done = task("COMPLETED", { artifacts: artifacts(Buffer.from("Zoë ✅").toString("latin1")) });
  const entry = rpc("SendStreamingMessage", records().exchange.a2a_rpc_request.params, [done]);
  entry.response.content.mimeType = "text/event-stream";
  const result = await sealed(harOf([entry]));
  expect(contentOf(result).a2a_exchanges[0].a2a_task_response.artifacts).toEqual(artifacts("Zoë ✅"));
  expect(result.warnings.join()).toContain("sealed as it was sent");
});
