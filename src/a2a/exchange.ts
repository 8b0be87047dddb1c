import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";

/** A value inside an exchange, with its path. */
class Found {
  readonly node: JsonNode;
  readonly #parent: Found | undefined;
  readonly #step: string | number;

  constructor(node: JsonNode, parent?: Found, step: string | number = "") {
    this.node = node;
    this.#parent = parent;
    this.#step = step;
  }

  /** Worked out on demand, because only a finding needs it. */
  get path(): JsonPath {
    return this.#parent ? [...this.#parent.path, this.#step] : [];
  }
}

/** The A2A objects in one preserved exchange, whichever dialect spelled them. */
export interface ExchangeContent {
  card: Found | undefined;
  request: Found | undefined;
  message: Found | undefined;
  task: Found | undefined;
  state: Found | undefined;
  artifact: Found | undefined;
  /** The first Artifact's first Part whose `data` is not null. */
  dataPart: Found | undefined;
  data: Found | undefined;
  messageId: Found | undefined;
  taskId: Found | undefined;
  contextId: Found | undefined;
  artifactId: Found | undefined;
}

export function readExchange(exchange: JsonNode): ExchangeContent {
  const top = new Found(exchange);
  const request = field(top, "a2a_rpc_request");
  const message = field(top, "a2a_request_message") ?? field(field(request, "params"), "message");
  const task = field(top, "a2a_task_response");
  const artifact = firstItem(field(task, "artifacts"), () => true);
  const dataPart = firstItem(field(artifact, "parts"), (part) => part.get("data") !== undefined);
  return {
    card: field(top, "agent_card"),
    request,
    message,
    task,
    state: field(field(task, "status"), "state"),
    artifact,
    dataPart,
    data: field(dataPart, "data"),
    messageId: field(message, "messageId", "message_id"),
    taskId: field(task, "id"),
    contextId: field(task, "contextId", "context_id") ?? field(message, "contextId", "context_id"),
    artifactId: field(artifact, "artifactId", "artifact_id"),
  };
}

function field(parent: Found | undefined, name: string, otherSpelling?: string): Found | undefined {
  const node = parent?.node.get(name);
  if (node) return new Found(node, parent, name);
  return otherSpelling === undefined ? undefined : field(parent, otherSpelling);
}

function firstItem(list: Found | undefined, matches: (item: JsonNode) => boolean): Found | undefined {
  const items = list?.node.items() ?? [];
  const index = items.findIndex(matches);
  return index < 0 ? undefined : new Found(items[index] as JsonNode, list, index);
}
