// Captures that Playwright itself records, because how it stores a stream's text changes between its releases.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { chunk, message, reply, sse, status, task } from "../../fixtures/traffic.ts";
import { expect, test } from "../support/page-test.ts";

// The second really holds what a garbled "é" looks like.
const TEXTS = ["Prüfung für Ärzte: 12 € ’Á’ 東京 😀", "Ã©"];
const ARTIFACT = { artifactId: "x", parts: TEXTS.map((text) => ({ text })) };
const STEP = { case_id: "c", event_id: "e", event_type: "lab_result", predecessor_event_ids: [] };

async function answer(request, response, streamType) {
  if (request.method === "GET")
    return response.setHeader("content-type", "text/html").end("<title>Caller</title>");
  if ((await json(request)).method === "GetTask") {
    const snapshot = reply(task("COMPLETED", { artifacts: [ARTIFACT] }).task);
    return response.setHeader("content-type", "application/json").end(JSON.stringify(snapshot));
  }
  const events = [
    task("WORKING"),
    chunk(TEXTS[0]),
    chunk(TEXTS[1], { append: true, lastChunk: true }),
    status("COMPLETED"),
  ];
  response.setHeader("content-type", streamType);
  for (const event of events) response.write(sse([event]));
  return response.end();
}

async function record(browser, path, streamType) {
  const server = createServer((request, response) => answer(request, response, streamType)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const context = await browser.newContext({ offline: false, recordHar: { path } });
  try {
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    for (const [method, params] of [
      ["SendStreamingMessage", message({ parts: [{ text: TEXTS[1] }], metadata: { caseverify: STEP } })],
      ["GetTask", { id: "t" }],
    ]) {
      await page.evaluate(
        async (body) => (await fetch("/rpc", { method: "POST", body })).text(),
        JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      );
    }
    await page.waitForLoadState("networkidle");
  } finally {
    await context.close();
    server.close().closeAllConnections();
  }
}

const caseverify = (...args) => spawnSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8" });

for (const [name, streamType, isGarbled] of [
  ["embedded.har", "text/event-stream", true],
  ["attached.har.zip", "text/event-stream", true],
  ["with-charset.har", "text/event-stream; charset=utf-8", false],
]) {
  test(`a stream that is not ASCII is audited and sealed as it was sent: ${name}`, async ({
    browser,
  }, testInfo) => {
    const [capture, out] = [testInfo.outputPath(name), testInfo.outputPath("sealed")];
    await record(browser, capture, streamType);

    const audit = caseverify("verify", capture);
    expect([audit.status, audit.stdout]).toEqual([0, expect.stringMatching(/^NO FAULT OBSERVED/)]);

    const sealing = caseverify("seal", capture, "--out", out);
    expect(sealing.status, sealing.stderr).toBe(0);
    expect((sealing.stdout + sealing.stderr).includes("sealed as it was sent")).toBe(isGarbled);
    const [exchange] = JSON.parse(readFileSync(`${out}/bundle.json`, "utf8")).a2a_exchanges;
    expect(exchange.a2a_task_response.artifacts).toEqual([ARTIFACT]);
    expect(exchange.a2a_request_message.parts).toEqual([{ text: TEXTS[1] }]);
  });
}
