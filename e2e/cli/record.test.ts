// `caseverify record`, in front of servers that know nothing of it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request, type ServerResponse } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { fixturePath } from "../../fixtures/cases.ts";
import { serving } from "../../fixtures/live.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { chunk, message, reply, sse, task } from "../../fixtures/traffic.ts";
import { startAgent } from "../../fixtures/workflow/agents.js";
import { claimThrough, INITIATION } from "../../fixtures/workflow/case.js";
import { CLI, caseverify } from "../support/command.ts";

async function started(command, ...args) {
  const child = spawn(command, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  const running = { child, warnings: "" };
  child.stderr.on("data", (text) => Object.assign(running, { warnings: running.warnings + text }));
  const [line] = await once(createInterface(child.stdout), "line");
  return Object.assign(running, { line });
}

async function record(upstream, log, ...flags) {
  const proxy = await started(
    process.execPath,
    CLI,
    "record",
    "--upstream",
    upstream,
    "--listen",
    "0",
    "--log",
    log,
    ...flags,
  );
  return Object.assign(proxy, { url: /^Listening at (http:\/\/127\.0\.0\.1:\d+)/.exec(proxy.line)[1] });
}

test("the workflow is SUPPORTED when proxies alone record it, with the lab in Python", async () => {
  const folder = folderWith();
  const behind = (log) => async (own) => (await record(own, join(folder, log), "--party", log)).url;
  const onSdk = async (name, log) => {
    const agent = await startAgent(name, undefined, { advertise: behind(log) });
    onTestFinished(agent.close);
    return agent.url;
  };
  const inPython = async (log) => {
    const { child, line: port } = await started("python3", fixturePath("workflow/lab_agent.py"));
    const url = await behind(log)(`http://127.0.0.1:${port}`);
    child.stdin.write(`${url}\n`);
    return url;
  };
  const logs = ["clinic.jsonl", "lab.jsonl", "insurer.jsonl"];
  // A person's decision crosses no wire, so the clinic's own line states it.
  writeFileSync(join(folder, logs[0]), JSON.stringify({ event_id: "start", case_id: "c", ...INITIATION }));
  const urls = await Promise.all([
    onSdk("DoctorAgent", logs[0]),
    inPython(logs[1]),
    onSdk("InsuranceAgent", logs[2]),
  ]);
  await claimThrough(urls, "c", "start");

  expect(caseverify(["seal", ...logs, "--out", ".", "--profile", "healthcare-claim"], folder)).toMatchObject({
    status: 0,
    stderr: "",
  });
  const trust = ["--manifest", "manifest.json"];
  expect(caseverify(["verify", "bundle.json", ...trust], folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("SUPPORTED"),
  });
  expect(caseverify(["check-part", logs[1], "--in", "bundle.json", ...trust], folder).stdout).toMatch(
    /^INCLUDED/,
  );
  const bundle = readFileSync(join(folder, "bundle.json"), "utf8");
  expect(JSON.parse(bundle).a2a_exchanges.map(({ agent }) => agent)).toEqual([
    "DoctorAgent",
    "LabAgent",
    "InsuranceAgent",
  ]);
  expect(JSON.parse(bundle).events.map(({ organization }) => organization)).toEqual([undefined, ...logs]);
  expect(bundle).toMatch(/"hba1c_percent": 7\.0[\s\S]*Hämoglobin geprüft ✅/);
});

const sending = (event_id) =>
  JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "SendMessage",
    params: message({ metadata: { caseverify: { case_id: "c", event_type: "note", event_id } } }),
  });

async function post(url, body, headers = {}) {
  const [response] = await once(request(url, { method: "POST", headers }).end(body), "response");
  return response;
}

test("bytes, headers and streams pass unchanged, and a stream that is open at the end is logged", async () => {
  const packed = gzipSync(JSON.stringify(reply(task("COMPLETED"))));
  const seen = [];
  let stream: ServerResponse;
  const upstream = await serving(
    createServer(async (incoming, response) => {
      seen.push({ url: incoming.url, headers: incoming.headers, body: await buffer(incoming) });
      if (incoming.url === "/moved") response.writeHead(307, { location: "/elsewhere" }).end();
      else if (incoming.url !== "/stream")
        response.writeHead(200, { "Content-Encoding": "gzip", "X-Own": "1" }).end(packed);
      else {
        stream = response;
        stream.flushHeaders();
      }
    }),
  );
  const log = join(folderWith(), "log.jsonl");
  const { url, child } = await record(upstream, log);

  const body = sending("packed");
  const answer = await post(`${url}/a//b%20c?d=e`, body, { authorization: "Bearer SECRET" });
  expect([await buffer(answer), answer.rawHeaders]).toEqual([packed, expect.arrayContaining(["X-Own"])]);
  expect(seen).toMatchObject([
    {
      url: "/a//b%20c?d=e",
      body: Buffer.from(body),
      headers: { host: new URL(url).host, authorization: "Bearer SECRET" },
    },
  ]);
  const noise = Buffer.from([0x7b, 0xff, 0x00]);
  expect((await post(`${url}/moved`, noise)).statusCode).toBe(307);
  expect(seen.slice(1)).toMatchObject([{ body: noise }]);

  const events = (await post(`${url}/stream`, sending("streamed"))).on("error", () => {});
  for (const event of [task("WORKING"), chunk("early")]) {
    stream.write(sse([event]));
    expect(String(await once(events, "data"))).toBe(sse([event]));
  }
  child.kill("SIGINT");
  await once(child, "exit");
  expect(readFileSync(log, "utf8")).toMatch(/COMPLETED.*"packed"[\s\S]*WORKING.*early.*"streamed"/);
  expect(readFileSync(log, "utf8")).not.toContain("SECRET");
});

test("a log that cannot be written fails no call, and an agent that hangs up is a 502", async () => {
  const answer = JSON.stringify(reply(task("COMPLETED")));
  const upstream = await serving(
    createServer(({ url }, response) => (url === "/" ? response.end(answer) : response.destroy())),
  );
  const proxy = await record(upstream, join(folderWith(), "absent/log.jsonl"));
  expect((await post(`${proxy.url}/down`, "{}")).statusCode).toBe(502);
  expect(String(await buffer(await post(proxy.url, sending("e"))))).toBe(answer);
  await vi.waitUntil(() => proxy.warnings.includes("Recording:"), { timeout: 20_000 });
  expect(proxy.warnings).toMatch(/pass unrecorded[\s\S]*did not answer[\s\S]*Recording: ENOENT/);
});

test("an address that cannot work is refused, with its cause", async () => {
  const [own, taken] = [await serving(createServer()), await serving(createServer())];
  for (const [upstream, listen, cause] of [
    [new URL(own).host, "0", "--upstream takes the agent's address"],
    [`${own}/rpc`, "0", `give --upstream ${own} alone`],
    [own, "70000", "--listen takes a port"],
    [own, new URL(own).port, "are one address"],
    [own, new URL(taken).host, "Cannot listen on"],
  ])
    expect(
      caseverify(["record", "--upstream", upstream, "--listen", listen, "--log", "log"], folderWith()),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
});
