// The lines in which a recorder writes down each call as it passes: its request first, and then each piece of its
// answer. Reading them gives the exchanges that a recorder had no time to write, and the calls that lack an answer.

import { groupBy } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { quote, truncate } from "../base/text.ts";
import type { BundleContent, Located } from "../core/format/bundle.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, jsonLine } from "../json/write.ts";
import { TaskThread } from "./envelope.ts";
import { readUpdate } from "./objects.ts";

export const LOG_FORMAT = "caseverify-log/2";

/** What a line says, after its `format`, its `call`, and the `case_id` and `event` that the call is for. */
export type CallLine =
  | { at: string; to: string; operation: string; sent: JsonValue | undefined }
  /** The line above is the exchange as it stood after this many pieces of the answer. */
  | { logged: number }
  /** A piece that changes the Task. They are numbered, so that a lost one is never skipped unseen. */
  | { piece: number; update: JsonNode }
  /** An exchange that shows an Artifact as it was before the agent replaced it. */
  | { earlier: JsonValue }
  /** An HTTP status other than success, or a piece that changes no Task, such as a refusal. */
  | { status: number }
  | { received: JsonNode }
  /** Why the log lacks the answer, or some of it. */
  | { fault: string };

const SIGNS_OF_AN_ANSWER: readonly string[] = ["logged", "update", "status", "received"];

/** Such a status stands in for an answer that did not come. */
export function isGatewayError(status: number): boolean {
  return status > 501;
}

/** A call whose answer is not in the log, or not all of it. */
export interface Gap {
  caseId: string | undefined;
  message: string;
}

export interface ReadCalls {
  /** The log's own exchanges and those that its calls add, in the order in which they supersede each other. */
  exchanges: Located[];
  gaps: Gap[];
  /** The first line of each of those calls that left no exchange. */
  unanswered: Located[];
  /** Where the call of an exchange went. */
  endpoints: Map<Located, string | undefined>;
}

export function readCallLines({ exchanges, callLines = [] }: BundleContent): ReadCalls {
  const read: ReadCalls = { exchanges, gaps: [], unanswered: [], endpoints: new Map() };
  if (callLines.length === 0) return read;
  callLines.forEach(requireKnownFormat);
  const byPosition = new Map(exchanges.map((exchange) => [positionOf(exchange), exchange]));
  const rebuilt: Located[] = [];
  for (const lines of groupBy(callLines, ({ node }) => node.get("call")?.string).values()) {
    const [{ node: first }] = lines;
    const { exchange, updates, isCut } = lastStateOf(lines, byPosition);
    const latest = exchange && updates.length > 0 ? folded(exchange, updates) : exchange;
    if (latest) read.endpoints.set(latest, first.get("to")?.string);
    if (latest && latest !== exchange) rebuilt.push(latest);
    const faults = lines.flatMap(({ node }) => node.get("fault")?.string ?? []);
    const isAnswered =
      lines.some(({ node }) => SIGNS_OF_AN_ANSWER.some((name) => node.member(name))) &&
      !lines.some(({ node }) => isGatewayError(Number(node.get("status")?.integer)));
    if (isCut) faults.push("A line of its answer is missing, so the pieces after it were left out.");
    if (isAnswered && faults.length === 0) continue;
    read.gaps.push(gapOf(lines[0], isAnswered, faults));
    if (!exchange) read.unanswered.push(lines[0]);
  }
  const earlier = callLines.flatMap((line) => {
    const node = line.node.get("earlier");
    return node?.type === "object" ? { ...line, node } : [];
  });
  const inOrder = [...exchanges, ...rebuilt].sort((a, b) => positionOf(a) - positionOf(b));
  return { ...read, exchanges: [...earlier, ...inOrder] };
}

function requireKnownFormat({ node }: Located): void {
  const format = node.get("format")?.string ?? "";
  if (format !== LOG_FORMAT)
    throw new InputError(
      `The record at ${node.place} has the format ${quote(format)}, which this release does not read. A newer version of CaseVerify may open it.`,
    );
}

/** The path of a log's record is its position. */
function positionOf({ path }: Located): number {
  return Number(path.slice(1));
}

/** The last exchange that was logged for a call, and the pieces that followed it without a break. */
function lastStateOf(
  lines: readonly Located[],
  exchanges: ReadonlyMap<number, Located>,
): { exchange: Located | undefined; updates: Located[]; isCut: boolean } {
  const exchangeAbove = (line: Located): Located | undefined => {
    const above = line.node.get("logged") && exchanges.get(positionOf(line) - 1);
    const eventId = above?.node.get("derived_evidence_event_id")?.string;
    return eventId === line.node.get("event")?.string ? above : undefined;
  };
  const last = lines.findLastIndex(exchangeAbove);
  const mark = lines[last];
  const later = lines.slice(last + 1).filter(({ node }) => node.get("update"));
  const next = Number(mark?.node.get("logged")?.integer) + 1;
  const cut = later.findIndex(({ node }, index) => node.get("piece")?.integer !== next + index);
  return {
    exchange: mark && exchangeAbove(mark),
    updates: cut < 0 ? later : later.slice(0, cut),
    isCut: cut >= 0,
  };
}

/** It takes the place of the last piece in the log. */
function folded({ node: exchange }: Located, updates: readonly Located[]): Located {
  const thread = TaskThread.resuming(exchange);
  for (const { node } of updates) {
    const response = node.get("update") as JsonNode;
    const update = readUpdate(response.get("result") ?? response);
    if (update) thread.absorb(thread.first, update, response);
  }
  const [eventId = "", agent] = ["derived_evidence_event_id", "agent"].map(
    (name) => exchange.get(name)?.string,
  );
  const members = thread.exchange(eventId, agent, exchange.get("agent_card"));
  return { ...(updates.at(-1) as Located), node: parseJson(jsonLine(members)) };
}

function gapOf({ node, input, path }: Located, isAnswered: boolean, faults: readonly string[]): Gap {
  const [caseId, eventId, time] = ["case_id", "event", "at"].map((name) => node.get(name)?.string);
  const subject =
    eventId === undefined ? "" : ` for the event ${quote(eventId)} of case ${quote(caseId ?? "")}`;
  const sent = time === undefined ? "" : `, sent at ${truncate(time, 40)},`;
  const lack = isAnswered ? "is not wholly recorded" : "has no answer";
  const causes = faults.slice(0, 3).map((fault) => ` ${truncate(fault, 300)}`);
  return { caseId, message: `${input}: The call at ${path}${subject}${sent} ${lack}.${causes.join("")}` };
}
