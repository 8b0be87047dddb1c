// `caseverify record`, in front of servers that know nothing of it.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { fixturePath } from "../../fixtures/cases.ts";
import { linesIn, serving } from "../../fixtures/live.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { chunk, message, sse, status, task } from "../../fixtures/traffic.ts";
import { startAgent } from "../../fixtures/workflow/agents.js";
import { claimThrough, INITIATION } from "../../fixtures/workflow/case.js";
import { caseverify } from "../support/command.ts";
import { agentThat, calling, DONE, post, record, sending, started } from "../support/proxy.ts";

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

const eventsIn = (proxy) => linesIn(proxy.text()).flatMap(({ event_id }) => event_id ?? []);

test("bytes, headers and streams pass unchanged, into a log that only its owner can read", async () => {
  const packed = gzipSync(DONE);
  const agent = await agentThat((response, { url }) => {
    if (url === "/moved") response.writeHead(307, { location: "/elsewhere" }).end();
    else if (url === "/stream") response.flushHeaders();
    else response.writeHead(200, { "Content-Encoding": "gzip", "X-Own": "1" }).end(packed);
  });
  const proxy = await record(agent.url);
  const { url } = proxy;

  const body = sending("packed");
  const answer = await post(`${url}/a//b%20c?d=e`, body, { authorization: "Bearer SECRET" });
  expect([await buffer(answer), answer.rawHeaders]).toEqual([packed, expect.arrayContaining(["X-Own"])]);
  expect(agent.seen).toMatchObject([
    {
      url: "/a//b%20c?d=e",
      body: Buffer.from(body),
      headers: { host: new URL(url).host, authorization: "Bearer SECRET" },
    },
  ]);
  for (const noise of [Buffer.from([0x7b, 0xff, 0x00]), Buffer.alloc(3e6, 0xff)]) {
    expect((await post(`${url}/moved`, noise)).statusCode).toBe(307);
    expect(agent.seen.at(-1).body.equals(noise)).toBe(true);
  }

  const events = await post(`${url}/stream`, sending("streamed"));
  for (const piece of ["x-trace: 1\n", sse([task("WORKING")]), ": ping\n", sse([chunk("early")])]) {
    agent.seen.at(-1).response.write(piece);
    expect(String(await once(events, "data"))).toBe(piece);
  }
  expect(proxy.text()).toMatch(/COMPLETED.*"packed"[\s\S]*WORKING.*"streamed"[\s\S]*early/);
  expect(proxy.text()).not.toContain("SECRET");
  if (process.platform !== "win32") expect(statSync(proxy.log).mode & 0o777).toBe(0o600);
});

test("headers for one connection stop at the proxy, and a long one passes, to an agent on IPv6", async () => {
  const own = {
    Connection: "keep-alive, X-Inner",
    "X-Inner": "1",
    "Keep-Alive": "timeout=600",
    "X-Long": "a".repeat(20_000),
  };
  const agent = await agentThat((response) => response.writeHead(200, own).end(DONE), "[::1]");
  const { url } = await record(agent.url);
  const authorization = `Bearer ${"a".repeat(20_000)}`;
  const hopByHop = {
    connection: "keep-alive, x-hop",
    "x-hop": "1",
    "keep-alive": "timeout=9",
    te: "trailers",
    "proxy-authorization": "x",
  };
  const headers = { ...hopByHop, authorization, "accept-encoding": "zstd, gzip" };
  const [answer] = await once(
    request(url, { method: "POST", headers, maxHeaderSize: 1 << 20 }).end(sending("e")),
    "response",
  );
  expect(await text(answer)).toBe(DONE);
  expect(agent.seen[0].headers).toEqual({
    authorization,
    "accept-encoding": "gzip",
    host: new URL(url).host,
    via: "1.1 caseverify",
    connection: "keep-alive",
    "content-length": expect.any(String),
  });
  expect(answer.headers).toMatchObject({
    connection: "keep-alive",
    "keep-alive": "timeout=75",
    "x-long": own["X-Long"],
  });
  expect(answer.headers).not.toHaveProperty("x-inner");
});

test("curl --http2 and the JDK's client offer an upgrade, and are answered and recorded", async () => {
  const stream = sse([task("WORKING"), chunk("one"), status("COMPLETED")]);
  const agent = await agentThat((response, { body }) =>
    response.end(body.includes("-stream") ? stream : DONE),
  );
  const proxy = await record(agent.url);
  const output = async (command, ...args) =>
    (await promisify(execFile)(command, args, { timeout: 100_000 })).stdout;
  const curl = (...args) => output("curl", "--silent", "--noproxy", "*", "--http2", ...args, proxy.url);
  expect(await curl("--data", sending("curl"))).toBe(DONE);
  expect(await curl("--header", "Transfer-Encoding: chunked", "--data", sending("curl-stream"))).toBe(stream);
  expect(
    await output(
      "java",
      fixturePath("workflow/Caller.java"),
      proxy.url,
      sending("java"),
      sending("java-stream"),
    ),
  ).toBe(`${DONE}\n${stream}\n`);
  expect(eventsIn(proxy)).toEqual(["curl", "curl-stream", "java", "java-stream"]);
  expect(agent.seen.flatMap(({ headers }) => headers.upgrade ?? headers["http2-settings"] ?? [])).toEqual([]);
});

test("a WebSocket passes through", async () => {
  const agent = await agentThat();
  agent.server.on("upgrade", (_, socket) => {
    socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
    socket.on("error", () => {}).pipe(socket);
  });
  const proxy = await record(agent.url);
  const [, socket] = await once(
    request(proxy.url, { headers: { connection: "Upgrade", upgrade: "websocket" } }).end(),
    "upgrade",
  );
  socket.on("error", () => {}).write("echo");
  expect(String(await once(socket, "data"))).toBe("echo");
  expect(await proxy.stop()).toBe(0);
});

test("a newcomer is told once why calls are not recorded, and how many were", async () => {
  const agent = await agentThat((response, { url }) => {
    const card = { name: "Lab", supportedInterfaces: [{ url: agent.url.replace("127.0.0.1", "localhost") }] };
    response.end(url === "/" ? DONE : JSON.stringify(card));
  });
  const proxy = await record(agent.url);
  await text(await post(proxy.url, sending("e")));
  for (const _ of [1, 2]) {
    await (await fetch(`${proxy.url}/.well-known/agent-card.json`)).text();
    await text(await post(proxy.url, calling("SendMessage", message())));
  }
  expect(await proxy.stop("SIGINT")).toBe(0);
  expect(proxy.warnings.trim().split("\n")).toEqual([
    expect.stringContaining("without an Agent Card"),
    expect.stringMatching(new RegExp(`own address, http://localhost.*the proxy's address, ${proxy.url}`)),
    expect.stringContaining("no metadata.caseverify"),
  ]);
  expect(proxy.lines.at(-1)).toBe("1 call recorded, 2 not recorded (2 without metadata).");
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
