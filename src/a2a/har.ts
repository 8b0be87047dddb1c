// HAR 1.2. A request is paired with its response by entry, never by JSON-RPC id: ids restart at 1.

import { type Job, mapInBatches } from "../base/job.ts";
import { quote } from "../base/text.ts";
import { hasOffset, millisecondsOf } from "../base/time.ts";
import type { JsonNode } from "../json/node.ts";
import { endpointOf, originOf, parseUrl } from "./address.ts";
import { addResponse, isRpc, newCall, type Place, rpcCall, withParams } from "./call.ts";
import { isAgentCard, readCard } from "./card.ts";
import { type BodyFiles, HarBodies, type HarBody } from "./har-body.ts";
import { type Call, type Capture, newCapture } from "./model.ts";
import { isUnmistakable, readUpdate, text } from "./objects.ts";
import { routeOf } from "./operations.ts";
import { isSecretName } from "./secret-names.ts";
import { credentialsIn } from "./secrets.ts";

/** Gateways serve a card beside its agent's endpoints, and not under `.well-known`. */
const CARD_FILE = /(?<!\/)\/((agent[-_]?)?card(\.json)?|agent\.json)$/i;

interface Reading {
  call?: Call;
  /** The call might belong to another API, so it counts only at an endpoint that is known to speak A2A. */
  doubtful?: boolean;
  /** It is a POST of which no body was kept, so only its address can tell what it was. */
  bodiless?: boolean;
  unreadable?: string;
  keySet?: JsonNode;
}

/** Undefined if the document is no HAR. */
export function* readHar(document: JsonNode, files: BodyFiles = () => undefined): Job<Capture | undefined> {
  const log = document.get("log");
  if (log?.get("entries")?.type !== "array") return undefined;
  const entries = log.get("entries")?.items() ?? [];
  const localTimes = !entries.some((entry) => hasOffset(text(entry, "startedDateTime")));
  const bodies = new HarBodies(log, files);
  const readings = yield* mapInBatches("Reading entries", entries, (node, entry) =>
    readEntry(node, entry, bodies, localTimes),
  );
  const sure = readings.flatMap(({ call, doubtful }) => (call && !doubtful ? [call] : []));
  const known = new Set(sure.flatMap(endpointsShownBy));
  const cardFetches = sure.filter(({ operation, error }) => operation === "card" && !error);
  const cardOrigins = new Set(cardFetches.map(({ endpoint }) => originOf(endpoint)));
  const tool = text(log.get("creator"), "name");
  const capture = newCapture({ source: "har", tool, dated: true, localTimes, entries: readings.length });
  for (const [entry, { call, doubtful, bodiless, unreadable, keySet }] of readings.entries()) {
    const counts =
      call !== undefined &&
      (!doubtful ||
        known.has(call.endpoint) ||
        known.has(call.endpoint?.replace(/\/v1$/, "")) ||
        (bodiless === true && cardOrigins.has(originOf(call.endpoint))));
    if (counts) capture.calls.push(call);
    if (unreadable && (counts || !call))
      capture.unreadable.push({ entry, path: `/log/entries/${entry}`, reason: unreadable });
    else if (!counts) capture.unrelated++;
    if (keySet) capture.keySets.push(keySet);
  }
  return capture;
}

/** A card shows the endpoints that it advertises, and their paths on its own origin, where a proxy puts them. */
function endpointsShownBy(call: Call): (string | undefined)[] {
  if (!call.card) return call.operation === "webhook" ? [] : [call.endpoint];
  return readCard(call.card)
    .endpoints.flatMap((url) => [url, `${originOf(call.endpoint)}${parseUrl(url)?.pathname ?? url}`])
    .map(endpointOf);
}

/** Only the headers that the audit reads. */
function pairsOf(list: JsonNode | undefined): [string, string][] {
  return (list?.items() ?? []).flatMap((pair): [string, string][] => {
    const name = pair.member("name")?.string?.toLowerCase() ?? "";
    return name === "content-type" || name === "a2a-version" || isSecretName(name)
      ? [[name, pair.member("value")?.string ?? ""]]
      : [];
  });
}

function readEntry(node: JsonNode, entry: number, bodies: HarBodies, localTimes: boolean): Reading {
  const [request, response] = [node.get("request"), node.get("response")];
  const url = parseUrl(text(request, "url"));
  const [sent, received] = [request && bodies.ofRequest(request), bodies.ofResponse(node)];
  if (!request || !url) return { unreadable: "it has no request with a URL" };
  const headers = pairsOf(request.get("headers"));
  const header = (name: string): string | undefined => headers.find(([other]) => other === name)?.[1];
  if (header("content-type")?.startsWith("application/grpc"))
    return /a2a/i.test(url.pathname) ? { unreadable: "it is gRPC, whose bodies are binary" } : {};
  const verb = (text(request, "method") ?? "").toUpperCase();
  const stamp = text(node, "startedDateTime");
  // A time without an offset cannot be ordered against those that have one.
  const start = localTimes || hasOffset(stamp) ? millisecondsOf(stamp) : undefined;
  const duration = Number(node.get("time")?.toPlain());
  const place: Place = {
    entry,
    path: `/log/entries/${entry}`,
    url: url.href,
    endpoint: endpointOf(url.href),
    start,
    end: start !== undefined && duration >= 0 ? start + duration : undefined,
    credentials: credentialsIn([...headers, ...url.searchParams]),
    raw: { responses: [], headers: request.get("headers") },
  };
  const isV1 = Number.parseFloat(header("a2a-version") ?? url.searchParams.get("A2A-Version") ?? "") >= 1;
  const status = Number(response?.get("status")?.integer ?? 0);
  return readExchange(place, { verb, isV1, sent, received, status });
}

interface Http {
  verb: string;
  isV1: boolean;
  sent: HarBody | undefined;
  received: HarBody | undefined;
  status: number;
}

function readExchange(place: Place, http: Http): Reading {
  const [request] = http.sent?.values ?? [];
  const body = http.received;
  const [first] = body?.values ?? [];
  if (http.verb === "GET" && first?.get("keys")?.items()[0]?.get("kty")) return { keySet: first };
  const call = callFor(place, http, request, first);
  if (!call) return {};
  call.textRestored = http.sent?.restored ?? body?.restored ?? false;
  if (call.operation === "webhook") {
    if (http.status >= 300) call.error = { code: http.status, rpcCode: undefined, message: "" };
    return { call };
  }
  const nested = !http.isV1 && !isRpc(request) && call.endpoint?.endsWith("/v1") === true;
  if (!isRpc(request)) withParams(call, request, nested);
  call.streamed = body?.streamed ?? false;
  for (const value of body?.values ?? []) addResponse(call, value, nested);
  settleByStatus(call, http.status, !isRpc(request) && call.operation !== "unknown");
  const badRequest = http.sent !== undefined && !request && call.outcome !== "error";
  const badResponse = body?.values.includes(undefined) && http.status < 300;
  const unreadable = badRequest
    ? `its request is ${faultOf(http.sent)}`
    : badResponse
      ? `its response is ${faultOf(body)}`
      : undefined;
  // Other APIs also use "GET /tasks/1" and "tasks/get". Names such as "message/send" are A2A's alone.
  const ambiguous =
    ["get", "list", "unknown", "extended-card"].includes(call.operation) ||
    (call.operation === "cancel" && !call.isV1);
  const bodiless = http.verb === "POST" && !http.sent && !body;
  const isShownToBeA2a =
    call.card ||
    call.updates.some(isUnmistakable) ||
    (call.isV1 && (call.operation !== "unknown" || bodiless));
  return { call, unreadable, bodiless, doubtful: ambiguous && !isShownToBeA2a };
}

function faultOf(body: HarBody | undefined): string {
  if (body?.packedWith) return `still compressed with ${quote(body.packedWith)}, and could not be unpacked`;
  return `not ${body?.streamed ? "all " : ""}readable JSON`;
}

function callFor(
  place: Place,
  { verb, isV1 }: Http,
  request: JsonNode | undefined,
  response: JsonNode | undefined,
): Call | undefined {
  if (request && isRpc(request)) return rpcCall(place, request);
  const route = routeOf(verb, place.endpoint ?? "");
  const delivered = !route && verb === "POST" && request ? readUpdate(request) : undefined;
  const isDelivery =
    delivered !== undefined &&
    isUnmistakable(delivered) &&
    (delivered.kind !== "message" || delivered.message.fromAgent);
  const isCard = verb === "GET" && response !== undefined && isAgentCard(response);
  if (!route && !isCard && verb !== "POST") return undefined;
  const operation = route?.operation ?? (isCard ? "card" : isDelivery ? "webhook" : "unknown");
  const call = newCall(place, operation, route ? `${verb} ${route.suffix}` : isDelivery ? "webhook" : verb);
  call.isV1 = isV1;
  call.raw.request = request;
  if (route) Object.assign(call, { endpoint: route.base, taskId: route.taskId });
  else if (isCard) call.endpoint = place.endpoint?.replace(CARD_FILE, "");
  if (isDelivery) Object.assign(call, { updates: [delivered], outcome: "success" });
  return call;
}

/** JSON-RPC errors come with HTTP 200, so only REST's success can be told from the status alone. */
function settleByStatus(call: Call, status: number, isRest: boolean): void {
  if (status >= 400) {
    Object.assign(call, { outcome: "error", updates: [], card: undefined });
    call.error = call.error?.code
      ? call.error
      : { code: status, rpcCode: undefined, message: call.error?.message ?? "" };
  } else if (isRest && !call.streamed && call.operation.startsWith("push")) {
    if (call.outcome === "not preserved" && status >= 200 && status < 300) call.outcome = "success";
  }
}
