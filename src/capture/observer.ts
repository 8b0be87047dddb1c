// Turns HTTP traffic into lines of the log, for the client's side and the server's alike.
import { originOf } from "../a2a/address.ts";
import { addResponse } from "../a2a/call.ts";
import { readCard } from "../a2a/card.ts";
import { TaskThread } from "../a2a/envelope.ts";
import type { Call } from "../a2a/model.ts";
import { readUpdate } from "../a2a/objects.ts";
import { ILL_FORMED_STEP, STEP_MEMBERS, type Step, statedStep } from "../a2a/step.ts";
import { listOf, quote } from "../base/text.ts";
import { isTerminal } from "../core/format/task-state.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson, tryJson } from "../json/read.ts";
import { CallLog } from "./call-log.ts";
import { Cards, type Side } from "./cards.ts";
import { type Delivery, hookPath, OpenTasks } from "./open-tasks.ts";
import { RecordedTask } from "./recorded-task.ts";
import { callOf, type Request } from "./request.ts";
import type { Sink } from "./sink.ts";
import { type Listener, Watch } from "./watch.ts";

/** What an observer sees that is no fault, but may mean that less is recorded than its user believes. */
export interface Sightings {
  card(card: JsonNode, servedAt: string): void;
  /** A call names neither a case nor an open task. */
  passedOver(call: Call): void;
  taskWithoutCard(): void;
}

export interface ObserverOptions {
  /** Shared by a recorder's observers, because a task that its client starts may end at its server's webhook. */
  open?: OpenTasks;
  cards?: readonly JsonNode[];
  /** On the server's side, the organization whose agents answer. */
  party?: string;
  sightings?: Sightings;
}

export class Observer {
  readonly #sink: Sink;
  readonly #side: Side;
  readonly #open: OpenTasks;
  readonly #cards: Cards;
  readonly #party: string | undefined;
  readonly #sightings: Sightings | undefined;

  constructor(
    sink: Sink,
    side: Side,
    { open = new OpenTasks(), cards = [], party, sightings }: ObserverOptions,
  ) {
    this.#sink = sink;
    this.#side = side;
    this.#open = open;
    this.#party = party;
    this.#sightings = sightings;
    this.#cards = new Cards(side);
    for (const card of cards) this.#cards.add(card);
  }

  /** Logs a request that is about to be sent or handled. Returns undefined if it has nothing to do with any case. */
  watch(request: Request): Watch | undefined {
    const json = request.body ? tryJson(request.body) : undefined;
    const call = callOf(request, json);
    if (!call) return undefined;
    if (call.operation === "card") return this.#unlogged({ take: (card) => this.#takeCard(call, card) });
    if (call.operation === "webhook" && json) {
      const side = this.#side === "server" ? "client" : "server";
      return this.#unlogged({ accept: () => this.#deliver({ call, body: json, side }) });
    }
    const step = statedStep(call.message);
    const continued =
      call.operation === "list" || call.operation === "push-delete" ? undefined : this.#continuedBy(call);
    if (continued && step) this.#reportOtherStep(step, continued.step, call);
    if (continued || step) return this.#watchTask(request, call, continued ?? (step as Required<Step>));
    if (call.message?.node.get("metadata")?.get("caseverify"))
      return this.#watchUnplaced(call, json, ILL_FORMED_STEP);
    if (json?.type !== "object" && request.body?.includes('"caseverify"'))
      return this.#watchUnplaced(
        call,
        json ?? parseJson(JSON.stringify(request.body)),
        "The request is not one call in readable JSON.",
      );
    if (call.operation !== "unknown") this.#sightings?.passedOver(call);
    return undefined;
  }

  /** Whether this asks for a card that was never seen whole. A "not modified" would then leave it unknown. */
  lacksCardOf(request: Request): boolean {
    const call = request.verb === "GET" ? callOf(request, undefined) : undefined;
    return call?.operation === "card" && !this.#cards.has(call.endpoint ?? "");
  }

  /** Goes on from the last exchange that an earlier run logged for a task at `endpoint`. */
  resume(exchange: JsonNode, endpoint: string): void {
    const card = exchange.get("agent_card");
    if (card) this.#cards.remember(card, endpoint);
    const thread = TaskThread.resuming(exchange, endpoint);
    const step = statedStep(thread.first.message);
    if (!step || isTerminal(thread.state)) return;
    const task = new RecordedTask(thread, step, new Set(), {
      side: this.#side,
      party: this.#party,
      findCard: () => card ?? this.#cards.of(thread.first),
      isResumed: true,
    });
    task.id = exchange.get("a2a_task_response")?.get("id")?.string;
    this.#open.update(task);
  }

  #unlogged(listener: Listener): Watch {
    return new Watch(new CallLog(this.#sink, undefined, new Set()), false, listener);
  }

  /** `subject` is the open task that the call continues, or the step of the one that it starts. */
  #watchTask(request: Request, asSent: Call, subject: RecordedTask | Required<Step>): Watch {
    const [open, step] = subject instanceof RecordedTask ? [subject, subject.step] : [undefined, subject];
    const credentials = open?.credentials ?? new Set<string>();
    for (const credential of asSent.credentials) credentials.add(credential);
    const log = new CallLog(this.#sink, step, credentials);
    const body = logRequest(log, asSent, asSent.raw.request);
    log.flush();
    const call = (body !== asSent.raw.request && callOf(request, body)) || asSent;
    const task =
      open ??
      new RecordedTask(new TaskThread(call), step, credentials, {
        side: this.#side,
        party: this.#party,
        findCard: () => this.#cards.of(asSent),
      });
    return new Watch(log, true, {
      accept: () => {
        if (asSent.pushConfig) task.hooks.add(hookPath(asSent.pushConfig.url));
        if (!task.card) this.#sightings?.taskWithoutCard();
      },
      take: (piece, status) => {
        task.takeAnswer(call, log.cleaned(piece, call, "the answer"), status, log);
        this.#open.update(task);
        const early = this.#open.takeEarly(task.id);
        // The log must have the pieces in the order in which they changed the Task.
        if (early.length > 0) log.flush();
        for (const delivery of early) this.#deliver(delivery);
      },
      end: () => task.endCall(log),
    });
  }

  /** A call that was meant to be recorded, but whose event cannot be told. It is kept as it passed. */
  #watchUnplaced(call: Call, body: JsonNode | undefined, why: string): Watch {
    const log = new CallLog(this.#sink, undefined, new Set(call.credentials));
    logRequest(log, call, body);
    log.addFault(`${why} The call is in the log, but makes no event.`);
    log.flush();
    return new Watch(log, true, {
      take: (piece) => log.add({ received: log.cleaned(piece, call, "the answer") }),
    });
  }

  /** The open task that a call names. It may come by another of the agent's interfaces than the first call did. */
  #continuedBy(call: Call): RecordedTask | undefined {
    const nameOf = (card: JsonNode | undefined): string | undefined => card && readCard(card).name;
    const mayBeSame = (one: unknown, other: unknown): boolean =>
      one === undefined || other === undefined || one === other;
    const candidates = this.#open
      .withId(call.taskId, this.#side)
      .filter(({ thread: { first }, card, origin }) => {
        // A server is reached under many names, but a log that was read back may hold other servers' tasks too.
        const isOwn = this.#side === "server" && !origin.isResumed;
        return (
          (isOwn || originOf(first.endpoint) === originOf(call.endpoint)) &&
          mayBeSame(first.tenant, call.tenant) &&
          mayBeSame(nameOf(card), nameOf(this.#cards.of(call)))
        );
      });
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
    this.#sink.report(
      `A later turn of task ${quote(taskId)} names the event ${quote(step.event_id)}, and differs from the first turn in ${listOf(differing)}. That was not recorded: a task is one event, and this one stays ${quote(first.event_id)}.`,
      first,
    );
  }

  #takeCard(call: Call, response: JsonNode): void {
    addResponse(call, response);
    if (!call.card) return;
    this.#cards.add(call.card, call.endpoint);
    this.#sightings?.card(call.card, call.endpoint ?? "");
  }

  #deliver(delivery: Delivery): void {
    const { call, body } = delivery;
    const task = this.#open.ownerOf(delivery);
    if (!task) return;
    for (const credential of call.credentials) task.credentials.add(credential);
    task.deliveries ??= new CallLog(this.#sink, task.step, task.credentials);
    const piece = task.deliveries.cleaned(body, call, "a webhook's delivery");
    const update = readUpdate(piece);
    if (update) task.takeUpdate(call, update, piece, task.deliveries);
    task.deliveries.flush();
    this.#open.update(task);
  }
}

/** Returns the body as it was logged. */
function logRequest(log: CallLog, call: Call, body: JsonNode | undefined): JsonNode | undefined {
  const sent = body && log.cleaned(body, call, "the request");
  log.add({ at: new Date().toISOString(), to: call.endpoint ?? "", operation: call.operation, sent });
  return sent;
}
