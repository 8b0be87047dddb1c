// The shapes that real captures come in.
import { expect, test } from "vitest";
import { fixture, jsonFile, textFile, textOf } from "../../fixtures/cases.ts";
import { detailsOf, errorsOf, resultOf } from "../../fixtures/judge.ts";
import {
  captureExpectations,
  card,
  chunk,
  editedHar,
  harOf,
  http,
  message,
  reply,
  rpc,
  send,
  sse,
  status,
  stream,
  task,
} from "../../fixtures/traffic.ts";
import { conversationOf } from "../evidence/traffic/views/conversations.ts";
import { entryKey } from "../evidence/traffic/views/inspect.ts";

const EVENTS = [task("SUBMITTED"), status("WORKING"), chunk("a"), status("COMPLETED")];
const statesIn = async (file) =>
  (await resultOf(file)).traffic.tasks.map(({ states_seen }) => states_seen.join(" "));
const callsIn = async (file) => (await detailsOf(file)).audit.traffic.calls;

test.each([
  ["CRLF", sse(EVENTS, "\r\n")],
  ["a lone CR (a2a-js#714)", sse(EVENTS, "\r")],
  [
    "comments and data over two lines",
    `: ping\n\n${sse(EVENTS).replaceAll(',"result"', '\ndata: ,"result"')}`,
  ],
  ["a bad event, and a cut-off last one", `${sse([EVENTS[0], "not json", ...EVENTS.slice(1)])}data: {"jsonr`],
  ["no blank line at the end", sse(EVENTS).trimEnd()],
  ["newline-delimited JSON (litellm#35027)", EVENTS.map((event) => JSON.stringify(reply(event))).join("\n")],
  [
    "snake_case (a2a-tck#97)",
    sse(EVENTS).replace(/[a-z](Id|Update)"/g, (match) => `${match[0]}_${match.slice(1).toLowerCase()}`),
  ],
  [
    "enum numbers",
    sse(EVENTS).replace(
      /"TASK_STATE_(\w+)"/g,
      (_, state) => ({ SUBMITTED: 1, WORKING: 2, COMPLETED: 3 })[state],
    ),
  ],
])("a stream with %s", async (_, body) => {
  expect(await statesIn(harOf([stream(body)]))).toEqual(["SUBMITTED WORKING COMPLETED"]);
});

test.each(["", "event: error\n"])(
  "an error in mid-stream keeps what came before (A2A#1262) %j",
  async (label) => {
    const [call] = await callsIn(harOf([stream(sse([task("WORKING")]) + label + sse([-32603]))]));
    expect(call).toMatchObject({ outcome: "success", error: { code: -32603 }, updates: [{ kind: "task" }] });
  },
);

test("base64 bodies and header names in any case change nothing", async () => {
  const file = editedHar("v1-shared-context", (entries) => {
    for (const { request, response } of entries) {
      Object.assign(response.content, {
        encoding: "base64",
        text: Buffer.from(response.content.text).toString("base64"),
      });
      for (const header of request.headers) header.name = header.name.toUpperCase();
    }
  });
  expect((await resultOf(file)).reason_codes).toEqual(["W3"]);
});

test("unrelated entries are counted, and unreadable ones listed", async () => {
  const grpc = http("POST", "https://a.example/a2a.v1.A2AService/SendMessage");
  grpc.request.headers.push({ name: "Content-Type", value: "application/grpc" });
  const others = [
    http("GET", "https://cdn.example/app.js", undefined, "let a"),
    http("GET", "https://todo.example/api/tasks/7", undefined, { id: "7", status: "done" }),
    rpc("tools/call", {}, {}, { agent: "mcp" }),
    http("OPTIONS", "https://a.example/a2a"),
  ];
  const result = await resultOf(harOf([...others, {}, grpc, send("<html>"), send(task("COMPLETED"))]));
  expect(result.traffic).toMatchObject({ entries: 8, unrelated: 4, unreadable: 3, calls: 2 });
  expect(await errorsOf(harOf(others))).toEqual([
    expect.stringContaining("no A2A traffic among its 4 entries"),
  ]);
});

test("REST under a tenant, a problem+json error, and v0.1", async () => {
  const calls = await callsIn(
    harOf([
      card(),
      http("POST", "https://a.example/a2a/tenant-1/message%3Asend", message(), task("WORKING")),
      http(
        "GET",
        "https://a.example/a2a/tasks/x",
        undefined,
        { type: "about:blank", status: 404 },
        { status: 404 },
      ),
      rpc(
        "tasks/send",
        { id: "old", ...message() },
        { id: "old", sessionId: "s", status: { state: "completed" } },
      ),
    ]),
  );
  expect(calls.slice(1)).toMatchObject([
    { operation: "send" },
    { operation: "get", error: { code: 404 } },
    { operation: "send", updates: [{ contextId: "s" }] },
  ]);
});

test("nested data is unwrapped for v0.3 REST only", async () => {
  const dataOf = (call) => call.message.parts[0].data.toPlain();
  expect(dataOf((await callsIn(fixture("a2a/v03-rest.har")))[1])).toHaveProperty("order_id");
  expect(
    dataOf((await callsIn(harOf([send(task("WORKING"), { parts: [{ data: { data: 1 } }] })])))[0]),
  ).toEqual({ data: 1 });
});

test.each(["v1-stream-chunks", "v03-input-required", "v1-cancel-and-poll", "v1-three-agent-flow"])(
  "%s as a cut-off log of JSON-RPC messages",
  async (name) => {
    const { entries } = JSON.parse(textOf(fixture(`a2a/${name}.har`))).log;
    const lines = entries
      .filter(({ request }) => request.postData)
      .flatMap(({ request, response }) => [
        request.postData.text,
        ...response.content.text.replaceAll("data: ", "").split("\n"),
      ]);
    const result = await resultOf(
      textFile("agent.log", `${lines.filter(Boolean).join("\n")}\n{"jsonrpc": "2`),
    );
    expect(result).toMatchObject({
      reason_codes: [],
      traffic: { unreadable: 1, calls: captureExpectations[`${name}.har`].calls },
    });
    expect(result.traffic.tasks.map(({ states_seen }) => states_seen)).toEqual(
      captureExpectations[`${name}.har`].tasks.map(({ statesSeen }) => statesSeen),
    );
  },
);

test("a log does not guess between two clients that use one id", async () => {
  const request = (contextId) => ({
    jsonrpc: "2.0",
    id: 1,
    method: "SendMessage",
    params: message({ contextId }),
  });
  const lines = [
    request("c"),
    request("d"),
    reply(task("COMPLETED", { id: "u", contextId: "d" })),
    reply(task("COMPLETED")),
  ];
  expect(
    await resultOf(textFile("a.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"))),
  ).toMatchObject({ reason_codes: [], traffic: { task_count: 2 } });
});

test("a loose Task", async () => {
  expect(await statesIn(jsonFile("task.json", task("INPUT_REQUIRED").task))).toEqual(["INPUT_REQUIRED"]);
});

test.each(["v1-push-config", "v1-auth-chain"])("no view of %s shows a credential", async (name) => {
  const details = await detailsOf(
    editedHar(name, (entries) => {
      entries[1].request.url += "?api_key=FAKE-QUERY";
      entries[1].request.headers.push({ name: "Cookie", value: "sid=FAKE-COOKIE" });
      entries[1].request.postData.text = entries[1].request.postData.text.replace(
        '"text":"',
        "$&My key is FAKE-QUERY. ",
      );
    }),
  );
  const { calls, tasks } = details.audit.traffic;
  const views = [
    details.result,
    details.graph(),
    calls.map((call) => [conversationOf(call, details.audit), details.inspect(entryKey(call.entry))]),
    tasks.all.map(({ key }) => details.inspect(key)),
  ];
  expect(JSON.stringify(views)).toContain("••••");
  expect(JSON.stringify(views)).not.toMatch(/FAKE-|eyJ/);
});

test.each([
  ["a card's description", (token) => `Call with ${token} for now`, () => ({}), () => ({})],
  ["a text that is cut short", () => "", (token) => ({ text: `${"and ".repeat(490)}${token}` }), () => ({})],
  ["an error that is cut short", () => "", () => ({}), (token) => ({ message: `Unknown: ${token}` })],
])("a conversation shows no credential in %s", async (_, description, part, error) => {
  const token = `FAKE-${"0a".repeat(200)}`;
  const served = card();
  served.response.content.text = JSON.stringify({
    ...JSON.parse(served.response.content.text),
    description: description(token),
  });
  const refusal = JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code: -32603, ...error(token) } });
  const { audit } = await detailsOf(harOf([served, send(refusal, { parts: [part(token)] }, { token })]));
  const shown = JSON.stringify(audit.traffic.calls.map((call) => conversationOf(call, audit)));
  expect(shown).toContain("••••");
  expect(shown).not.toContain("FAKE-");
});
