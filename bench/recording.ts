// What `caseverify record` adds to a call, as the answer grows.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chunk, message, reply, sse, status, task } from "../fixtures/traffic.ts";
import { quantile, RUNS, scratch, size, table } from "./measure.ts";

const words = (length) => "Result of the analysis. ".repeat(length / 24);
const documentOf = (length) =>
  JSON.stringify(
    reply(task("COMPLETED", { artifacts: [{ artifactId: "x", parts: [{ text: words(length) }] }] })),
  );
const streamOf = (length) =>
  sse([
    task("WORKING"),
    ...Array(length / 1000).fill(chunk(words(850), { append: true })),
    status("COMPLETED"),
  ]);

const ANSWERS = [
  ["an ordinary Task", documentOf, 2000, 300 * RUNS],
  ["a large Task", documentOf, 3e6, 3 * RUNS],
  ["a large Task", documentOf, 30e6, RUNS],
  ["a Task near the limit", documentOf, 66e6, 1],
  ["a Task over the limit", documentOf, 270e6, 1],
  ["a stream of 300 chunks, sent one by one", streamOf, 3e5, RUNS],
  ["a stream of 3,000 chunks", streamOf, 3e6, RUNS],
  ["a stream of 30,000 chunks", streamOf, 30e6, RUNS],
];

async function timedCall(url) {
  const metadata = { caseverify: { case_id: "c", event_type: "lab_result", event_id: crypto.randomUUID() } };
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "SendMessage",
    params: message({ metadata }),
  });
  const start = performance.now();
  const sent = request(url, { method: "POST", headers: { "content-type": "application/json" } }).end(body);
  const [response] = await once(sent, "response");
  await once(response.resume(), "end");
  return performance.now() - start;
}

/** Linux alone tells a running process's peak. */
function peakMemory({ pid }) {
  if (process.platform !== "linux") return "";
  return size(1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

export async function recording() {
  let writes: (Buffer | string)[];
  const agent = createServer(async (incoming, response) => {
    await once(incoming.resume(), "end");
    for (const bytes of writes.slice(0, -1)) {
      response.write(bytes);
      await sleep(2);
    }
    response.end(writes.at(-1));
  });
  // Making a large answer can outlast an idle connection, which would then close under the next call.
  agent.keepAliveTimeout = 0;
  await once(agent.listen(0, "127.0.0.1"), "listening");
  const direct = `http://127.0.0.1:${agent.address().port}`;
  const log = join(scratch, "recorded.jsonl");
  const command = ["dist/cli.js", "record", "--upstream", direct, "--listen", "0", "--log", log];
  const row = table(
    "Recording by proxy",
    "Answer",
    "Size",
    "Direct",
    "Recorded",
    "Added",
    "In the log",
    "Peak memory",
  );
  for (const [name, make, length, calls] of ANSWERS) {
    const proxy = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "ignore"] });
    try {
      const [recorded] = /http\S+/.exec(await once(proxy.stdout, "data"));
      const answer = make(length);
      writes = name.includes("one by one") ? answer.split(/(?<=\n\n)/) : [Buffer.from(answer)];
      const rounds = [];
      for (let call = 0; call < calls; call++)
        rounds.push([await timedCall(direct), await timedCall(recorded)]);
      const logged = statSync(log).size / calls;
      if (logged < 0.8 * length && !name.includes("over the limit"))
        throw new Error(`${name} was not recorded.`);
      const [without, through] = [0, 1].map((side) =>
        quantile(
          rounds.map((round) => round[side]),
          0.5,
        ),
      );
      row(
        name,
        size(answer.length),
        ...[without, through, through - without].map((ms) => `${ms.toFixed(ms < 100 ? 1 : 0)} ms`),
        size(logged),
        peakMemory(proxy),
      );
    } finally {
      proxy.kill("SIGKILL");
      rmSync(log);
    }
  }
  agent.close().closeAllConnections();
}
