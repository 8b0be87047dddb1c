// Which agent each call went to, and under which card.

import { endpointOf } from "../../../a2a/address.ts";
import { type AgentCard, readCard } from "../../../a2a/card.ts";
import { type Call, goesToAgent } from "../../../a2a/model.ts";
import { truncate } from "../../../base/text.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { spelledAlike } from "../../../json/compare.ts";
import { Directory, type Match } from "./directory.ts";

/** Names are cut short, because a report repeats an agent's name for each of its tasks. */
const LONGEST_NAME = 1000;

export interface Agent {
  number: number;
  name: string;
  /** The addresses that it advertises or was called at. */
  endpoints: string[];
  /** Each card that it presented, in order, leaving out a repeat of the one before. */
  cards: { card: AgentCard; call: Call }[];
}

export class Agents {
  readonly all: Agent[] = [];
  readonly #directory: Directory<Agent>;
  readonly #matches = new Map<string, Match<Agent>>();
  /** Agents that no card places: by name where there is no address, and otherwise by address and tenant. */
  readonly #unlisted = new Map<string, Agent>();
  readonly #addresses = new Set<string>();
  readonly #byCall = new Map<Call, Agent>();
  /** Equal cards are one object, so that each is judged once. */
  readonly #cards = new Map<string, AgentCard>();
  readonly #lastCards = new Map<string | undefined, AgentCard>();
  readonly #cardsByCall = new Map<Call, AgentCard>();

  constructor(calls: readonly Call[]) {
    this.#directory = new Directory(calls.filter(goesToAgent));
    const shown = calls.filter(({ card }) => card).map((call) => ({ call, card: this.#distinct(call) }));
    // An extended card belongs to the agent that was asked for it, which the public cards identify.
    const isExtended = ({ operation }: Call): boolean => operation === "extended-card";
    for (const { call, card } of shown) if (!isExtended(call)) this.#addCard(call, card);
    for (const { call, card } of shown)
      if (isExtended(call)) this.#addCard(call, card, this.#directory.match(call).agent);
    for (const { call, card } of shown) {
      const { cards } = this.of(call);
      if (cards.at(-1)?.card !== card) cards.push({ card, call });
    }
  }

  of(call: Call): Agent {
    return (
      this.#byCall.get(call) ??
      (call.endpoint === undefined ? this.#named(call) : this.#at(call, call.endpoint))
    );
  }

  assign(call: Call, agent: Agent): void {
    this.#byCall.set(call, agent);
  }

  /**
   * The card last seen before the call. `inForce` is false when it was seen only afterwards, or may be that of a
   * neighbour on the same server.
   */
  cardFor(call: Call): { card: AgentCard; call: Call; inForce: boolean } | undefined {
    const own = this.#cardsByCall.get(call);
    if (own && call.operation !== "extended-card") return { card: own, call, inForce: true };
    const { cards } = this.of(call);
    const before = cards.findLast((seen) => seen.call.entry < call.entry);
    const seen = before ?? cards[0];
    return seen && { ...seen, inForce: before !== undefined && !this.#match(call)?.inDoubt };
  }

  /** The other agents whose card could have led to this call. */
  rivalsFor(call: Call): Agent[] {
    return this.#match(call)?.rivals ?? [];
  }

  get distinctCards(): AgentCard[] {
    return [...this.#cards.values()];
  }

  #match(call: Call): Match<Agent> | undefined {
    if (call.endpoint === undefined) return undefined;
    const key = `${call.endpoint} ${call.method.includes(" /")} ${call.tenant ?? ""}`;
    const match = this.#matches.get(key) ?? this.#directory.match(call);
    this.#matches.set(key, match);
    return match;
  }

  #named({ agentName }: Call): Agent {
    const only = agentName === undefined && this.#cards.size === 1 ? this.all[0] : undefined;
    return only ?? this.#unlistedAgent(`name ${agentName ?? ""}`, agentName ?? "the agent");
  }

  #at(call: Call, endpoint: string): Agent {
    const tenant = call.tenant === undefined ? "" : ` (tenant ${call.tenant})`;
    const agent =
      this.#match(call)?.agent ??
      this.#unlisted.get(endpoint.replace(/\/v1$/, "") + tenant) ??
      this.#unlistedAgent(endpoint + tenant, call.agentName ?? endpoint + tenant);
    this.#addAddress(agent, endpoint);
    return agent;
  }

  #unlistedAgent(key: string, name: string): Agent {
    const agent = this.#unlisted.get(key) ?? this.#add(name);
    this.#unlisted.set(key, agent);
    return agent;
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

  #addCard(call: Call, card: AgentCard, known?: Agent): void {
    const [base, name] = [call.endpoint, call.agentName ?? card.name];
    const named = base === undefined ? this.#unlisted.get(`name ${name}`) : undefined;
    const agent = known ?? this.#directory.sameAs(card, base) ?? named ?? this.#add(name);
    if (base === undefined && !named) this.#unlisted.set(`name ${name}`, agent);
    this.#directory.add({ agent, card, base });
    for (const url of card.endpoints) this.#addAddress(agent, endpointOf(url));
    this.#cardsByCall.set(call, card);
    this.assign(call, agent);
  }

  #add(name: string): Agent {
    const number = this.all.length;
    const agent: Agent = { number, name: truncate(name, LONGEST_NAME), endpoints: [], cards: [] };
    this.all.push(agent);
    return agent;
  }

  #addAddress(agent: Agent, address: string): void {
    const key = `${agent.number} ${address}`;
    if (!this.#addresses.has(key)) agent.endpoints.push(address);
    this.#addresses.add(key);
  }
}
