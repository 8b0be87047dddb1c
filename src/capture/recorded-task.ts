// One task in the log. A call's first piece is logged as the task's exchange, each later one by itself, and the
// exchange again when the call or the task ends. So the log grows with a stream, and not with its square.
import { addResponse } from "../a2a/call.ts";
import { readCard } from "../a2a/card.ts";
import { hasFailed, type TaskThread } from "../a2a/envelope.ts";
import type { Call, Update } from "../a2a/model.ts";
import { eventOfStep, type Step } from "../a2a/step.ts";
import { isTerminal } from "../core/format/task-state.ts";
import type { JsonNode } from "../json/node.ts";
import { jsonLine } from "../json/write.ts";
import type { CallLog } from "./call-log.ts";
import type { Side } from "./cards.ts";

interface Origin {
  side: Side;
  /** The organization that runs the task, if the recorder is its own. */
  party: string | undefined;
  findCard: () => JsonNode | undefined;
  /** It was read back from the log, which has its event already. */
  isResumed?: boolean;
}

export class RecordedTask {
  readonly thread: TaskThread;
  readonly step: Required<Step>;
  readonly origin: Origin;
  /** The card as it was when the task began, or as first seen afterwards. */
  card: JsonNode | undefined;
  id: string | undefined;
  /** The paths of its webhooks. */
  readonly hooks: Set<string> = new Set();
  /** The deliveries to its webhooks count as one call. */
  deliveries: CallLog | undefined;
  /** Those that any of its calls carried. */
  readonly credentials: Set<string>;
  /** The ids of the Artifacts that the agent has replaced. */
  readonly #replaced = new Set<string>();
  #hasEvent: boolean;
  #hasNews = false;

  constructor(thread: TaskThread, step: Required<Step>, credentials: Set<string>, origin: Origin) {
    this.thread = thread;
    this.step = step;
    this.credentials = credentials;
    this.origin = origin;
    this.card = origin.findCard();
    this.#hasEvent = origin.isResumed ?? false;
  }

  /** `piece` holds no credentials. `status` is the HTTP status that it came with. */
  takeAnswer(call: Call, piece: JsonNode, status: number, log: CallLog): void {
    // Drop the earlier responses, so that a long stream does not pile up in memory.
    Object.assign(call, { updates: [], raw: { ...call.raw, responses: [] } });
    const hadError = call.error !== undefined;
    if (status < 300 || status === 500) addResponse(call, piece);
    if (status === 500) {
      call.error = call.error?.code ? call.error : { code: status, rpcCode: undefined, message: "" };
      Object.assign(call, { outcome: "error", updates: [] });
    }
    const [update] = call.updates;
    if (update) this.takeUpdate(call, update, piece, log);
    else if (!hadError && hasFailed(call) && this.thread.fail(piece)) this.#logExchange(log);
    else log.add({ received: piece });
  }

  takeUpdate(call: Call, update: Update, piece: JsonNode, log: CallLog): void {
    const { thread } = this;
    // The other end may have left with the first version, and sealing asks for a sign that it was replaced.
    if (update.kind === "artifact" && !update.append && thread.hasArtifact(update.artifact.id)) {
      const { id } = update.artifact;
      if (!this.#replaced.has(id)) log.add({ earlier: thread.excerpt(this.step.event_id, id) });
      this.#replaced.add(id);
    }
    if (!thread.absorb(call, update, piece)) return void log.add({ received: piece });
    if ("taskId" in update) this.id = update.taskId;
    this.#hasNews = true;
    log.pieces++;
    if (log.pieces === 1 || this.id === undefined || isTerminal(thread.state)) this.#logExchange(log);
    else log.add({ piece: log.pieces, update: piece });
  }

  endCall(log: CallLog): void {
    if (this.#hasNews) this.#logExchange(log);
  }

  #logExchange(log: CallLog): void {
    const { thread, step, origin } = this;
    this.card ??= origin.findCard();
    const actor = this.card && readCard(this.card).name;
    const event = this.#hasEvent ? "" : jsonLine(eventOfStep(step, actor, origin.party));
    log.add({ logged: log.pieces }, event + jsonLine(thread.exchange(step.event_id, actor, this.card)));
    const isWritten = log.flush();
    this.#hasEvent ||= isWritten;
    this.#hasNews = !isWritten;
  }
}
