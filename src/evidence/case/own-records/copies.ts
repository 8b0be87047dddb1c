// What one end's copy of an exchange says, and which copies of a log still stand.

import { field, readUpdate, text } from "../../../a2a/objects.ts";
import { groupBy, memoize } from "../../../base/collections.ts";
import { millisecondsOf } from "../../../base/time.ts";
import type { Bundle, Exchange, Located } from "../../../core/format/bundle.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import { isTerminal, stateOf, type TaskState } from "../../../core/format/task-state.ts";
import type { JsonNode } from "../../../json/node.ts";
import { parseJson } from "../../../json/read.ts";
import { objectOf, writeJson } from "../../../json/write.ts";

export interface CopyContent {
  /** What a recorder's exchange says of itself, in the message that started its task. */
  caseId: string | undefined;
  message: JsonNode | undefined;
  /** The same message, where the whole request was kept. */
  messageInRequest: JsonNode | undefined;
  task: JsonNode | undefined;
  state: TaskState;
  /** A Task that states no state is taken as final, so that every difference in it counts. */
  isUnfinished: boolean;
  time: number | undefined;
  artifacts: JsonNode[];
  /** The Message with which the agent answered, if it started no task. */
  reply: JsonNode | undefined;
  /** The agent answered with an error, and with neither a Task nor a Message. */
  isFailure: boolean;
  /** The id of the Task or of that Message, or one for the error. A message that is sent again gets another answer. */
  answerId: string | undefined;
}

export const contentOf: (exchange: JsonNode) => CopyContent = memoize((exchange) => {
  const { message, request, task, state: spelled } = readExchange(exchange);
  const state = stateOf(spelled?.node);
  const response = exchange.get("jsonrpc_response");
  const update = response && !task ? readUpdate(response.get("result") ?? response) : undefined;
  const reply = update?.kind === "message" ? update.node : undefined;
  const isFailure = response !== undefined && !task && !update && !response.get("result");
  const failedId = text(message?.node, "messageId");
  return {
    caseId: message?.node.get("metadata")?.get("caseverify")?.get("case_id")?.string,
    message: message?.node,
    messageInRequest: messageIn(request?.node),
    task: task?.node,
    state,
    isUnfinished: state !== "UNKNOWN" && !isTerminal(state),
    time: millisecondsOf(text(field(task?.node, "status"), "timestamp")),
    artifacts: field(task?.node, "artifacts")?.items() ?? [],
    reply,
    isFailure,
    answerId: isFailure
      ? failedId && `error for ${failedId}`
      : (text(task?.node, "id") ?? text(reply, "messageId")),
  };
});

function messageIn(request: JsonNode | undefined): JsonNode | undefined {
  return field(field(request, "params") ?? request, "message");
}

/** An exchange that holds only the message in this line of a log. */
export function requestIn({ node }: Located): Pick<Exchange, "node" | "eventId"> | undefined {
  const message = messageIn(node.get("sent"));
  const eventId = node.get("event")?.string;
  return message && { node: parseJson(writeJson(objectOf({ a2a_request_message: message }))), eventId };
}

export interface Copy extends Exchange {
  /** Two parts may have one file name. */
  part: Bundle;
  /** The lines of the same log that this one superseded. */
  earlier: Exchange[];
}

/** In a log, a later exchange for an event supersedes an earlier one that has the same task id, or none. */
export function latestCopies(part: Bundle): Copy[] {
  const { document, exchanges } = part;
  if (document) return exchanges.map((exchange) => ({ ...exchange, part, earlier: [] }));
  return [...groupBy(exchanges, ({ eventId }) => eventId).values()].flatMap((lines) => {
    // An event id is unique only within its case.
    const byCase = groupBy(lines, ({ node }) => contentOf(node).caseId);
    const namesSeveral = byCase.size - Number(byCase.has(undefined)) > 1;
    return (namesSeveral ? [...byCase.values()] : [lines]).flatMap((ofCase) => latestOfEvent(ofCase, part));
  });
}

function latestOfEvent(lines: readonly Exchange[], part: Bundle): Copy[] {
  const last = contentOf((lines.at(-1) as Exchange).node);
  return [...groupBy(lines, ({ node }) => contentOf(node).answerId).values()].flatMap((versions) => {
    const latest = versions.at(-1) as Exchange;
    const own = contentOf(latest.node);
    // Two replies to one message both stand, as each end may have seen another of them last.
    const isRival =
      own.reply && last.reply && text(own.message, "messageId") === text(last.message, "messageId");
    const stands =
      text(own.task, "id") !== undefined ||
      (own.isFailure && own.answerId !== undefined) ||
      own === last ||
      isRival;
    return stands ? { ...latest, part, earlier: versions.slice(0, -1) } : [];
  });
}
