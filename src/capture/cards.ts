// Which Agent Card a call went to. One server may hold several agents, told apart by host, path or tenant.
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { readCard } from "../a2a/card.ts";
import type { Call } from "../a2a/model.ts";
import type { JsonNode } from "../json/node.ts";

export type Side = "client" | "server";

/** Cards beyond this many are forgotten, oldest first. */
const MOST_CARDS = 1000;

interface Place {
  host: string;
  path: string;
}

interface KnownCard {
  node: JsonNode;
  name: string;
  /** Its address less `/.well-known/…`. Undefined for a card that the server's own code gave. */
  servedAt: Place | undefined;
  interfaces: (Place & { tenant: string | undefined })[];
}

export class Cards {
  readonly #side: Side;
  /** In the order in which they were last seen. */
  readonly #known = new Map<string, KnownCard>();
  readonly #remembered = new Map<string | undefined, JsonNode>();

  constructor(side: Side) {
    this.#side = side;
  }

  add(node: JsonNode, servedAt?: string): void {
    const { name, interfaces } = readCard(node);
    const key = JSON.stringify([servedAt, name]);
    this.#known.delete(key);
    this.#known.set(key, {
      node,
      name,
      servedAt: servedAt === undefined ? undefined : placeOf(servedAt),
      interfaces: interfaces.map(({ url, tenant }) => ({ ...placeOf(url), tenant })),
    });
    const [oldest] = this.#known.keys();
    if (oldest !== undefined && this.#known.size > MOST_CARDS) this.#known.delete(oldest);
  }

  /** Whether a card was given, or was served at this address. */
  has(address: string): boolean {
    const { host, path } = placeOf(address);
    return [...this.#known.values()].some(
      ({ servedAt }) => !servedAt || (servedAt.host === host && servedAt.path === path),
    );
  }

  /** A card that an earlier run logged for calls to this endpoint. Callers that outlive a restart still hold it. */
  remember(node: JsonNode, endpoint: string): void {
    if (!readCard(node).interfaces.some(({ tenant }) => tenant)) this.#remembered.set(endpoint, node);
  }

  of(call: Call): JsonNode | undefined {
    return (
      this.#seenFor(call) ?? (call.tenant === undefined ? this.#remembered.get(call.endpoint) : undefined)
    );
  }

  /** The latest card of the one agent that fits best. No card is better than another agent's. */
  #seenFor({ endpoint = "", tenant: stated }: Call): JsonNode | undefined {
    const { host, path: fullPath } = placeOf(endpoint);
    const all = [...this.#known.values()];
    const isOnHost = ({ servedAt, interfaces }: KnownCard): boolean =>
      servedAt?.host === host || interfaces.some((one) => one.host === host);
    // A server is reached under many names, so the host only tells apart its agents.
    const cards = this.#side === "client" ? all.filter(isOnHost) : all;
    // REST puts the tenant before its routes, and v0.3 puts /v1 there.
    const [, parent = "", last] = /^(.*)\/([^/]+)$/.exec(fullPath) ?? [];
    const declares = (tenant: string | undefined, { interfaces }: KnownCard): boolean =>
      tenant !== undefined && interfaces.some((one) => one.tenant === tenant);
    const tenant = stated ?? (cards.some((card) => declares(last, card)) ? last : undefined);
    const paths = last !== undefined && (last === tenant || last === "v1") ? [fullPath, parent] : [fullPath];
    const advertises = (card: KnownCard): boolean => card.interfaces.some(({ path }) => paths.includes(path));
    const isServedAbove = ({ servedAt }: KnownCard): boolean =>
      `${fullPath}/`.startsWith(`${servedAt?.path}/`);
    const signs: ((card: KnownCard) => boolean)[] = [
      (card) => declares(tenant, card),
      (card) => tenant !== undefined && card.servedAt?.path.endsWith(`/${tenant}`) === true,
      advertises,
      (card) => Boolean(card.servedAt?.path) && isServedAbove(card),
      // A gateway adds to the path that the card advertises.
      (card) =>
        isServedAbove(card) && card.interfaces.some((one) => paths.some((path) => one.path.endsWith(path))),
      (card) => !card.servedAt,
    ];
    const possible = cards.filter(
      (card) => tenant === undefined || declares(tenant, card) || card.interfaces.some((one) => !one.tenant),
    );
    const fitting = [...signs, isOnHost].reduce(
      (rest, sign) => (rest.some(sign) && !isOneAgent(rest) ? rest.filter(sign) : rest),
      possible.filter((card) => signs.some((sign) => sign(card))),
    );
    return isOneAgent(fitting) ? fitting.at(-1)?.node : undefined;
  }
}

function isOneAgent(cards: readonly KnownCard[]): boolean {
  return cards.every(({ name }) => name === cards[0]?.name);
}

function placeOf(address: string): Place {
  const url = parseUrl(endpointOf(address));
  return { host: url?.host ?? "", path: (url?.pathname ?? address).replace(/\/+$/, "") };
}
