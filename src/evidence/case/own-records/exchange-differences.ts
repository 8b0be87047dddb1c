// What differs between two ends' copies of one exchange. Sealing and the check of one's own part both ask this.

import { isInterrupted } from "../../../a2a/model.ts";
import { field, readUpdate, text } from "../../../a2a/objects.ts";
import { unique } from "../../../base/collections.ts";
import { listOf, quote } from "../../../base/text.ts";
import type { Exchange } from "../../../core/format/bundle.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import { differences } from "../../../json/diff.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { type Copy, type CopyContent, contentOf } from "./copies.ts";
import {
  type CopyDifference,
  conflictsAmong,
  continues,
  type Differences,
  historyDifferences,
  objectDifferences,
  unlessLeftOut,
  valueDifferences,
} from "./object-differences.ts";

const TASK = "a2a_task_response";

export function exchangeDifferences(sealed: JsonNode, other: JsonNode): CopyDifference[] {
  return [
    ...["agent", "ollama_model", "prompt_sha256"].flatMap((name) => [
      ...unlessLeftOut(valueDifferences, sealed.get(name), other.get(name), [name]),
    ]),
    ...requestDifferences(sealed, other),
    ...taskDifferences(contentOf(sealed), contentOf(other)),
    ...responseDifferences(sealed, other),
    ...unlessLeftOut(cardDifferences, sealed.get("agent_card"), other.get("agent_card"), ["agent_card"]),
  ];
}

/** Why another answer to the same event is not the answer to a repeated message, if it is not. */
export function notRepeatedAt(sealed: JsonNode, other: JsonNode): JsonPath | undefined {
  // A caller may well correct its message after an error.
  if (contentOf(other).isFailure) return undefined;
  const [ours, theirs] = [contentOf(sealed).message, contentOf(other).message];
  if (!ours || !theirs) return [TASK, "id"];
  const found = [...conflictsAmong(objectDifferences(ours, theirs, ["a2a_request_message"]))];
  // A caller that builds its message again gives it a new id.
  return found.find(({ path }) => !/^message_?id$/i.test(String(path[1])))?.path;
}

export function describeRepeat(sealed: Exchange, other: Exchange, holder: string): string {
  const answerOf = ({ node }: Exchange): string => {
    const { reply, answerId = "", state, isFailure, message } = contentOf(node);
    if (isFailure) return `the agent's error for the message ${quote(text(message, "messageId") ?? "")}`;
    return reply ? `the reply ${quote(answerId)}` : `the task ${quote(answerId)} (${state})`;
  };
  return `The message for ${quote(sealed.eventId ?? "")} was sent more than once. The bundle holds ${answerOf(sealed)}, and not ${answerOf(other)}, which is in ${holder}.`;
}

export function quotedPath(path: JsonPath): string {
  return quote(path.join("."));
}

/** Completes "It …" of the copy that was not sealed. Conflicts are not described. */
export function describeDifferences(found: readonly CopyDifference[]): string {
  const places = (kind: CopyDifference["kind"]): string[] =>
    found.filter((difference) => difference.kind === kind).map(({ path }) => quotedPath(path));
  const harmless = unique(found.flatMap((one) => (one.kind === "harmless" ? one.what : [])));
  const replaced = found.flatMap((one) => (one.kind === "replaced" ? quote(one.artifactId) : []));
  const clauses = [
    replaced.length > 0 &&
      `holds another result in the artifact ${listOf(replaced)}, from before the task ended`,
    harmless.length > 0 && `differs in ${listOf(harmless, harmless.length)}`,
    places("added").length > 0 && `leaves out ${listOf(places("added"), 6)}`,
  ].filter((clause) => clause !== false);
  return clauses.join("; it ") || "differs only in spelling, such as 7 for 7.0";
}

function* requestDifferences(sealed: JsonNode, other: JsonNode): Differences {
  const [ours, theirs] = [contentOf(sealed), contentOf(other)];
  const [message, request] = ["a2a_request_message", "a2a_rpc_request"];
  yield* unlessLeftOut(objectDifferences, ours.message, theirs.message, [message]);
  yield* contradictions(ours.messageInRequest, theirs.message, [request, "message"]);
  yield* contradictions(ours.message, theirs.messageInRequest, [request, "message"]);
  yield* unlessLeftOut(wrapperDifferences, sealed.get(request), other.get(request), [request]);
}

function* wrapperDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  for (const { path: inner } of differences(sealed, other))
    yield {
      kind: "harmless",
      path,
      what: `the request's ${inner[0] === "id" ? "id" : quotedPath(inner.slice(0, 2))}`,
    };
}

function* contradictions(
  sealed: JsonNode | undefined,
  other: JsonNode | undefined,
  path: JsonPath,
): Differences {
  if (sealed && other) yield* conflictsAmong(objectDifferences(sealed, other, path));
}

function* taskDifferences(sealed: CopyContent, other: CopyContent): Differences {
  if (!sealed.task || !other.task || atSameStage(sealed, other))
    return yield* unlessLeftOut(objectDifferences, sealed.task, other.task, [TASK]);
  if (!other.isUnfinished || (sealed.isUnfinished && partCount(other) > partCount(sealed)))
    return yield { kind: "conflict", path: [TASK, other.isUnfinished ? "artifacts" : "status"] };
  for (const name of ["id", "contextId"])
    yield* contradictions(field(sealed.task, name), field(other.task, name), [TASK, name]);
  yield* conflictsAmong(
    historyDifferences(sealed.task.get("history"), other.task.get("history"), [TASK, "history"]),
  );
  for (const artifactId of replacedArtifacts(sealed, other))
    yield { kind: "replaced", path: [TASK, "artifacts"], artifactId };
  if (sealed.artifacts.length === 0 && other.artifacts.length > 0)
    yield { kind: "harmless", path: [TASK], what: "holding artifacts, which the sealed Task leaves out" };
  yield { kind: "harmless", path: [TASK], what: `when it last saw the task (${other.state})` };
}

/** Both have seen the task end, or stop at the same question. */
function atSameStage(one: CopyContent, other: CopyContent): boolean {
  const question = ({ task, state, time }: CopyContent): string =>
    `${state} ${time} ${text(field(field(task, "status"), "message"), "messageId")}`;
  return isInterrupted(one.state)
    ? question(one) === question(other)
    : !one.isUnfinished && !other.isUnfinished;
}

export function partCount({ artifacts }: CopyContent): number {
  return artifacts.reduce((sum, artifact) => sum + (field(artifact, "parts")?.items().length ?? 0), 0);
}

/** Whether the copy's own log shows the agent replacing that Artifact. */
export function showsReplacing({ node, earlier }: Copy, artifactId: string): boolean {
  return earlier.some((line) =>
    replacedArtifacts(contentOf(node), contentOf(line.node)).includes(artifactId),
  );
}

/** The ids of the Artifacts of `earlier` that `later` does not continue. A Task may leave out all of them. */
function replacedArtifacts(later: CopyContent, earlier: CopyContent): string[] {
  if (later.artifacts.length === 0) return [];
  const idOf = (artifact: JsonNode, index: number): string => text(artifact, "artifactId") ?? `#${index}`;
  const byId = new Map(later.artifacts.map((artifact, index) => [idOf(artifact, index), artifact]));
  return earlier.artifacts.flatMap((artifact, index) =>
    continues(byId.get(idOf(artifact, index)), artifact) ? [] : idOf(artifact, index),
  );
}

/** Each end keeps the last response that it saw. Whatever that says of the outcome must still agree. */
function* responseDifferences(sealed: JsonNode, other: JsonNode): Differences {
  const path = ["jsonrpc_response"];
  const [ours, theirs] = [sealed.get("jsonrpc_response"), other.get("jsonrpc_response")];
  if (contentOf(sealed).reply || contentOf(other).reply) {
    const [one, another] = [contentOf(sealed), contentOf(other)].map(({ reply, task }) => reply ?? task);
    if (one && another) yield* contradictions(one, another, path);
    else return yield* unlessLeftOut(valueDifferences, ours, theirs, path);
  }
  const [ourTask, theirTask] = [contentOf(sealed), contentOf(other)].map(({ task, isUnfinished }) =>
    isUnfinished ? undefined : task,
  );
  yield* outcomeContradictions(ours, theirTask ?? ourTask, path);
  yield* outcomeContradictions(theirs, ourTask ?? theirTask, path);
  if (!differences(ours, theirs).next().done) yield { kind: "harmless", path, what: "the last response" };
}

function* outcomeContradictions(
  response: JsonNode | undefined,
  task: JsonNode | undefined,
  path: JsonPath,
): Differences {
  const update = response && readUpdate(response.get("result") ?? response);
  if (!update || !("status" in update) || !isTerminal(update.status.state)) return;
  if (update.kind === "task") yield* contradictions(update.node, task, path);
  else yield* contradictions(field(update.node, "status"), field(task, "status"), [...path, "status"]);
}

/** Each end keeps the card as it was served at some time, so only the agent's name must agree. */
function* cardDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  yield* contradictions(sealed.get("name"), other.get("name"), [...path, "name"]);
  const members = unique([...differences(sealed, other)].map((difference) => String(difference.path[0])));
  if (members.length > 0) yield { kind: "harmless", path, what: `the card's ${listOf(members.map(quote))}` };
}
