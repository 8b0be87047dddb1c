// The tasks that may still change, and the webhook deliveries that came before their task was known.
import { parseUrl } from "../a2a/address.ts";
import type { Call } from "../a2a/model.ts";
import type { JsonNode } from "../json/node.ts";
import type { Side } from "./cards.ts";
import type { RecordedTask } from "./recorded-task.ts";

/** Tasks beyond this many are forgotten, oldest first. What was logged of them stays. */
const MOST_TASKS = 10_000;
const MOST_EARLY_DELIVERIES = 200;

export interface Delivery {
  call: Call;
  body: JsonNode;
  /** The side that holds its task. A caller's server receives it, and an agent's client sends it. */
  side: Side;
}

/** A task's id is unique only within its agent, so each id may have several tasks. */
export class OpenTasks {
  readonly #byId = new Map<string | undefined, RecordedTask[]>();
  #early: Delivery[] = [];

  withId(taskId: string | undefined, side: Side): RecordedTask[] {
    return this.#byId.get(taskId)?.filter((recorded) => recorded.origin.side === side) ?? [];
  }

  /** Keeps the task until nothing more can be learned of it. */
  update(recorded: RecordedTask): void {
    const taskId = recorded.id;
    if (taskId === undefined) return;
    const others = this.#byId.get(taskId)?.filter((other) => other !== recorded) ?? [];
    const open = recorded.thread.isSettled ? others : [...others, recorded];
    if (open.length > 0) this.#byId.set(taskId, open);
    else this.#byId.delete(taskId);
    const [oldest] = this.#byId.keys();
    if (this.#byId.size > MOST_TASKS) this.#byId.delete(oldest);
  }

  /** The task that asked for this delivery. If there is none yet, the delivery waits for it. */
  ownerOf(delivery: Delivery): RecordedTask | undefined {
    const path = hookPath(delivery.call.endpoint);
    // A gateway may take the start off the path.
    const [owner, rival] = this.withId(delivery.call.taskId, delivery.side).filter(({ hooks }) =>
      [...hooks].some((hook) => hook === path || (path !== "" && hook.endsWith(path))),
    );
    if (!owner) this.#early = [...this.#early, delivery].slice(-MOST_EARLY_DELIVERIES);
    return rival ? undefined : owner;
  }

  takeEarly(taskId: string | undefined): Delivery[] {
    const taken = this.#early.filter(({ call }) => call.taskId === taskId);
    if (taken.length > 0) this.#early = this.#early.filter(({ call }) => call.taskId !== taskId);
    return taken;
  }
}

export function hookPath(url: string | undefined): string {
  return parseUrl(url)?.pathname.replace(/\/+$/, "") ?? "";
}
