// What `caseverify record` tells its user about the calls that it does not record.
import { endpointOf, originOf, parseUrl } from "../a2a/address.ts";
import { readCard } from "../a2a/card.ts";
import { type Call, isSend } from "../a2a/model.ts";
import { count, formatNumber, quote } from "../base/text.ts";
import type { Sightings } from "../capture/observer.ts";
import type { JsonNode } from "../json/node.ts";
import type { Outcome } from "../node/proxy/proxy.ts";

const REASONS = {
  "no metadata": "without metadata",
  "no task": "about no open task",
  incomplete: "not wholly logged",
  refused: "refused",
} as const;

export class Tally implements Sightings {
  readonly #upstream: URL;
  readonly #warn: (message: string) => void;
  readonly #counts = new Map<string, number>();
  readonly #said = new Set<string>();

  constructor(upstream: URL, warn: (message: string) => void) {
    this.#upstream = upstream;
    this.#warn = warn;
  }

  count(outcome: Outcome | keyof typeof REASONS): void {
    this.#counts.set(outcome, (this.#counts.get(outcome) ?? 0) + 1);
  }

  card(node: JsonNode, servedAt: string): void {
    const { name, endpoints } = readCard(node);
    const own = endpoints.find((address) => this.#isUpstream(address, servedAt));
    if (own === undefined) return;
    this.#warnOnce(
      `The Agent Card of ${quote(name)} gives the agent's own address, ${own}. Callers will go there, round this proxy, and their calls will not be recorded. Make the card give the proxy's address, ${originOf(servedAt)}.`,
    );
  }

  passedOver(call: Call): void {
    this.count(isSend(call) ? "no metadata" : "no task");
    if (isSend(call))
      this.#warnOnce(
        "A message carried no metadata.caseverify, so it was passed on and not recorded. Callers must add that to each message: see docs/recording.md. This is said once.",
      );
  }

  taskWithoutCard(): void {
    this.#warnOnce(
      "A task is recorded without an Agent Card, so its record names no agent. Fetch the card through this proxy. This is said once.",
    );
  }

  summary(): string {
    const amountOf = (key: string): number => this.#counts.get(key) ?? 0;
    const reasons = Object.entries(REASONS).filter(([key]) => amountOf(key) > 0);
    const unrecorded = reasons.reduce((sum, [key]) => sum + amountOf(key), 0);
    const details = reasons.map(([key, reason]) => `${formatNumber(amountOf(key))} ${reason}`).join(", ");
    return `${count(amountOf("recorded"), "call")} recorded, ${formatNumber(unrecorded)} not recorded${details && ` (${details})`}.`;
  }

  /** An agent may call its host by another name than --upstream does, so its port is sign enough. */
  #isUpstream(address: string, servedAt: string): boolean {
    const [stated, upstream, proxy] = [address, this.#upstream.href, servedAt].map((one) =>
      parseUrl(endpointOf(one)),
    );
    if (!stated || stated.host === proxy?.host) return false;
    return (
      stated.host === upstream?.host ||
      (stated.port !== "" && stated.port === upstream?.port && stated.port !== proxy?.port)
    );
  }

  #warnOnce(message: string): void {
    if (!this.#said.has(message)) this.#warn(message);
    this.#said.add(message);
  }
}
