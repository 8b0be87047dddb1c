// Which operation a JSON-RPC method or a REST route stands for.
import { attempt } from "../base/attempt.ts";
import type { Operation } from "./model.ts";

/** v1.0 first, then v0.3 and v0.1. */
const METHODS: Partial<Record<Operation, readonly string[]>> = {
  send: ["SendMessage", "message/send", "tasks/send"],
  stream: ["SendStreamingMessage", "message/stream", "tasks/sendSubscribe"],
  get: ["GetTask", "tasks/get"],
  list: ["ListTasks", "tasks/list"],
  cancel: ["CancelTask", "tasks/cancel"],
  subscribe: ["SubscribeToTask", "tasks/resubscribe"],
  "push-create": [
    "CreateTaskPushNotificationConfig",
    "tasks/pushNotificationConfig/set",
    "tasks/pushNotification/set",
  ],
  "push-get": [
    "GetTaskPushNotificationConfig",
    "tasks/pushNotificationConfig/get",
    "tasks/pushNotification/get",
  ],
  "push-list": ["ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list"],
  "push-delete": ["DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete"],
  "extended-card": ["GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard"],
};

const BY_METHOD: ReadonlyMap<string, Operation> = new Map(
  Object.entries(METHODS).flatMap(([operation, methods]) =>
    methods.map((method) => [method, operation as Operation]),
  ),
);

export function operationOfMethod(method: string | undefined): Operation {
  return BY_METHOD.get(method ?? "") ?? "unknown";
}

/**
 * Routes match by suffix, since a base path and a tenant may come first. The pattern's group is the task
 * id.
 */
const ROUTES: readonly [verbs: string, suffix: RegExp, operation: Operation][] = [
  ["GET", /\/\.well-known\/agent(?:-card)?\.json$/, "card"],
  ["POST", /\/message:send$/, "send"],
  ["POST", /\/message:stream$/, "stream"],
  ["POST", /\/tasks\/([^/]+):cancel$/, "cancel"],
  ["GET POST", /\/tasks\/([^/]+):subscribe$/, "subscribe"],
  ["POST", /\/tasks\/([^/]+)\/pushNotificationConfigs$/, "push-create"],
  ["GET", /\/tasks\/([^/]+)\/pushNotificationConfigs$/, "push-list"],
  ["GET", /\/tasks\/([^/]+)\/pushNotificationConfigs\/[^/]+$/, "push-get"],
  ["DELETE", /\/tasks\/([^/]+)\/pushNotificationConfigs\/[^/]+$/, "push-delete"],
  ["GET", /\/tasks\/([^/]+)$/, "get"],
  ["GET", /\/tasks$/, "list"],
  ["GET", /\/(?:extendedAgentCard|v1\/card)$/, "extended-card"],
];

export interface Route {
  operation: Operation;
  base: string;
  suffix: string;
  taskId: string | undefined;
}

export function routeOf(verb: string, endpoint: string): Route | undefined {
  const address = endpoint.replace(/%3a/gi, ":");
  for (const [verbs, suffix, operation] of ROUTES) {
    const match = verbs.split(" ").includes(verb) && suffix.exec(address);
    if (!match) continue;
    const [spelled, id] = match;
    const taskId = id && (attempt(() => decodeURIComponent(id)) ?? id);
    return { operation, base: address.slice(0, match.index), suffix: spelled, taskId };
  }
  return undefined;
}
