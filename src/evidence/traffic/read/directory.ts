// Finds the agent behind an address, from what the cards advertise and from where they were served.
import { endpointOf, isLocalHost, originOf, parseUrl } from "../../../a2a/address.ts";
import type { AgentCard } from "../../../a2a/card.ts";
import type { Call } from "../../../a2a/model.ts";
import { addTo, unique } from "../../../base/collections.ts";

/** So many cards are looked at for one address, which keeps a crowded capture linear. */
const MOST_CANDIDATES = 16;

/** A card, and the agent that it describes. */
export interface Listing<Agent> {
  agent: Agent;
  card: AgentCard;
  /** Where it was served, less the well-known path. A bundle does not say. */
  base: string | undefined;
}

export interface Match<Agent> {
  agent: Agent | undefined;
  /** Its card does not advertise this address and is called at one that it does, so this may be a neighbour. */
  inDoubt: boolean;
  /** Other agents whose card could have sent a caller here. */
  rivals: Agent[];
}

const keyOf = (address: string, tenant: string | undefined): string =>
  tenant ? `${address} ${tenant}` : address;
const parentOf = (address: string): string => address.replace(/(?<!\/)\/[^/]*$/, "");

/** JSON-RPC names the tenant in its parameters, and REST in its path. */
function keysOf({ interfaces }: AgentCard, moved: (address: string) => string = (same) => same): string[] {
  return unique(
    interfaces.flatMap(({ url, tenant }) => {
      const address = moved(endpointOf(url));
      return tenant ? [keyOf(address, tenant), `${address}/${tenant}`] : [address];
    }),
  );
}

/** Most exact first. v0.3 REST puts /v1 before its routes, and a card may serve every tenant. */
function keysCalled({ endpoint = "", tenant, method }: Call): string[] {
  const isRest = method.includes(" /");
  return unique([
    keyOf(endpoint, tenant),
    endpoint,
    endpoint.replace(/\/v1$/, ""),
    isRest ? parentOf(endpoint) : endpoint,
  ]);
}

export class Directory<Agent> {
  readonly #advertised = new Map<string, Listing<Agent>[]>();
  /** By the advertised paths on the origin that served the card, which is where a proxy puts them. */
  readonly #proxied = new Map<string, Listing<Agent>[]>();
  readonly #byBase = new Map<string, Listing<Agent>[]>();
  readonly #byOrigin = new Map<string | undefined, Listing<Agent>[]>();
  readonly #called: ReadonlySet<string>;

  /** `calls` are those that go to an agent. */
  constructor(calls: readonly Call[]) {
    this.#called = new Set(calls.filter(({ endpoint }) => endpoint !== undefined).flatMap(keysCalled));
  }

  /** The agent that an earlier card has shown to be this one. An address alone does not: many advertise 0.0.0.0. */
  sameAs(card: AgentCard, base: string | undefined): Agent | undefined {
    const tenantsOf = ({ interfaces }: AgentCard): string =>
      unique(interfaces.map(({ tenant }) => tenant)).join();
    const isSame = (other: Listing<Agent>, key: string): boolean => {
      if (base === undefined || other.base === undefined || other.base === base) return true;
      const isPrivate = isLocalHost(parseUrl(key.split(" ")[0])?.hostname ?? "");
      return other.card.name === card.name && (!isPrivate || originOf(other.base) === originOf(base));
    };
    const [atAddress] = keysOf(card).flatMap((key) =>
      candidates(this.#advertised, key).filter((other) => isSame(other, key)),
    );
    const isReissue = ({ card: other }: Listing<Agent>): boolean =>
      other.name === card.name && tenantsOf(other) === tenantsOf(card);
    return (atAddress ?? candidates(this.#byBase, base).find(isReissue))?.agent;
  }

  add(listing: Listing<Agent>): void {
    const list = <Key>(index: Map<Key, Listing<Agent>[]>, key: Key): void => {
      const isListed = ({ agent, base }: Listing<Agent>): boolean =>
        agent === listing.agent && base === listing.base;
      if (!candidates(index, key).some(isListed)) addTo(index, key, listing);
    };
    for (const key of keysOf(listing.card)) list(this.#advertised, key);
    if (listing.base === undefined) return;
    const origin = originOf(listing.base);
    for (const key of keysOf(listing.card, (address) => origin + address.replace(/^(\w+:\/\/)?[^/]*/, "")))
      list(this.#proxied, key);
    list(this.#byBase, listing.base);
    list(this.#byOrigin, origin);
  }

  /** An advertised address decides. Failing that, a card belongs to the calls on the origin that served it. */
  match(call: Call): Match<Agent> {
    const [keys, origin] = [keysCalled(call), originOf(call.endpoint)];
    const firstIn = (index: Map<string, Listing<Agent>[]>): Listing<Agent>[] =>
      keys.map((key) => candidates(index, key)).find(({ length }) => length > 0) ?? [];
    const advertising = firstIn(this.#advertised);
    const [proxied, above] = [firstIn(this.#proxied), this.#servedAbove(call)];
    const uncalled = candidates(this.#byOrigin, origin).filter(({ card }) => !this.#isCalled(card));
    const fitsTenant = ({ card, base }: Listing<Agent>): boolean =>
      call.tenant === undefined ||
      base?.endsWith(`/${call.tenant}`) === true ||
      card.interfaces.some(({ tenant }) => (tenant ?? call.tenant) === call.tenant);
    const chosen = [
      advertising.filter(({ base }) => originOf(base) === origin),
      advertising,
      proxied,
      above.filter(fitsTenant),
      uncalled.filter(fitsTenant),
    ].find((listings) => unique(listings.map(({ agent }) => agent)).length === 1)?.[0];
    const isCertain = chosen !== undefined && (advertising.includes(chosen) || proxied.includes(chosen));
    const isServedHere = chosen !== undefined && originOf(chosen.base) === origin;
    const others = [...advertising, ...proxied, ...(isServedHere ? [] : uncalled)];
    return {
      agent: chosen?.agent,
      inDoubt: chosen !== undefined && !isCertain && this.#isCalled(chosen.card),
      rivals: unique(others.map(({ agent }) => agent)).filter((agent) => agent !== chosen?.agent),
    };
  }

  #isCalled(card: AgentCard): boolean {
    return keysOf(card).some((key) => this.#called.has(key));
  }

  /** The cards served under the tenant's name, or else at the longest path that the call's begins with. */
  #servedAbove({ endpoint = "", tenant }: Call): Listing<Agent>[] {
    const ofTenant = tenant ? candidates(this.#byBase, `${originOf(endpoint)}/${tenant}`) : [];
    if (ofTenant.length > 0) return ofTenant;
    const steps = endpoint.split("/", 2 + MOST_CANDIDATES);
    const bases = steps.map((_, dropped) => steps.slice(0, steps.length - dropped).join("/"));
    const longest = bases.find((base) => this.#byBase.has(base));
    return candidates(this.#byBase, longest);
  }
}

function candidates<Key, Value>(index: ReadonlyMap<Key, Value[]>, key: Key | undefined): Value[] {
  return (key !== undefined && index.get(key)?.slice(-MOST_CANDIDATES)) || [];
}
