// What `caseverify record` adds to a call, as the answer grows.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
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

export async function recording() {
  let answer: Buffer;
  const agent = createServer((incoming, response) => incoming.resume().on("end", () => response.end(answer)));
  await once(agent.listen(0, "127.0.0.1"), "listening");
  const direct = `http://127.0.0.1:${agent.address().port}`;
  const log = join(scratch, "recorded.jsonl");
  const command = ["dist/cli.js", "record", "--upstream", direct, "--listen", "0", "--log", log];
  const proxy = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [recorded] = /http\S+/.exec(await once(proxy.stdout, "data"));
    const row = table("Recording by proxy", "Answer", "Size", "Direct", "Recorded", "Added");
    for (const [name, make, length, calls] of ANSWERS) {
      answer = Buffer.from(make(length));
      const logged = statSync(log).size;
      const rounds = [];
      for (let call = 0; call < calls; call++)
        rounds.push([await timedCall(direct), await timedCall(recorded)]);
      if (statSync(log).size - logged < 0.8 * length * calls) throw new Error(`${name} was not recorded.`);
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
      );
    }
  } finally {
    proxy.kill();
    agent.close().closeAllConnections();
  }
}
