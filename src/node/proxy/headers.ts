// Which headers a proxy passes on (RFC 9110, section 7.6).
import type { IncomingMessage } from "node:http";

export type Header = [name: string, value: string];

/** These concern one connection. The proxy answers `Expect` itself, and passes trailers on unannounced. */
const HOP_BY_HOP: readonly string[] = [
  "connection",
  "expect",
  "http2-settings",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authentication-info",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
];

export function pairsOf(raw: readonly string[]): Header[] {
  return raw.flatMap((name, index): Header[] => (index % 2 === 0 ? [[name, raw[index + 1] as string]] : []));
}

/** In their order and spelling. `alsoDropped` is in lower case. */
export function endToEnd(
  { headers, rawHeaders }: IncomingMessage,
  alsoDropped: readonly string[] = [],
): Header[] {
  const named = (headers.connection ?? "").toLowerCase().split(/\s*,\s*/);
  // Without its length, a body would be read as the next message.
  const dropped = [
    ...HOP_BY_HOP,
    ...alsoDropped,
    ...named.filter((name) => !/^(content-length|host)$/.test(name)),
  ];
  return pairsOf(rawHeaders).filter(([name]) => !dropped.includes(name.toLowerCase()));
}

export function headersForAgent(
  request: IncomingMessage,
  upstream: URL,
  alsoDropped?: readonly string[],
): Header[] {
  const headers = endToEnd(request, alsoDropped);
  if (request.headers.host === undefined) headers.push(["Host", upstream.host]);
  if (request.headers["transfer-encoding"]) headers.push(["Transfer-Encoding", "chunked"]);
  return [...headers, ["Via", `${request.httpVersion} caseverify`]];
}

/** Keeps the agent from choosing a compression that the recorder cannot read. */
export function withReadableEncodings([name, value]: Header): Header {
  if (name.toLowerCase() !== "accept-encoding") return [name, value];
  const offered = value.split(",");
  const readable = offered.filter((one) => /^\s*(gzip|deflate|br|identity)\s*(;|$)/i.test(one));
  return [name, readable.join(",").trim() || "identity"];
}
