// Starts `caseverify record`, and calls through it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { serving } from "../../fixtures/live.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { message, reply, task } from "../../fixtures/traffic.ts";
import { CLI } from "./command.ts";

export async function started(command, ...args) {
  const child = spawn(command, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  const running = { child, warnings: "", lines: [], closed: once(child, "close") };
  child.stderr.on("data", (text) => Object.assign(running, { warnings: running.warnings + text }));
  const output = createInterface(child.stdout).on("line", (line) => running.lines.push(line));
  const [line] = await once(output, "line");
  return Object.assign(running, { line });
}

export async function record(upstream, log = join(folderWith(), "log.jsonl"), ...flags) {
  const listen = flags.includes("--listen") ? [] : ["--listen", "0"];
  const proxy = await started(
    process.execPath,
    CLI,
    "record",
    "--upstream",
    upstream,
    ...listen,
    "--log",
    log,
    ...flags,
  );
  return Object.assign(proxy, {
    url: /^Listening at (http:\/\/127\.0\.0\.1:\d+)/.exec(proxy.line)[1],
    log,
    text: () => readFileSync(log, "utf8"),
    file: () => ({ name: "log.jsonl", bytes: readFileSync(log) }),
    /** Gives the exit status. */
    stop: async (signal = "SIGTERM") => {
      proxy.child.kill(signal);
      return (await proxy.closed)[0];
    },
  });
}

/** An agent that answers once it has read the request. `seen` lists the requests. */
export async function agentThat(answer, host = undefined) {
  const seen = [];
  const server = createServer({ maxHeaderSize: 1 << 20 }, async (incoming, response) => {
    const { url, headers } = incoming;
    const call = { url, headers, response, body: await buffer(incoming).catch(() => undefined) };
    seen.push(call);
    answer?.(response, call);
  });
  return { seen, server, url: await serving(server, host) };
}

export const DONE = JSON.stringify(reply(task("COMPLETED")));

export const calling = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

export const sending = (event_id) =>
  calling(
    "SendMessage",
    message({ metadata: { caseverify: { case_id: "c", event_type: "note", event_id } } }),
  );

export async function post(url, body, headers = {}, method = "POST") {
  const [response] = await once(
    request(url, { method, headers })
      .on("error", () => {})
      .end(body),
    "response",
  );
  return response.on("error", () => {});
}

export const until = (holds) => vi.waitUntil(holds, { interval: 5, timeout: 30_000 });
