// What the agent of a preserved exchange answered, wherever in the exchange it said so, and whether it finished.
import { spelledAlike } from "../../json/compare.ts";
import type { JsonNode } from "../../json/node.ts";
import type { JsonPath } from "../../json/pointer.ts";
import { tryJson } from "../../json/read.ts";
import { field, itemsOf, LocatedValue } from "./exchange.ts";
import { isTerminal, stateOf } from "./task-state.ts";

/** The data or the text of one Part. */
export interface AnswerPart {
  /** Where it lies, for a reader: "Artifact 2". It holds no text of the evidence. */
  place: string;
  path: JsonPath;
  node: JsonNode;
  isText: boolean;
  /** What a rule can read in it: its data, or the JSON object that its text is. */
  data: JsonNode | undefined;
}

/** Why an exchange does not show a completed task. `path` leads to what says so, or to where it is lacking. */
export type Unfinished = { path: JsonPath } & (
  | { why: "state"; state: JsonNode }
  | { why: "no state" | "error" | "no answer" }
);

interface Reply {
  /** The Task, or the Message that came in its place. */
  main: LocatedValue | undefined;
  /** The JSON-RPC response's own copy of the Task, if it shows the Task's end. An earlier state was superseded. */
  copy: LocatedValue | undefined;
  error: LocatedValue | undefined;
}

function replyIn(exchange: JsonNode): Reply {
  const top = new LocatedValue(exchange);
  const response = field(top, "jsonrpc_response");
  const error = field(response, "error");
  const result = error ? undefined : (field(response, "result") ?? response);
  const sent =
    field(result, "task") ??
    field(result, "statusUpdate", "status_update") ??
    field(result, "message", "msg") ??
    result;
  const task = field(top, "a2a_task_response");
  if (!task) return { main: sent, copy: undefined, error };
  return { main: task, copy: isTerminal(stateOf(stateIn(sent)?.node)) ? sent : undefined, error };
}

function stateIn(task: LocatedValue | undefined): LocatedValue | undefined {
  return field(field(task, "status"), "state");
}

function partsOf(holder: LocatedValue | undefined): LocatedValue | undefined {
  return field(holder, "parts", "content");
}

/** Undefined for a completed Task, and for a Message, which is a whole answer. */
export function whyUnfinished(exchange: JsonNode): Unfinished | undefined {
  const { main, copy, error } = replyIn(exchange);
  const state = [stateIn(main), stateIn(copy)].find((one) => one && stateOf(one.node) !== "COMPLETED");
  if (state) return { why: "state", state: state.node, path: state.path };
  if (error) return { why: "error", path: error.path };
  if (!main) return { why: "no answer", path: ["a2a_task_response"] };
  return stateIn(main) || partsOf(main) ? undefined : { why: "no state", path: [...main.path, "status"] };
}

/** Every Part of every Artifact. An agent that made no Artifact answered in its last Message. */
export function answerOf(exchange: JsonNode): AnswerPart[] {
  const { main, copy } = replyIn(exchange);
  const [own, copied] = [field(main, "artifacts"), field(copy, "artifacts")];
  const isRepeat = own && copied && spelledAlike(own.node, copied.node);
  const inArtifacts = (list: LocatedValue | undefined, where: string): AnswerPart[] =>
    itemsOf(list).flatMap((artifact, index, all) =>
      partsIn(artifact, (all.length > 1 ? `Artifact ${index + 1}` : "the agent's Artifact") + where),
    );
  const parts = [...inArtifacts(own, ""), ...(isRepeat ? [] : inArtifacts(copied, " in the response"))];
  return parts.length > 0
    ? parts
    : partsIn(field(field(main, "status"), "message") ?? main, "the agent's Message");
}

function partsIn(holder: LocatedValue | undefined, name: string): AnswerPart[] {
  const parts = itemsOf(partsOf(holder)).flatMap((part, index, all): AnswerPart[] => {
    const data = field(part, "data");
    const value = data ?? field(part, "text");
    if (!value) return [];
    const { path, node } = value;
    const place = all.length > 1 ? `Part ${index + 1} of ${name}` : name;
    return [{ place, path, node, isText: !data, data: data?.node ?? objectIn(node.string ?? "") }];
  });
  // A stream delivers one text in many Parts.
  const chunks = parts.filter(({ data }) => !data);
  if (chunks[0] && chunks.length > 1)
    chunks[0].data = objectIn(chunks.map(({ node }) => node.string).join(""));
  return parts;
}

const FENCED = /^(```|~~~)[^{]*(\{.*)\1$/s;

/** The JSON object that the whole text is, bare or in a Markdown fence. */
function objectIn(text: string): JsonNode | undefined {
  const whole = text.trim();
  const json = FENCED.exec(whole)?.[2] ?? whole;
  return json.startsWith("{") ? tryJson(json) : undefined;
}
