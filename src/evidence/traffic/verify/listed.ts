// The reviewer's lists of agents and hosts, as people type them.
import { endpointOf, parseUrl } from "../../../a2a/address.ts";

export interface ListedAddress {
  /** Undefined if none was typed, as is the port. */
  protocol: string | undefined;
  /** `*.example.org` stands for its subdomains. */
  hostname: string;
  port: string | undefined;
  path: string;
}

const ADDRESS =
  /^(?:([a-z][a-z\d+]*:)\/\/)?(?:[^@/]*@)?(\*\.)?(\[[^\]]+\]|[^\s:/?#*]+)(?::(\d+))?([/?#]\S*)?$/i;
const WELL_KNOWN_CARD = /\/\.well-known\/agent(-card)?\.json$/;

/** One entry may hold several, between commas or semicolons. Spaces part them only if each is an address. */
export function itemsIn(entry: string): string[] {
  return entry
    .split(/[,;\n]/)
    .flatMap((item) => {
      const words = item.trim().split(/\s+/);
      return words.every(isSurelyAddress) ? words : item.trim();
    })
    .filter(Boolean);
}

/** A single word may be a host, but also the name on a card. */
export function isSurelyAddress(item: string): boolean {
  return /[.:][^\s.:]/.test(item) && addressIn(item) !== undefined;
}

export function addressIn(item: string): ListedAddress | undefined {
  const [, protocol, wildcard = "", host, port, path = ""] = ADDRESS.exec(item) ?? [];
  const url =
    host === undefined ? undefined : parseUrl(endpointOf(`http://${host.replace(/\.$/, "")}${path}`));
  return (
    url && {
      protocol: protocol?.toLowerCase(),
      hostname: wildcard + url.hostname,
      port,
      path: url.pathname.replace(/\/$/, ""),
    }
  );
}

function usualPort(protocol: string): string {
  return protocol === "https:" ? "443" : "80";
}

/** A port counts only if one was typed. */
export function isOnHost({ hostname, port }: ListedAddress, address: string | undefined): boolean {
  const url = parseUrl(endpointOf(address ?? ""));
  if (!url || (port !== undefined && port !== (url.port || usualPort(url.protocol)))) return false;
  return hostname.startsWith("*.") ? url.hostname.endsWith(hostname.slice(1)) : url.hostname === hostname;
}

/** Whether the address is the listed one, or lies below it. A scheme that was typed also fixes the port. */
export function covers(listed: ListedAddress, address: string | undefined): boolean {
  const { protocol, port = protocol && usualPort(protocol), path } = listed;
  const url = parseUrl(address);
  return (
    url !== undefined &&
    (protocol ?? url.protocol) === url.protocol &&
    isOnHost({ ...listed, port }, address) &&
    `${url.pathname}/`.startsWith(`${path}/`)
  );
}

/** For the well-known URL of a card: the address that it is served below. */
export function baseOfCard(listed: ListedAddress): ListedAddress | undefined {
  return WELL_KNOWN_CARD.test(listed.path)
    ? { ...listed, path: listed.path.replace(WELL_KNOWN_CARD, "") }
    : undefined;
}
