// The official SDK, used as carelessly as real callers use it, with a recorder at each end.

import { setImmediate as turn } from "node:timers/promises";
import { SendMessageRequest } from "@a2a-js/sdk";
import { JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { textFile } from "../../fixtures/cases.ts";
import { clientOf, memoryLog } from "../../fixtures/live.ts";
import { confirmedBy, NO_DISSENT } from "../../fixtures/parties.ts";
import { startAgent } from "../../fixtures/workflow/agents.js";
import { caseMetadata, checkPart, seal } from "../index.ts";

const COMPLETED = 3;
const CHUNKS = 3;

/** One caller's conduct. The agent sends a chunk only when a move lets it, so that a seed repeats its story. */
const stories = fc.record({
  Transport: fc.constantFrom(JsonRpcTransportFactory, RestTransportFactory),
  knowsCard: fc.boolean(),
  sends: fc.array(fc.constantFrom("times out", "streams", "returns at once"), { minLength: 1, maxLength: 3 }),
  moves: fc.array(
    fc.constantFrom("work", "work", "read", "abort", "poll", "resubscribe", "card", "other's card"),
    { maxLength: 9 },
  ),
  ending: fc.constantFrom("poll", "read", "leave"),
});

/** Each run of the agent waits at every step, and gives results that no other run gives. */
function steppedLab() {
  const runs = [];
  const behave = async (_, report) => {
    const run = { step: undefined, isDone: false };
    const number = runs.push(run);
    for (let index = 0; index <= CHUNKS; index++) {
      await new Promise((resume) => Object.assign(run, { step: resume }));
      if (index < CHUNKS)
        report.artifact(
          [{ text: `result ${number}.${index}` }],
          { append: index > 0 },
          { metadata: { [index]: true } },
        );
    }
    report.status("COMPLETED");
    run.isDone = true;
  };
  return { runs, behave };
}

/** Signs the card anew for each fetch, as the SDK does, with a counter for a signature. */
function resigning() {
  let signature = 0;
  return (request, response, next) => {
    if (request.path.startsWith("/.well-known")) {
      const send = response.send.bind(response);
      response.send = (card) =>
        send(
          JSON.stringify({
            ...JSON.parse(card),
            signatures: [{ protected: "e30", signature: `${signature++}` }],
          }),
        );
    }
    next();
  };
}

async function play({ Transport, knowsCard, sends, moves, ending }) {
  const [server, caller] = [memoryLog("server.jsonl"), memoryLog("caller.jsonl")];
  const { runs, behave } = steppedLab();
  const agent = await startAgent("LabAgent", server.recorder, { behave, middleware: [resigning()] });
  onTestFinished(agent.close);
  const recording = caller.recorder.fetch();
  const cardUrl = `${agent.url}/.well-known/agent-card.json`;
  const client = await clientOf(agent.url, Transport, (url, init) =>
    (knowsCard || `${url}` !== cardUrl ? recording : fetch)(url, init),
  );
  const metadata = caseMetadata({ case_id: "c", event_type: "lab_result" });
  const request = (configuration) =>
    SendMessageRequest.fromJSON({
      message: { messageId: "m", role: "ROLE_USER", parts: [{ data: {} }], metadata },
      configuration,
    });

  let id: string | undefined;
  let stream: { events: AsyncGenerator; controller: AbortController; isBehind: boolean } | undefined;
  const open = async (start) => {
    const controller = new AbortController();
    const events = start({ signal: controller.signal });
    const { value } = await events.next();
    id = value.payload.value.id;
    stream = { events, controller, isBehind: false };
  };
  const abort = async () => {
    stream?.controller.abort();
    await stream?.events.return().catch(() => {});
    stream = undefined;
  };
  const work = async (run = runs.at(-1)) => {
    run.step();
    await turn();
  };
  const MOVES = {
    "times out": async () => {
      const [controller, known] = [new AbortController(), runs.length];
      const sending = client.sendMessage(request({}), { signal: controller.signal });
      await vi.waitUntil(() => runs.length > known, { interval: 1, timeout: 30_000 });
      controller.abort();
      await expect(sending).rejects.toThrow();
      id = undefined;
    },
    streams: () => open((options) => client.sendMessageStream(request({}), options)),
    "returns at once": async () => {
      ({ id } = await client.sendMessage(request({ returnImmediately: true })));
    },
    work: async () => {
      if (runs.at(-1).isDone) return;
      await work();
      if (stream) stream.isBehind = true;
    },
    read: async () => {
      if (!stream?.isBehind) return;
      stream.isBehind = false;
      await stream.events.next();
    },
    abort,
    poll: () => client.getTask({ id, historyLength: runs.length % 2 }),
    resubscribe: async () => {
      await abort();
      if (!runs.at(-1).isDone) await open((options) => client.resubscribeTask({ id }, options));
    },
    card: async () => (await recording(cardUrl)).text(),
    "other's card": async () => (await fetch(cardUrl)).text(),
  };

  for (const send of sends.at(-1) === "times out" ? [...sends, "streams"] : sends) {
    await abort();
    await MOVES[send]();
  }
  for (const move of moves) await MOVES[move]();
  if (ending !== "read") await abort();
  for (const run of runs) while (!run.isDone) await work(run);
  if (stream) for await (const _ of stream.events);
  else if (ending !== "leave") expect((await MOVES.poll()).status.state).toBe(COMPLETED);
  agent.close();
  return { server, caller, id: ending === "leave" ? undefined : id };
}

test("through aborts, retries, polls, resubscribes and card fetches, both logs seal and a changed result conflicts", async () => {
  let changes = 0;
  const holds = async (story) => {
    const { server, caller, id } = await play(story);
    expect([...server.errors, ...caller.errors]).toEqual(
      story.sends
        .filter((send) => send === "times out")
        .map(() => expect.stringContaining("stopped waiting")),
    );
    const logs = [server.file(), caller.file()];
    const [{ bundle, root }] = await seal(logs);
    for (const log of logs)
      expect(await checkPart([log], { name: "bundle.json", bytes: bundle }, { root })).toMatchObject({
        decision: "INCLUDED",
        problems: [],
      });
    const { a2a_task_response: task } = JSON.parse(new TextDecoder().decode(bundle)).a2a_exchanges[0];
    // A caller that left before the end may be unable to vouch, but it never dissents.
    for (const [index, party] of ["Lab", "Caller"].entries())
      expect(await confirmedBy(party, logs[index], { name: "bundle.json", bytes: bundle })).toMatchObject({
        ...NO_DISSENT,
        ...(id && { confirmed: 1 }),
      });
    if (id)
      expect([task.id, task.status.state, task.artifacts[0].parts.length]).toEqual([
        id,
        "TASK_STATE_COMPLETED",
        CHUNKS,
      ]);

    const results = task.artifacts?.[0].parts.map(({ text }) => text) ?? [];
    for (const result of results.filter((text) => server.text.includes(text) && caller.text.includes(text)))
      for (const [index, { text }] of [server, caller].entries()) {
        const changed = logs.with(
          index,
          textFile("changed.jsonl", text.replaceAll(result, "another result")),
        );
        await expect(seal(changed)).rejects.toThrow("The parts conflict");
        changes++;
      }
  };
  await fc.assert(fc.asyncProperty(stories, holds), {
    numRuns: Number(process.env.STORIES ?? 40),
    endOnFailure: true,
  });
  expect(changes).toBeGreaterThan(60);
});
