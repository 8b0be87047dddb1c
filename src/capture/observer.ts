// Turns HTTP traffic into lines of the log, for the client's side and the server's alike.
import { createParser } from "eventsource-parser";
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { readBody } from "../a2a/body.ts";
import { addResponse, isRpc, newCall, rpcCall, withParams } from "../a2a/call.ts";
import { readCard } from "../a2a/card.ts";
import { TaskThread } from "../a2a/envelope.ts";
import { type Call, isInterrupted, isSend, isTerminal, type Update } from "../a2a/model.ts";
import { routeOf } from "../a2a/operations.ts";
import { credentialsIn } from "../a2a/secrets.ts";
import { STEP_MEMBERS, type Step, stepIn } from "../a2a/step.ts";
import { listOf, quote, utf8ChunkDecoder } from "../base/text.ts";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";
import { jsonLine, objectOf } from "../json/write.ts";

/** Unfinished tasks beyond this many are forgotten, oldest first. What was logged of them stays. */
const OPEN_TASKS = 10_000;

export interface Request {
  verb: string;
  url: string;
  headers: [string, string][];
  body: string | undefined;
}

/** Receives the body of one response as it passes. Neither method throws. */
export interface Watch {
  chunk(bytes: Uint8Array): void;
  end(): void;
}

interface Recorded {
  thread: TaskThread;
  step: Required<Step>;
  /** The last exchange line written for it. */
  line?: string;
}

export interface Sink {
  write: (line: string) => void;
  /** Runs recording code, and keeps its errors from reaching the agent. */
  guard: <T>(work: () => T) => T | undefined;
}

export class Observer {
  readonly #sink: Sink;
  readonly #open = new Map<string, Recorded>();
  /** Agent Cards by endpoint. A server has only its own card, which is kept under the empty string. */
  readonly #cards = new Map<string, JsonNode>();
  readonly #isServer: boolean;

  constructor(sink: Sink, side: "client" | "server", ownCard?: JsonNode) {
    this.#sink = sink;
    this.#isServer = side === "server";
    if (ownCard) this.#cards.set("", ownCard);
  }

  /** Starts to watch a request. Returns undefined if the request has nothing to do with any case. */
  watch(request: Request): Watch | undefined {
    const call = callOf(request);
    const step = call && stepIn(call.message);
    if (!call || call.operation === "list") return undefined;
    let recorded = this.#open.get(this.#keyOf(call, call.taskId));
    if (recorded && step) this.#reportOtherStep(step, recorded.step, call);
    if (!recorded && step) recorded = { thread: new TaskThread(call), step };
    if (!recorded && call.operation !== "card") return undefined;
    return responseWatch(
      this.#sink,
      (response) => this.#take(call, response, recorded),
      () => recorded && call.outcome === "success" && this.#log(recorded),
    );
  }

  /** Reports a later turn that describes a different event. The turn is still recorded under the task's first event. */
  #reportOtherStep(step: Required<Step>, first: Required<Step>, { taskId = "" }: Call): void {
    const differing = STEP_MEMBERS.filter(
      (name) => JSON.stringify(step[name]) !== JSON.stringify(first[name]),
    );
    if (differing.length === 0) return;
    this.#sink.guard(() => {
      throw new Error(
        `A later turn of task ${quote(taskId)} names the event ${quote(step.event_id)}, and differs from the first turn in ${listOf(differing)}. That was not recorded: a task is one event, and this one stays ${quote(first.event_id)}.`,
      );
    });
  }

  #take(call: Call, response: JsonNode, recorded: Recorded | undefined): void {
    // Drop the earlier responses, so that a long stream does not pile up in memory.
    Object.assign(call, { updates: [], raw: { ...call.raw, responses: [] } });
    addResponse(call, response);
    if (call.card) {
      for (const endpoint of this.#isServer ? [""] : readCard(call.card).endpoints.map(endpointOf))
        this.#cards.set(endpoint, call.card);
    }
    const update: Update | undefined = call.updates[0];
    if (!recorded || !update) return;
    const { thread } = recorded;
    thread.absorb(call, update, response);
    if ("taskId" in update) this.#remember(this.#keyOf(call, update.taskId), recorded);
    // Log now, because a client may stop reading here and never close the stream.
    if (update.kind === "message" || isTerminal(thread.state) || isInterrupted(thread.state))
      this.#log(recorded);
  }

  #remember(key: string, recorded: Recorded): void {
    if (isTerminal(recorded.thread.state)) this.#open.delete(key);
    else this.#open.set(key, recorded);
    const [oldest] = this.#open.keys();
    if (oldest !== undefined && this.#open.size > OPEN_TASKS) this.#open.delete(oldest);
  }

  #log(recorded: Recorded): void {
    const { thread, step } = recorded;
    const endpoint = this.#isServer ? "" : (thread.first.endpoint ?? "");
    const card = this.#cards.get(endpoint) ?? this.#cards.get(endpoint.replace(/\/v1$/, ""));
    const actor = card && readCard(card).name;
    const line = jsonLine(thread.exchange(step.event_id, actor, card));
    if (line === recorded.line) return;
    const event =
      recorded.line === undefined
        ? jsonLine(objectOf({ ...step, ...(actor && { actor }), actor_type: "agent" }))
        : "";
    this.#sink.write(event + line);
    recorded.line = line;
  }

  #keyOf({ endpoint }: Call, taskId: string | undefined): string {
    return JSON.stringify([this.#isServer ? "" : parseUrl(endpoint)?.origin, taskId]);
  }
}

function callOf({ verb, url, headers, body }: Request): Call | undefined {
  const request = body ? tryJson(body) : undefined;
  const place = {
    entry: 0,
    path: "",
    endpoint: endpointOf(url),
    credentials: credentialsIn([...headers, ...(parseUrl(url)?.searchParams ?? [])]),
  };
  if (request && isRpc(request)) return rpcCall(place, request);
  const route = routeOf(verb, place.endpoint);
  const call =
    route &&
    withParams(
      newCall(
        { ...place, endpoint: route.base, taskId: route.taskId, raw: { request, responses: [] } },
        route.operation,
        verb,
      ),
      request,
      false,
    );
  if (call && isSend(call) && body && !request)
    throw new Error(`A message to ${place.endpoint} is not readable JSON, and was not recorded.`);
  return call;
}

/** Server-sent events are taken as they arrive, and any other body once it is whole. */
function responseWatch({ guard }: Sink, take: (response: JsonNode) => void, done: () => void): Watch {
  const decode = utf8ChunkDecoder({ fatal: true });
  const takeText = (text: string): void => {
    const values = readBody(text).values;
    if (values.includes(undefined) && /^\s*[{[]/.test(text))
      throw new Error("A response is not readable JSON, and was not recorded.");
    for (const value of values) if (value) take(value);
  };
  const events = createParser({ onEvent: ({ data }) => guard(() => takeText(data)) });
  let [held, isStream, ended] = ["", false, false];
  return {
    chunk: (bytes) =>
      guard(() => {
        held += decode(bytes);
        isStream ||= /^\s*(data|event|id|retry)?:/.test(held);
        if (!isStream) return;
        events.feed(held);
        held = "";
      }),
    end: () => {
      if (ended) return;
      ended = true;
      guard(() => (isStream ? events.feed("\n\n") : takeText(held)));
      guard(done);
    },
  };
}
