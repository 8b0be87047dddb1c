// Turns HTTP traffic into lines of the log, for the client's side and the server's alike.
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { addResponse, isRpc, newCall, type Place, rpcCall, withParams } from "../a2a/call.ts";
import { readCard } from "../a2a/card.ts";
import { TaskThread } from "../a2a/envelope.ts";
import { type Call, isInterrupted, isSend } from "../a2a/model.ts";
import { isUnmistakable, readUpdate } from "../a2a/objects.ts";
import { routeOf } from "../a2a/operations.ts";
import { credentialsIn } from "../a2a/secrets.ts";
import { eventOfStep, STEP_MEMBERS, type Step, stepIn } from "../a2a/step.ts";
import { listOf, quote } from "../base/text.ts";
import { isTerminal } from "../core/format/task-state.ts";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";
import { jsonLine } from "../json/write.ts";
import { Cards, type Side } from "./cards.ts";
import { type Delivery, hookPath, type OpenTasks, type Recorded } from "./open-tasks.ts";
import { responseWatch, type Sink, type Watch } from "./watch.ts";

export interface Request {
  verb: string;
  url: string;
  headers: [string, string][];
  body: string | undefined;
}

export class Observer {
  readonly #sink: Sink;
  readonly #side: Side;
  /** Shared by a recorder's observers, because a task that its client starts may end at its server's webhook. */
  readonly #open: OpenTasks;
  readonly #cards: Cards;
  /** On the server's side, the organization whose agents answer. */
  readonly #party: string | undefined;

  constructor(sink: Sink, side: Side, open: OpenTasks, ownCards: readonly JsonNode[] = [], party?: string) {
    this.#party = party;
    this.#sink = sink;
    this.#side = side;
    this.#open = open;
    this.#cards = new Cards(side);
    for (const card of ownCards) this.#cards.add(card);
  }

  /** Takes a request that was accepted. Returns undefined if its response has nothing to do with any case. */
  watch(request: Request): Watch | undefined {
    const call = callOf(request);
    if (!call || call.operation === "list") return undefined;
    if (call.operation === "webhook")
      return void this.#deliver({ call, side: this.#side === "server" ? "client" : "server" });
    if (call.operation === "card")
      return responseWatch(
        this.#sink,
        (response) => this.#takeCard(call, response),
        () => {},
      );
    const step = stepIn(call.message);
    const continued = this.#continuedBy(call);
    if (continued && step) this.#reportOtherStep(step, continued.step, call);
    const recorded = continued ?? (step && this.#begin(call, step));
    if (!recorded) return undefined;
    if (call.pushConfig) recorded.hooks.add(hookPath(call.pushConfig.url));
    return responseWatch(
      this.#sink,
      (response) => this.#takeResponse(call, response, recorded),
      () => this.#log(recorded),
    );
  }

  #begin(call: Call, step: Required<Step>): Recorded {
    return {
      thread: new TaskThread(call),
      step,
      side: this.#side,
      party: this.#party,
      cards: this.#cards,
      card: this.#cards.of(call),
      hooks: new Set(),
      replaced: new Set(),
      isLogged: false,
      hasNews: false,
    };
  }

  /** The open task that a call names. It may come by another of the agent's interfaces than the first call did. */
  #continuedBy(call: Call): Recorded | undefined {
    const nameOf = (card: JsonNode | undefined): string | undefined => card && readCard(card).name;
    const mayBeSame = (one: unknown, other: unknown): boolean =>
      one === undefined || other === undefined || one === other;
    const candidates = this.#open
      .withId(call.taskId, this.#side)
      .filter(
        ({ thread: { first }, card }) =>
          (this.#side === "server" || parseUrl(first.endpoint)?.origin === parseUrl(call.endpoint)?.origin) &&
          mayBeSame(first.tenant, call.tenant) &&
          mayBeSame(nameOf(card), nameOf(this.#cards.of(call))),
      );
    return (
      candidates.findLast(({ thread }) => thread.first.endpoint === call.endpoint) ??
      (candidates.length === 1 ? candidates[0] : undefined)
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

  #takeCard(call: Call, response: JsonNode): void {
    addResponse(call, response);
    if (call.card) this.#cards.add(call.card, call.endpoint);
  }

  #takeResponse(call: Call, response: JsonNode, recorded: Recorded): void {
    // Drop the earlier responses, so that a long stream does not pile up in memory.
    Object.assign(call, { updates: [], raw: { ...call.raw, responses: [] } });
    addResponse(call, response);
    this.#absorb(call, recorded);
    const [update] = call.updates;
    for (const delivery of this.#open.takeEarly(update && "taskId" in update ? update.taskId : call.taskId))
      this.#deliver(delivery);
  }

  #deliver(delivery: Delivery): void {
    const recorded = this.#open.ownerOf(delivery);
    if (recorded) this.#absorb(delivery.call, recorded);
  }

  #absorb(call: Call, recorded: Recorded): void {
    const { thread, replaced } = recorded;
    const [update] = call.updates;
    if (!update) return;
    // The other end may have left with the first version, and sealing asks for a sign that it was replaced.
    if (update.kind === "artifact" && !update.append && thread.hasArtifact(update.artifact.id)) {
      if (!replaced.has(update.artifact.id)) this.#sink.guard(() => this.#log(recorded));
      replaced.add(update.artifact.id);
    }
    if (!thread.absorb(call, update, call.raw.responses[0])) return;
    recorded.hasNews = true;
    if ("taskId" in update) this.#open.update(update.taskId, recorded);
    // Log now, because a client may stop reading here and never close the stream.
    if (update.kind === "message" || isTerminal(thread.state) || isInterrupted(thread.state))
      this.#log(recorded);
  }

  #log(recorded: Recorded): void {
    const { thread, step, cards, isLogged, hasNews } = recorded;
    if (!hasNews) return;
    recorded.card ??= cards.of(thread.first);
    const actor = recorded.card && readCard(recorded.card).name;
    const event = isLogged ? "" : jsonLine(eventOfStep(step, actor, recorded.party));
    this.#sink.write(event + jsonLine(thread.exchange(step.event_id, actor, recorded.card)));
    Object.assign(recorded, { isLogged: true, hasNews: false });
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
  if (!route) return verb === "POST" && request ? deliveryOf(place, request) : undefined;
  const call = withParams(
    newCall(
      { ...place, endpoint: route.base, taskId: route.taskId, raw: { request, responses: [] } },
      route.operation,
      verb,
    ),
    request,
    false,
  );
  if (isSend(call) && body && !request)
    throw new Error(`A message to ${place.endpoint} is not readable JSON, and was not recorded.`);
  return call;
}

/** A webhook's request is itself the update. */
function deliveryOf(place: Place, request: JsonNode): Call | undefined {
  const update = readUpdate(request);
  if (!update || !("taskId" in update) || !isUnmistakable(update)) return undefined;
  return newCall({ ...place, taskId: update.taskId, updates: [update] }, "webhook", "POST");
}
