// The built library's recorders, against live agents on the official SDK.

import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { caseMetadata, checkPart, createRecorder, seal } from "../../dist/index.js";
import { fileLog } from "../../dist/node.js";
import { fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { linesIn } from "../../fixtures/live.ts";
import { folderWith, referenceVerdicts } from "../../fixtures/outside.ts";
import { confirmedBy, NO_DISSENT } from "../../fixtures/parties.ts";
import { reply, task } from "../../fixtures/traffic.ts";
import { BEHAVIOURS, startAgent } from "../../fixtures/workflow/agents.js";
import { claimThrough, INITIATION, PARTIES, request, runCase } from "../../fixtures/workflow/case.js";
import { caseverify } from "../support/command.ts";

function memoryRecorder(options = {}) {
  const log = { text: "", errors: [] };
  const write = (lines) => Object.assign(log, { text: log.text + lines });
  return Object.assign(log, {
    recorder: createRecorder({ write, onError: (error) => log.errors.push(error), ...options }),
  });
}

async function connect(name, Transport, options = {}) {
  const [server, caller] = [memoryRecorder(options), memoryRecorder(options)];
  const agent = await startAgent(name, server.recorder);
  onTestFinished(agent.close);
  const fetchImpl = caller.recorder.fetch();
  const factory = new ClientFactory({
    transports: [new Transport({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return { server, caller, client: await factory.createFromUrl(agent.url) };
}

const step = () => caseMetadata({ case_id: "c", event_type: "lab_result" });

const WAYS = {
  "a waiting send": ["LabAgent", (client) => client.sendMessage(request({ test: "x" }, step()))],
  "a stream that is dropped at its end": [
    "LabAgent",
    async (client) => {
      for await (const { payload } of client.sendMessageStream(request({ test: "x" }, step())))
        if (payload.value.status?.state === 3) break;
    },
  ],
  polling: [
    "LabAgent",
    async (client) => {
      const { id } = await client.sendMessage(
        request({ test: "x" }, step(), {}, { returnImmediately: true }),
      );
      await vi.waitUntil(async () => (await client.getTask({ id })).status.state === 3, { timeout: 20_000 });
      await client.getTask({ id, historyLength: 0 });
    },
  ],
  "two turns": [
    "InsuranceAgent",
    async (client) => {
      const { id } = await client.sendMessage(request({}, step()));
      await client.sendMessage(request({ policy: "P" }, undefined, { taskId: id }));
    },
  ],
};

describe.each([
  ["JSON-RPC", JsonRpcTransportFactory],
  ["REST", RestTransportFactory],
])("over %s", (_, Transport) => {
  test.each(Object.entries(WAYS))(
    "%s is one completed exchange, on which both sides agree",
    async (_, [name, call]) => {
      const { server, caller, client } = await connect(name, Transport);
      await call(client);
      expect([...server.errors, ...caller.errors]).toEqual([]);
      const [{ bundle }] = await seal([
        textFile("server.jsonl", server.text),
        textFile("caller.jsonl", caller.text),
      ]);
      const { events, a2a_exchanges } = JSON.parse(textOf({ bytes: bundle }));
      expect(events).toMatchObject([
        { actor: name, sequence: 1, a2a_artifact_id: "result", payload_sha256: expect.any(String) },
      ]);
      expect(a2a_exchanges).toMatchObject([
        { agent_card: { name }, a2a_task_response: { status: { state: "TASK_STATE_COMPLETED" } } },
      ]);
      expect(a2a_exchanges[0].a2a_task_response.artifacts[0].parts).toHaveLength(name === "LabAgent" ? 2 : 1);
    },
  );
});

test("a log that cannot be written, or bad metadata, never breaks the call", async () => {
  const failing = await connect("DoctorAgent", JsonRpcTransportFactory, {
    write: fileLog(join(folderWith(), "absent/log")),
  });
  const puzzled = await connect("DoctorAgent", JsonRpcTransportFactory);
  expect((await failing.client.sendMessage(request({}, step()))).status.state).toBe(3);
  expect((await puzzled.client.sendMessage(request({}, { caseverify: { case_id: 7 } }))).status.state).toBe(
    3,
  );
  for (const side of [failing.server, failing.caller, puzzled.server, puzzled.caller])
    expect(side.errors.length).toBeGreaterThan(0);
});

test("numbers keep their spelling and credentials are left out; a refusal and other traffic make no event", async () => {
  const log = memoryRecorder();
  const post = (answer, metadata) => {
    const message = {
      messageId: "m",
      role: "ROLE_USER",
      metadata,
      parts: [{ text: "Use SECRET-HEADER" }, { data: { access_token: "SECRET-PART" } }],
    };
    const params = {
      message,
      configuration: {
        taskPushNotificationConfig: { url: "https://hook.example/?key=SECRET-URL", token: "SECRET-PUSH" },
      },
    };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params });
    return log.recorder.fetch(async () => new Response(answer))(
      new Request("https://agent.example/", {
        method: "POST",
        headers: { Authorization: "Bearer SECRET-HEADER" },
        body,
      }),
    );
  };
  const answer = JSON.stringify(
    reply(task("COMPLETED", { artifacts: [{ artifactId: "a", parts: [{ data: "DATA" }] }] })),
  ).replace('"DATA"', "[7.0, 9007199254740993]");
  await (await post(JSON.stringify(reply(-32602)), step())).text();
  await (await post(answer, undefined)).text();
  expect(linesIn(log.text)).toMatchObject([{ operation: "send" }, { received: { error: { code: -32602 } } }]);
  expect(await (await post(answer, step())).text()).toBe(answer);
  expect(log.text).toContain("[7.0,9007199254740993]");
  expect(log.text).not.toContain("SECRET");
});

test("the workflow's bundle passes the Python verifier, and each party finds its part", async () => {
  const folder = folderWith();
  const logs = await runCase(folder);
  expect(caseverify(["seal", ...logs, "--out", "."], folder).status).toBe(0);
  const [bundle, manifest] = ["bundle.json", "manifest.json"].map((name) => ({
    name,
    bytes: readFileSync(join(folder, name)),
  }));
  expect(referenceVerdicts([{ bundle, manifest }])).toMatchObject([{ decision: "SUPPORTED" }]);
  const check = (log, ...trust) =>
    caseverify(["check-part", log, "--in", "bundle.json", ...trust], folder).status;
  expect([...logs.map((log) => check(log, "--manifest", "manifest.json")), check(logs[0])]).toEqual([
    0, 0, 0, 3,
  ]);

  const [clinic, lab, insurer] = logs.map((path) => textFile(path, readFileSync(path, "utf8")));
  const sealedFrom = async (...parts) => {
    const [other] = await seal(parts);
    return (await checkPart([lab], { name: "b", bytes: other.bundle }, { root: other.root })).problems;
  };
  expect(await sealedFrom(clinic, insurer)).toEqual([
    expect.stringContaining("not in the bundle"),
    expect.stringContaining("not in the bundle"),
  ]);
  expect(await sealedFrom(clinic, insurer, textFile("l", textOf(lab).replaceAll("6.1", "9.1")))).toEqual([
    expect.stringContaining("is not the one"),
  ]);
  expect(
    await sealedFrom(
      clinic,
      insurer,
      textFile("l", textOf(lab).replace('"actor_type"', '"approved": true, $&')),
    ),
  ).toEqual([expect.stringContaining("differs in “approved”")]);
});

test("the command line seals the cases that agree, and names the one that conflicts", () => {
  const folder = folderWith();
  const event = (case_id, actor) =>
    `${JSON.stringify({ event_id: "e", case_id, event_type: "note", actor })}\n`;
  for (const name of ["a", "b"])
    appendFileSync(join(folder, name), event("agreed", "one") + event("disputed", name));
  expect(caseverify(["seal", "a", "b", "--out", "out"], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Case “disputed” was not sealed"),
  });
  expect(readdirSync(join(folder, "out"))).toEqual(["agreed", "roots.csv"]);
});

test("one command runs the workflow, which ends with each party's key and confirmation", () => {
  const folder = folderWith();
  const output = execFileSync(process.execPath, [fixturePath("workflow/run.js"), folder], {
    encoding: "utf8",
  });
  expect(output).toContain("SUPPORTED");
  expect(
    output.match(/\d+ confirmed, 0 disowned, 0 omitted, 0 later, 0 unconfirmed/g).map(Number.parseFloat),
  ).toEqual([2, 1, 1]);
  expect(["keys", "confirmations"].map((name) => readdirSync(join(folder, name)).length)).toEqual([6, 3]);
});

test("a caller and the three agents all confirm their calls, and each call names the party that answered", async () => {
  const [payer, ...own] = ["Payer", ...Object.values(PARTIES)].map((party) =>
    Object.assign(memoryRecorder({ party }), { party }),
  );
  const agents = await Promise.all(
    Object.keys(BEHAVIOURS).map((name, index) => startAgent(name, own[index].recorder)),
  );
  for (const { close } of agents) onTestFinished(close);
  const start = payer.recorder.event({ case_id: "c", ...INITIATION });
  await claimThrough(
    agents.map(({ url }) => url),
    "c",
    start,
    payer.recorder.fetch(),
  );
  const logs = [payer, ...own].map(({ party, text }) => textFile(party, text));
  const [{ bundle, warnings }] = await seal(logs);
  const file = { name: "bundle.json", bytes: bundle };
  expect(warnings.join()).not.toContain("organization");
  expect(JSON.parse(textOf(file)).events.map(({ organization }) => organization)).toEqual(
    logs.map(({ name }) => name),
  );
  for (const log of logs) {
    expect(await confirmedBy(log.name, log, file)).toMatchObject({
      ...NO_DISSENT,
      confirmed: log === logs[0] ? 4 : 1,
    });
    expect(await checkPart([log], file)).toMatchObject({ party: log.name, problems: [] });
  }
});

test("a line torn by a crash spoils no other", async () => {
  const path = join(folderWith(), "log.jsonl");
  const recorder = createRecorder({ write: fileLog(path) });
  const first = recorder.event({ case_id: "c", event_type: "human_initiation" });
  appendFileSync(path, '{"event_id": "lost", "ca');
  recorder.event({ case_id: "c", event_type: "note", predecessor_event_ids: [first] });
  const [{ bundle, warnings }] = await seal([{ name: "log.jsonl", bytes: readFileSync(path) }]);
  expect(JSON.parse(textOf({ bytes: bundle })).events.map(({ sequence }) => sequence)).toEqual([1, 2]);
  expect(warnings).toContainEqual(expect.stringContaining("Record 2 of this log is unfinished"));
});

const snippetsIn = (page, language) =>
  readFileSync(new URL(`../../${page}`, import.meta.url), "utf8")
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0]);

test("the developer's guide records, seals and verifies as it stands", async () => {
  const agent = await startAgent("DoctorAgent");
  onTestFinished(agent.close);
  const cwd = folderWith();
  mkdirSync(join(cwd, "node_modules"));
  for (const [name, path] of Object.entries({ caseverify: "..", "@a2a-js": "../node_modules/@a2a-js" }))
    symlinkSync(fixturePath(path), join(cwd, "node_modules", name), "junction");
  const script = snippetsIn("docs/developing.md", "js").join("");
  const env = { ...process.env, AGENT_URL: agent.url };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd,
    env,
  });
  expect(stdout).toBe("REJECTED MISSING_INSURANCE_CLAIM MISSING_LAB_RESULT\n");
  const [{ bundle }] = await seal([{ name: "clinic.jsonl", bytes: readFileSync(join(cwd, "clinic.jsonl")) }]);
  expect(JSON.parse(textOf({ bytes: bundle })).events).toMatchObject([
    { event_type: "human_initiation" },
    { event_type: "doctor_order", actor: "DoctorAgent", a2a_artifact_id: "result" },
  ]);
});

test("the manual's Python makes a recorded event, and its agent names that event as a predecessor", async () => {
  const [script] = snippetsIn("docs/recording.md", "python");
  const ending = `
import json, types
print(json.dumps([order, next_step(types.SimpleNamespace(metadata=order), "lab_result")]))`;
  const [metadata, next] = JSON.parse(execFileSync("python3", ["-c", script + ending]));
  const { server, client } = await connect("DoctorAgent", JsonRpcTransportFactory);
  await client.sendMessage(request({}, metadata));
  expect(linesIn(server.text).find(({ event_id }) => event_id)).toMatchObject({
    ...metadata.caseverify,
    predecessor_event_ids: ["start-1"],
  });
  expect(next.caseverify).toMatchObject({
    case_id: "case-1",
    predecessor_event_ids: [metadata.caseverify.event_id],
  });
});

test("the manual's Python writes a log that seals", async () => {
  const folder = folderWith();
  const script = snippetsIn("docs/recording.md", "python").at(-1);
  execFileSync("python3", ["-c", script], { cwd: folder });
  const [{ bundle, reasonCodes }] = await seal([
    { name: "lab.jsonl", bytes: readFileSync(join(folder, "lab.jsonl")) },
  ]);
  expect(textOf({ bytes: bundle })).toMatch(/"a2a_task_id": "task-1"[\s\S]*"hba1c_percent": 7\.0/);
  expect(reasonCodes).toEqual([
    "BROKEN_PREDECESSOR",
    "MISSING_DOCTOR_ORDER",
    "MISSING_HUMAN_INITIATION",
    "MISSING_INSURANCE_CLAIM",
  ]);
});
