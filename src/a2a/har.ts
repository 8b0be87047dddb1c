// HAR 1.2. A request is paired with its response by entry, never by JSON-RPC id: ids restart at 1.
import { type Job, mapInBatches } from "../base/job.ts";
import { fromUtf8 } from "../base/text.ts";
import { fromForgivingBase64 } from "../crypto/base64.ts";
import type { JsonNode } from "../json/node.ts";
import { endpointOf, parseUrl } from "./address.ts";
import { readBody } from "./body.ts";
import { addResponse, isRpc, newCall, type Place, rpcCall, withParams } from "./call.ts";
import { isAgentCard, readCard } from "./card.ts";
import type { Call, Capture } from "./model.ts";
import { isUnmistakable, readUpdate, text, timeOf } from "./objects.ts";
import { routeOf } from "./operations.ts";
import { credentialsIn, isSecretName } from "./secrets.ts";

interface Reading {
  call?: Call;
  /** The call might belong to another API, so it counts only at an endpoint that is known to speak A2A. */
  doubtful?: boolean;
  unreadable?: string;
  keySet?: JsonNode;
}

export function harEntries(document: JsonNode): JsonNode | undefined {
  const entries = document.get("log")?.get("entries");
  return entries?.type === "array" ? entries : undefined;
}

export function* readHar(entries: JsonNode): Job<Capture> {
  const readings = yield* mapInBatches("Reading entries", entries.items(), readEntry);
  const sure = readings.flatMap(({ call, doubtful }) => (call && !doubtful ? [call] : []));
  const known = new Set(
    sure.flatMap(({ card, endpoint, operation }) =>
      card ? readCard(card).endpoints.map(endpointOf) : operation === "webhook" ? [] : [endpoint],
    ),
  );
  const capture: Capture = {
    source: "har",
    dated: true,
    entries: readings.length,
    calls: [],
    unrelated: 0,
    unreadable: [],
    keySets: [],
  };
  for (const [entry, { call, doubtful, unreadable, keySet }] of readings.entries()) {
    const counts =
      call !== undefined &&
      (!doubtful || known.has(call.endpoint) || known.has(call.endpoint?.replace(/\/v1$/, "")));
    if (counts) capture.calls.push(call);
    if (unreadable && (counts || !call))
      capture.unreadable.push({ entry, path: `/log/entries/${entry}`, reason: unreadable });
    else if (!counts) capture.unrelated++;
    if (keySet) capture.keySets.push(keySet);
  }
  return capture;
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

/** Undefined if the capture holds no body, and null if the body is not text. */
function bodyText(content: JsonNode | undefined): string | undefined | null {
  const body = text(content, "text");
  if (body === undefined || !content?.get("encoding")?.is("base64")) return body;
  try {
    return fromUtf8(fromForgivingBase64(body));
  } catch {
    return null;
  }
}

function readEntry(node: JsonNode, entry: number): Reading {
  const [request, response] = [node.get("request"), node.get("response")];
  const url = parseUrl(text(request, "url"));
  if (!request || !url) return { unreadable: "it has no request with a URL" };
  const headers = pairsOf(request.get("headers"));
  const header = (name: string): string | undefined => headers.find(([other]) => other === name)?.[1];
  if (header("content-type")?.startsWith("application/grpc"))
    return /a2a/i.test(url.pathname) ? { unreadable: "it is gRPC, whose bodies are binary" } : {};
  const verb = (text(request, "method") ?? "").toUpperCase();
  const start = timeOf(text(node, "startedDateTime"));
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
  return readExchange(place, {
    verb,
    isV1,
    sent: bodyText(request.get("postData")),
    received: bodyText(response?.get("content")),
    status: Number(response?.get("status")?.integer ?? 0),
  });
}

interface Http {
  verb: string;
  isV1: boolean;
  sent: string | undefined | null;
  received: string | undefined | null;
  status: number;
}

function readExchange(place: Place, http: Http): Reading {
  const [request] = http.sent ? readBody(http.sent).values : [];
  const body = http.received ? readBody(http.received) : undefined;
  const [first] = body?.values ?? [];
  if (http.verb === "GET" && first?.get("keys")?.items()[0]?.get("kty")) return { keySet: first };
  const call = callFor(place, http, request, first);
  if (!call) return {};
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
  const badResponse =
    http.received !== undefined && (!body || body.values.includes(undefined)) && http.status < 300;
  const unreadable = badRequest
    ? "its request is not readable JSON"
    : badResponse
      ? `its response is not ${call.streamed ? "all " : ""}readable JSON`
      : undefined;
  // Other APIs also use "GET /tasks/1" and "tasks/get". Names such as "message/send" are A2A's alone.
  const ambiguous =
    ["get", "list", "unknown", "extended-card"].includes(call.operation) ||
    (call.operation === "cancel" && !call.isV1);
  const isShownToBeA2a =
    call.card || call.updates.some(isUnmistakable) || (call.isV1 && call.operation !== "unknown");
  return { call, unreadable, doubtful: ambiguous && !isShownToBeA2a };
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
