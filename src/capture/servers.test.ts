// The recorder on both ends of small Express servers.
import compression from "compression";
import express from "express";
import { expect, test } from "vitest";
import { memoryLog, serving } from "../../fixtures/live.ts";
import { chunk, message, reply, sse, status, task } from "../../fixtures/traffic.ts";
import { caseMetadata } from "./step.ts";

const CARD = "/.well-known/agent-card.json";
const starting = (event_id = "e", more = {}) => ({
  ...message({ metadata: caseMetadata({ case_id: "c", event_type: "note", event_id }) }),
  ...more,
});
const rpc = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });

async function post(send, url, body, headers = {}) {
  const response = await send(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  await response.text();
  return response;
}

const partsIn = (log) =>
  log
    .exchanges()
    .at(-1)
    .a2a_task_response.artifacts[0].parts.map(({ text }) => text);

test.each([
  ["path", (name) => ({ url: `/${name}/rpc` }), (name) => [`/${name}/rpc`, rpc]],
  ["path, behind a gateway", () => ({ url: "https://gateway.example/a2a" }), (name) => [`/${name}/rpc`, rpc]],
  [
    "tenant",
    (tenant) => ({ url: "/rpc", tenant }),
    (tenant) => ["/rpc", (method, params) => rpc(method, { tenant, ...params })],
  ],
  [
    "tenant, over REST",
    (tenant) => ({ url: "/rest", tenant }),
    (tenant) => [`/rest/${tenant}/message:send`, (_, params) => params],
  ],
])(
  "two agents on one server are told apart by %s, though their task ids are the same",
  async (_, interfaceOf, callTo) => {
    const [server, client] = [memoryLog(), memoryLog()];
    const app = express().use(server.recorder.middleware(), express.json());
    const url = await serving(app);
    app.get(`/:name${CARD}`, ({ params: { name } }, response) => {
      const own = interfaceOf(name);
      response.json({ name, supportedInterfaces: [{ ...own, url: new URL(own.url, url).href }] });
    });
    app.use(({ body }, response) => {
      const { taskId, parts } = (body.params ?? body).message;
      const result = task(taskId ? "COMPLETED" : "INPUT_REQUIRED", {
        artifacts: [{ artifactId: "x", parts }],
      });
      response.json(body.jsonrpc ? reply(result) : result);
    });
    const send = client.recorder.fetch();
    const call = (name, params) => post(send, url + callTo(name)[0], callTo(name)[1]("SendMessage", params));
    for (const name of ["lab", "desk"]) await (await send(`${url}/${name}${CARD}`)).text();
    for (const name of ["lab", "desk"]) await call(name, starting(name));
    for (const name of ["lab", "desk"]) await call(name, message({ taskId: "t", parts: [{ text: name }] }));
    for (const log of [server, client])
      expect(log.exchanges().slice(2)).toMatchObject(
        ["lab", "desk"].map((name) => ({
          derived_evidence_event_id: name,
          agent: name,
          agent_card: { name },
          a2a_task_response: { artifacts: [{ parts: [{ text: name }] }] },
        })),
      );
  },
);

test("a call to an agent whose card was never seen gets no other agent's", async () => {
  const server = memoryLog();
  const app = express().use(server.recorder.middleware(), express.json());
  const url = await serving(app);
  app.get(CARD, (_, response) =>
    response.json({ name: "lab", supportedInterfaces: [{ url: `${url}/rpc`, tenant: "lab" }] }),
  );
  app.use((_, response) => response.json(reply(task("COMPLETED"))));
  await (await fetch(url + CARD)).text();
  await post(fetch, `${url}/desk/rpc`, rpc("SendMessage", starting()));
  await post(fetch, `${url}/rpc`, rpc("SendMessage", starting("e", { tenant: "desk" })));
  await post(fetch, `${url}/rpc`, rpc("SendMessage", starting("e", { tenant: "lab" })));
  expect(server.exchanges().map(({ agent }) => agent)).toEqual([undefined, undefined, "lab"]);
});

test.each(
  ["gzip", "deflate", "br"].flatMap((encoding) => ["before", "after"].map((place) => [encoding, place])),
)("a document and a stream are recorded with %s mounted %s the recorder", async (encoding, place) => {
  const server = memoryLog();
  const both = [compression({ threshold: 0, filter: () => true }), server.recorder.middleware()];
  const app = express().use(place === "before" ? both : both.reverse(), express.json());
  app.use(({ body }, response) => {
    if (body.method === "SendMessage") return response.json(reply(task("COMPLETED")));
    response.type("text/event-stream").flushHeaders();
    for (const event of [task("WORKING"), chunk("é"), status("COMPLETED")]) response.write(sse([event]));
    return response.end();
  });
  const url = await serving(app);
  for (const method of ["SendMessage", "SendStreamingMessage"]) {
    const { headers } = await post(fetch, url, rpc(method, starting()), { "accept-encoding": encoding });
    expect(headers.get("content-encoding")).toBe(encoding);
  }
  expect([server.errors, server.exchanges().length, partsIn(server)]).toEqual([[], 3, ["é"]]);
});

test("an appended chunk brings its name and metadata", async () => {
  const client = memoryLog();
  const piece = (members, append) =>
    chunk("", { append, artifact: { artifactId: "x", parts: [{ text: "p" }], ...members } });
  const events = [
    task("WORKING"),
    piece({ metadata: { a: 1 } }),
    piece({ name: "N", metadata: { b: 2 } }, true),
    piece({ name: "" }, true),
    status("COMPLETED"),
  ];
  await post(
    client.recorder.fetch(async () => new Response(sse(events))),
    "https://a.example/",
    rpc("SendStreamingMessage", starting()),
  );
  expect(client.exchanges().at(-1)).toMatchObject({
    a2a_task_response: { artifacts: [{ name: "N", metadata: { a: 1, b: 2 } }] },
  });
  expect(partsIn(client)).toEqual(["p", "p", "p"]);
});

async function withWebhook(beforeAnswering = async () => {}) {
  const [agent, caller] = [memoryLog(), memoryLog()];
  const hooks = await serving(
    express().use(caller.recorder.middleware(), express.json(), ({ headers }, response) =>
      response.sendStatus(headers["x-token"] ? 204 : 401),
    ),
  );
  const push = async (...events) => {
    for (const event of events)
      await post(agent.recorder.fetch(), `${hooks}/hook`, event, { "x-token": "1" });
  };
  const url = await serving(
    express().use(agent.recorder.middleware(), express.json(), async ({ body }, response) => {
      if (body.method === "GetTask")
        return response.json(
          reply(task("COMPLETED", { artifacts: [{ artifactId: "x", parts: [{ text: "read" }] }] }).task),
        );
      await beforeAnswering(push);
      return response.json(reply(task("SUBMITTED")));
    }),
  );
  const call = (method, params) => post(caller.recorder.fetch(), url, rpc(method, params));
  await call(
    "SendMessage",
    starting("e", { configuration: { taskPushNotificationConfig: { url: `${hooks}/hook` } } }),
  );
  const states = () =>
    [agent, caller].map((log) => log.exchanges().at(-1).a2a_task_response.status.state.slice(11));
  return { logs: [agent, caller], hooks, url, push, call, states };
}

test.each(["after", "before"])(
  "a completion that arrives by webhook %s the answer is recorded at both ends",
  async (when) => {
    const finish = (push) => push(chunk("one"), chunk("two", { append: true }), status("COMPLETED"));
    const { logs, push, states } = await withWebhook(when === "before" ? finish : undefined);
    if (when === "after") await finish(push);
    expect(states()).toEqual(["COMPLETED", "COMPLETED"]);
    for (const log of logs) expect(partsIn(log)).toEqual(["one", "two"]);
  },
);

test("a delivery counts only if its webhook accepts it, and the Task may be read after it", async () => {
  const { logs, hooks, url, push, call, states } = await withWebhook();
  await post(fetch, `${hooks}/hook`, status("FAILED"));
  for (const other of [`${hooks}/other`, `${url}/hook`])
    await post(fetch, other, status("FAILED"), { "x-token": "1" });
  expect(states()).toEqual(["SUBMITTED", "SUBMITTED"]);
  await push(status("COMPLETED"));
  await call("GetTask", { id: "t" });
  for (const log of logs) expect(partsIn(log)).toEqual(["read"]);
});
