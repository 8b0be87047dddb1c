// An HTTP request → the A2A call that it is.
import { endpointOf, parseUrl } from "../a2a/address.ts";
import { isRpc, newCall, type Place, rpcCall, withParams } from "../a2a/call.ts";
import type { Call } from "../a2a/model.ts";
import { isUnmistakable, readUpdate } from "../a2a/objects.ts";
import { routeOf } from "../a2a/operations.ts";
import { credentialsIn } from "../a2a/secrets.ts";
import type { JsonNode } from "../json/node.ts";

export interface Request {
  verb: string;
  url: string;
  headers: [string, string][];
  body: string | undefined;
}

/** A request as a Node server or Express holds it. */
export interface ReceivedRequest {
  method?: string;
  url?: string;
  originalUrl?: string;
  headers: Record<string, string | string[] | undefined>;
}

/** The headers by which a caller asks for "not modified" in place of what it already holds. */
export const VALIDATORS: readonly string[] = ["if-none-match", "if-modified-since"];

export function requestOf(
  { method = "", headers, url, originalUrl }: ReceivedRequest,
  body: string | undefined,
): Request {
  return {
    verb: method,
    url: `http://${parseUrl(`http://${headers.host}`)?.host ?? "this-server"}${originalUrl ?? url}`,
    headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
    body,
  };
}

/** `json` is the request's body, if that is readable. */
export function callOf({ verb, url, headers, body }: Request, json: JsonNode | undefined): Call | undefined {
  const place = {
    entry: 0,
    path: "",
    endpoint: endpointOf(url),
    credentials: credentialsIn([...headers, ...(parseUrl(url)?.searchParams ?? [])]),
  };
  if (json && isRpc(json)) return rpcCall(place, json);
  const route = routeOf(verb, place.endpoint);
  if (route) {
    const raw = { request: json, responses: [] };
    const call = newCall(
      { ...place, endpoint: route.base, taskId: route.taskId, raw },
      route.operation,
      verb,
    );
    return withParams(call, json, false);
  }
  if (verb !== "POST") return undefined;
  if (json?.type === "object") return deliveryOf(place, json);
  // A batch, or JSON that cannot be read.
  return body?.includes('"jsonrpc"') ? newCall(place, "unknown", verb) : undefined;
}

/** A webhook's request is itself the update. */
function deliveryOf(place: Place, request: JsonNode): Call | undefined {
  const update = readUpdate(request);
  if (!update || !("taskId" in update) || !isUnmistakable(update)) return undefined;
  return newCall({ ...place, taskId: update.taskId }, "webhook", "POST");
}
