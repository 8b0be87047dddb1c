// Whatever a caller received through `caseverify record` is in the log, however the call ends.
import { once } from "node:events";
import { mkdirSync, renameSync, rmdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import {
  constants,
  createBrotliCompress,
  createBrotliDecompress,
  createGunzip,
  createGzip,
  gzipSync,
} from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../../fixtures/cases.ts";
import { linesIn } from "../../fixtures/live.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { chunk, reply, sse, task } from "../../fixtures/traffic.ts";
import { seal } from "../../src/index.ts";
import { caseverify } from "../support/command.ts";
import { agentThat, calling, DONE, post, record, sending, until } from "../support/proxy.ts";

async function sealedFrom(proxy) {
  const [{ bundle, warnings }] = await seal([proxy.file()]);
  const exchanges = JSON.parse(textOf({ bytes: bundle })).a2a_exchanges;
  return {
    warnings: warnings.join("\n"),
    ...Object.fromEntries(exchanges.map((one) => [one.derived_evidence_event_id, one])),
  };
}

const stateOf = (exchange) => exchange.a2a_task_response.status.state.replace("TASK_STATE_", "");

test("an answer is logged though its caller has timed out, while an unrecorded call is dropped with its caller", async () => {
  const agent = await agentThat();
  const proxy = await record(agent.url);
  for (const [index, body] of [sending("e"), "{}"].entries()) {
    const caller = request(proxy.url, { method: "POST" })
      .on("error", () => {})
      .end(body);
    await until(() => agent.seen[index]);
    caller.destroy();
  }
  await until(() => agent.seen[1].response.destroyed);
  expect(linesIn(proxy.text())).toMatchObject([{ event: "e", sent: { method: "SendMessage" } }]);
  agent.seen[0].response.end(DONE);
  expect(await proxy.stop()).toBe(0);
  expect(stateOf((await sealedFrom(proxy)).e)).toBe("COMPLETED");
});

test.each(["SIGTERM", "SIGHUP"])(
  "after %s a call in flight may end, and one that does not is reported",
  async (signal) => {
    const agent = await agentThat();
    const proxy = await record(agent.url);
    const answered = post(proxy.url, sending("answered"));
    await until(() => agent.seen[0]);
    const cut = post(proxy.url, sending("cut")).catch(() => {});
    await until(() => agent.seen[1]);
    proxy.child.kill(signal);
    await sleep(100);
    agent.seen[0].response.end(DONE);
    expect(await text(await answered)).toBe(DONE);
    await Promise.all([proxy.stop(signal), cut]);
    expect(proxy.lines.at(-1)).toBe("1 call recorded, 1 not recorded (1 not wholly logged).");
    const { answered: exchange, warnings } = await sealedFrom(proxy);
    expect(stateOf(exchange)).toBe("COMPLETED");
    expect(warnings).toMatch(/event “cut” of case “c”.* has no answer. The recorder was stopped/);
  },
);

const CODINGS = {
  gzip: [() => createGzip({ flush: constants.Z_SYNC_FLUSH }), createGunzip],
  br: [
    () =>
      createBrotliCompress({
        flush: constants.BROTLI_OPERATION_FLUSH,
        params: { [constants.BROTLI_PARAM_QUALITY]: 1 },
      }),
    createBrotliDecompress,
  ],
};

test("killed at random moments, it has logged every request that the agent had and every word that a caller had", async () => {
  let words = 0;
  const agent = await agentThat(async (response, { url }) => {
    const encoding = url.slice(1);
    if (encoding === "plain")
      return response.end(JSON.stringify(reply(task("COMPLETED", { parts: [{ text: `<${words++}>` }] }))));
    const out = CODINGS[encoding]?.[0]() ?? response;
    if (out !== response) out.pipe(response.setHeader("content-encoding", encoding));
    out.write(sse([task("WORKING")]));
    while (!response.destroyed) {
      // The event is sent in two halves, of which the first holds its word.
      const event = sse([chunk(`<${words++}>`, { append: true })]);
      for (const half of [event.slice(0, -9), event.slice(-9)]) {
        out.write(half);
        await sleep(1);
      }
    }
  });
  const moments = fc.sample(fc.integer({ min: 0, max: 150 }), Number(process.env.KILLS ?? 6));
  for (const moment of moments) {
    agent.seen.length = 0;
    const proxy = await record(agent.url);
    const received = {};
    const receive = async (kind, id = kind) => {
      const answer = await post(`${proxy.url}/${kind}`, sending(id));
      const body = CODINGS[kind] ? answer.pipe(CODINGS[kind][1]()) : answer;
      body.on("data", (bytes) => Object.assign(received, { [id]: (received[id] ?? "") + bytes }));
      await new Promise((resolve) => answer.on("close", resolve));
    };
    const calls = Promise.allSettled([
      ...["stream", "gzip", "br"].map((kind) => receive(kind)),
      (async () => {
        for (let index = 0; ; index++) await receive("plain", `plain-${index}`);
      })(),
    ]);
    await until(() => ["stream", "gzip", "br"].every((id) => received[id]?.includes("<")));
    await sleep(moment);
    await proxy.stop("SIGKILL");
    await calls;
    const sealed = await sealedFrom(proxy);
    const wordsIn = (body) => body.match(/<\d+>/g) ?? [];
    for (const [id, body] of Object.entries(received))
      expect(wordsIn(JSON.stringify(sealed[id].a2a_task_response)).slice(0, wordsIn(body).length)).toEqual(
        wordsIn(body),
      );
    for (const { body } of agent.seen) {
      const id = JSON.parse(body).params.message.metadata.caseverify.event_id;
      expect(id in sealed || sealed.warnings.includes(`“${id}”`)).toBe(true);
    }
  }
});

test("an agent that breaks off is a 502 or a broken stream, and sealing says so", async () => {
  const agent = await agentThat((response, { url }) =>
    url === "/"
      ? response.destroy()
      : response.write(sse([task("WORKING"), chunk("last")]), () => response.destroy()),
  );
  const proxy = await record(agent.url);
  expect((await post(proxy.url, sending("plain"))).statusCode).toBe(502);
  await expect(text(await post(`${proxy.url}/stream`, sending("stream")))).rejects.toThrow("aborted");
  const { stream, warnings } = await sealedFrom(proxy);
  expect(stream.a2a_task_response.artifacts[0].parts).toEqual([{ text: "last" }]);
  expect(warnings).toMatch(/“plain”.* has no answer.*\n.*“stream”.* broke off/);
});

test("while the log cannot be written, calls are refused and answers withheld, and the exit status tells", async () => {
  const agent = await agentThat();
  const proxy = await record(agent.url);
  const plain = post(proxy.url, sending("plain"));
  await until(() => agent.seen[0]);
  const opening = post(proxy.url, sending("stream"));
  await until(() => agent.seen[1]);
  agent.seen[1].response.write(sse([task("WORKING")]));
  const stream = await opening;
  await once(stream, "data");

  renameSync(proxy.log, `${proxy.log}.aside`);
  mkdirSync(proxy.log);
  expect((await post(proxy.url, sending("refused"))).statusCode).toBe(503);
  expect(agent.seen).toHaveLength(2);
  agent.seen[0].response.end(DONE);
  expect((await plain).statusCode).toBe(503);
  const later = [];
  stream.on("data", (bytes) => later.push(bytes));
  agent.seen[1].response.write(sse([chunk("unseen")]));
  await until(() => stream.destroyed);
  expect(later).toEqual([]);

  rmdirSync(proxy.log);
  renameSync(`${proxy.log}.aside`, proxy.log);
  agent.seen[1].response.end();
  const again = post(proxy.url, sending("again"));
  await until(() => agent.seen[2]);
  agent.seen[2].response.end(DONE);
  expect(await text(await again)).toBe(DONE);
  expect(await proxy.stop()).toBe(2);
  expect(proxy.warnings).toContain("Event “refused” of case “c”: The log could not be written: EISDIR");
  expect(proxy.lines.at(-1)).toBe("1 call recorded, 3 not recorded (2 not wholly logged, 1 refused).");
  expect(proxy.text()).toContain("unseen");
});

test("a log that cannot be opened stops the start, unless --best-effort lets the calls through", async () => {
  const agent = await agentThat((response) => response.end(DONE));
  const log = join(folderWith(), "absent/log.jsonl");
  expect(caseverify(["record", "--upstream", agent.url, "--listen", "0", "--log", log])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("ENOENT"),
  });
  const proxy = await record(agent.url, log, "--best-effort");
  expect(await text(await post(proxy.url, sending("e")))).toBe(DONE);
  expect(await proxy.stop()).toBe(2);
  expect(proxy.warnings).toMatch(/pass unrecorded[\s\S]*Event “e” of case “c”.*ENOENT/);
});

test("an answer over the limit passes and is logged as such, packed or not, and such a request is refused", async () => {
  const huge = Buffer.alloc(65 << 20, "a").fill('{"a":"', 0, 6);
  const packed = gzipSync(huge, { level: 1 });
  const agent = await agentThat((response, { url }) =>
    url === "/" ? response.end(huge) : response.setHeader("content-encoding", "gzip").end(packed),
  );
  const proxy = await record(agent.url);
  for (const [path, { length }] of [
    ["/", huge],
    ["/packed", packed],
  ]) {
    let received = 0;
    for await (const bytes of await post(proxy.url + path, sending(path))) received += bytes.length;
    expect(received).toBe(length);
  }
  expect(linesIn(proxy.text()).flatMap(({ fault }) => fault ?? [])).toEqual(
    Array(2).fill(expect.stringContaining("limit of 64 MB")),
  );
  expect(
    (await post(proxy.url, packed, { "content-type": "application/json", "content-encoding": "gzip" }))
      .statusCode,
  ).toBe(413);
  expect((await post(proxy.url, huge)).statusCode).toBe(413);
  expect(agent.seen).toHaveLength(2);
});

test("after a restart, a card is known to callers that revalidate or keep it, and an open task goes on", async () => {
  const card = JSON.stringify({ name: "Lab", supportedInterfaces: [{ url: "https://lab.example/" }] });
  const agent = await agentThat((response, { url, headers, body }) => {
    if (url !== "/") response.writeHead(headers["if-none-match"] ? 304 : 200, { etag: '"1"' }).end(card);
    else if (body.includes("GetTask")) response.end(JSON.stringify(reply(task("COMPLETED").task)));
    else response.end(JSON.stringify(reply(task("WORKING", { id: body.includes("first") ? "t" : "u" }))));
  });
  const first = await record(agent.url);
  const revalidate = async () =>
    (
      await post(`${first.url}/.well-known/agent-card.json`, undefined, { "if-none-match": '"1"' }, "GET")
    ).resume().statusCode;
  expect([await revalidate(), await revalidate()]).toEqual([200, 304]);
  await text(await post(first.url, sending("first"), { connection: "close" }));
  await first.stop("SIGKILL");

  const second = await record(agent.url, first.log, "--listen", new URL(first.url).port);
  for (const body of [sending("second"), calling("GetTask", { id: "t" })])
    await text(await post(second.url, body));
  const sealed = await sealedFrom(second);
  expect([sealed.first.agent, stateOf(sealed.first), sealed.second.agent]).toEqual([
    "Lab",
    "COMPLETED",
    "Lab",
  ]);
});
