import type { JsonNode } from "../../json/node.ts";
import type { JsonPath } from "../../json/pointer.ts";

/** A value inside an exchange, with its path. */
export class LocatedValue {
  readonly node: JsonNode;
  readonly #parent: LocatedValue | undefined;
  readonly #step: string | number;

  constructor(node: JsonNode, parent?: LocatedValue, step: string | number = "") {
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
  card: LocatedValue | undefined;
  request: LocatedValue | undefined;
  message: LocatedValue | undefined;
  task: LocatedValue | undefined;
  state: LocatedValue | undefined;
  artifact: LocatedValue | undefined;
  /** The first Artifact's first Part whose `data` is not null. */
  dataPart: LocatedValue | undefined;
  data: LocatedValue | undefined;
  messageId: LocatedValue | undefined;
  taskId: LocatedValue | undefined;
  contextId: LocatedValue | undefined;
  artifactId: LocatedValue | undefined;
}

export function readExchange(exchange: JsonNode): ExchangeContent {
  const top = new LocatedValue(exchange);
  const request = field(top, "a2a_rpc_request");
  const message = field(top, "a2a_request_message") ?? field(field(request, "params"), "message");
  const task = field(top, "a2a_task_response");
  const artifact = itemsOf(field(task, "artifacts"))[0];
  const dataPart = itemsOf(field(artifact, "parts")).find(({ node }) => node.get("data"));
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

export function field(
  parent: LocatedValue | undefined,
  name: string,
  otherSpelling?: string,
): LocatedValue | undefined {
  const node = parent?.node.get(name);
  if (node) return new LocatedValue(node, parent, name);
  return otherSpelling === undefined ? undefined : field(parent, otherSpelling);
}

export function itemsOf(list: LocatedValue | undefined): LocatedValue[] {
  return (list?.node.items() ?? []).map((item, index) => new LocatedValue(item, list, index));
}
