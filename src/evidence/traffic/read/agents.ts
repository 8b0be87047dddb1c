// Which agent each call went to. A call is tied to a card only through the card's own endpoints.

import { endpointOf } from "../../../a2a/address.ts";
import { type AgentCard, readCard } from "../../../a2a/card.ts";
import type { Call } from "../../../a2a/model.ts";
import { truncate } from "../../../base/text.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { spelledAlike } from "../../../json/compare.ts";

/** Names are cut short, because a report repeats an agent's name for each of its tasks. */
const LONGEST_NAME = 1000;

export interface Agent {
  number: number;
  name: string;
  endpoints: string[];
  /** Each card that it presented, in order, leaving out a repeat of the one before. */
  cards: { card: AgentCard; call: Call }[];
}

export class Agents {
  readonly all: Agent[] = [];
  readonly #byAddress = new Map<string, Agent>();
  readonly #byCall = new Map<Call, Agent>();
  /** Equal cards are one object, so that each is judged once. */
  readonly #cards = new Map<string, AgentCard>();
  readonly #lastCards = new Map<string | undefined, AgentCard>();
  readonly #cardsByCall = new Map<Call, AgentCard>();

  constructor(calls: readonly Call[]) {
    for (const call of calls) if (call.card) this.#addCard(call, this.#distinct(call));
  }

  of(call: Call): Agent {
    return this.#byCall.get(call) ?? this.#atAddressOf(call);
  }

  #atAddressOf(call: Call): Agent {
    const { endpoint, agentName } = call;
    // v0.3 REST puts /v1 before its routes, and v1.0 may put a tenant there.
    const addresses =
      endpoint === undefined
        ? [`name ${agentName ?? ""}`]
        : [
            endpoint,
            endpoint.replace(/\/v1$/, ""),
            ...(call.method.includes(" /") ? [endpoint.replace(/\/[^/]+$/, "")] : []),
          ];
    const anonymous =
      endpoint === undefined && agentName === undefined && this.#cards.size === 1 ? this.all[0] : undefined;
    const known =
      anonymous ??
      addresses
        .map((address) => this.#byAddress.get(address))
        .find((agent, index) => agent && (index < 2 || agent.cards.length > 0));
    return known ?? this.#add(agentName ?? endpoint ?? "the agent", addresses.slice(0, 1));
  }

  assign(call: Call, agent: Agent): void {
    this.#byCall.set(call, agent);
  }

  /** The card last seen before the call. `inForce` is false when it was seen only afterwards. */
  cardFor(call: Call): { card: AgentCard; call: Call; inForce: boolean } | undefined {
    const own = this.#cardsByCall.get(call);
    if (own && call.operation !== "extended-card") return { card: own, call, inForce: true };
    const { cards } = this.of(call);
    const before = cards.findLast((seen) => seen.call.entry < call.entry);
    const seen = before ?? cards[0];
    return seen && { ...seen, inForce: before !== undefined };
  }

  get distinctCards(): AgentCard[] {
    return [...this.#cards.values()];
  }

  #distinct(call: Call): AgentCard {
    const node = call.card as NonNullable<Call["card"]>;
    const last = this.#lastCards.get(call.agentName);
    if (last && spelledAlike(last.node, node)) return last;
    const text = canonicalText(node);
    const card = this.#cards.get(text) ?? readCard(node);
    this.#cards.set(text, card);
    this.#lastCards.set(call.agentName, card);
    return card;
  }

  #addCard(call: Call, card: AgentCard): void {
    this.#cardsByCall.set(call, card);
    const addresses = [
      ...card.endpoints.map(endpointOf),
      ...(call.endpoint === undefined ? [`name ${call.agentName ?? card.name}`] : []),
    ];
    const agent =
      addresses.map((address) => this.#byAddress.get(address)).find(Boolean) ??
      this.#add(call.agentName ?? card.name, []);
    for (const address of addresses) this.#register(agent, address);
    if (agent.cards.at(-1)?.card !== card) agent.cards.push({ card, call });
    this.assign(call, agent);
  }

  #add(name: string, addresses: readonly string[]): Agent {
    const agent: Agent = {
      number: this.all.length,
      name: truncate(name, LONGEST_NAME),
      endpoints: [],
      cards: [],
    };
    this.all.push(agent);
    for (const address of addresses) this.#register(agent, address);
    return agent;
  }

  #register(agent: Agent, address: string): void {
    if (this.#byAddress.has(address)) return;
    this.#byAddress.set(address, agent);
    if (!address.startsWith("name ")) agent.endpoints.push(address);
  }
}
