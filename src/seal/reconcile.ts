// Makes the one event and the one exchange that are sealed, from the copies that the parties logged.

import { field } from "../a2a/objects.ts";
import { groupBy, unique } from "../base/collections.ts";
import { compareCodePoints, listOf, quote } from "../base/text.ts";
import { type Exchange, type Hashed, hashExchange } from "../core/format/bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../core/format/commitments.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import {
  ACTOR_MEMBERS,
  addableMembers,
  type Copy,
  contentOf,
  describeDifferences,
  describeRepeat,
  exchangeDifferences,
  notRepeatedAt,
  partCount,
  quotedPath,
  sameLinks,
  showsReplacing,
} from "../evidence/case/index.ts";
import { sameValue } from "../json/compare.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, writeJson } from "../json/write.ts";
import { eventWith } from "./draft.ts";

/** Collects what is to be said of one case. */
export interface Remarks {
  caseId: string;
  conflicts: string[];
  warnings: string[];
}

/** The event has every member that any copy states. */
export function reconcileEvent(
  copies: readonly [Hashed, ...Hashed[]],
  names: FieldNames,
  remarks: Remarks,
): Hashed {
  const [first] = copies;
  if (copies.every(({ hash }) => hash === first.hash)) return first;
  const name = `event ${quote(first.node.get(names.event_id)?.string ?? "")}`;
  const sorted = copies.toSorted(byHash);
  const conflict = conflictIn(remarks, name, copies);
  const members = new Map<string, { value: JsonNode; copy: Hashed }>();
  for (const copy of sorted) {
    if (!sameLinks(first.node, copy.node, names)) conflict([names.predecessor_event_ids], first, copy);
    for (const [member, value] of copy.node.entries()) {
      const known = members.get(member);
      if (!known || (known.value.type === "null" && member !== "payload"))
        members.set(member, { value, copy });
      else if (member === names.predecessor_event_ids || UNCOMMITTED_EVENT_FIELDS.has(member)) continue;
      else if ((value.type !== "null" || member === "payload") && !sameValue(known.value, value))
        conflict([member], known.copy, copy);
    }
  }
  const expected = [...ACTOR_MEMBERS, ...addableMembers(names), names.predecessor_event_ids];
  for (const [input, own] of groupBy(sorted, (copy) => copy.input)) {
    const gained = [...members.keys()].filter(
      (member) => !expected.includes(member) && !own.some(({ node }) => node.member(member)),
    );
    if (gained.length > 0)
      remarks.warnings.push(
        `The ${name} is sealed with ${listOf(gained.map(quote))}, which ${input} does not state. Its owner's check of that part will say so.`,
      );
  }
  return eventWith(new Map([...members].map(([member, { value }]) => [member, value])), first);
}

export function reconcileExchange(copies: readonly [Copy, ...Copy[]], remarks: Remarks): Exchange {
  const [first] = copies;
  if (copies.every(({ hash }) => hash === first.hash)) return first;
  const name = `exchange for ${quote(first.eventId ?? "")}`;
  const byAnswer = groupBy(copies, ({ node }) => contentOf(node).answerId);
  // A copy that leaves out the answer goes with whichever is sealed.
  const silent = byAnswer.size > 1 ? (byAnswer.get(undefined) ?? []) : [];
  if (silent.length > 0) byAnswer.delete(undefined);
  const [chosen = [], ...others] = ranked(
    [...byAnswer.values()],
    answerRank,
    (answer) => furthest(answer).hash,
  );
  const sealed = reconcileAnswer([...chosen, ...silent], name, remarks);
  for (const other of others) {
    const rival = reconcileAnswer(other, name, { ...remarks, warnings: [] });
    const isUnwitnessed =
      partsAmong(chosen) === 1 && partsAmong([...chosen, ...other]) > 1 && !contentOf(rival.node).isFailure;
    const path = isUnwitnessed ? ["a2a_task_response", "id"] : notRepeatedAt(sealed.node, rival.node);
    if (path) conflictIn(remarks, name, copies)(path, furthest(chosen), furthest(other));
    else remarks.warnings.push(describeRepeat(sealed, rival, listOf(other.map(({ input }) => input))));
  }
  return sealed;
}

/** The copies of one task. The furthest is sealed, and what it leaves out is taken from the others. */
function reconcileAnswer(copies: readonly Copy[], name: string, remarks: Remarks): Exchange {
  const [base, ...rest] = ranked(copies, copyRank, ({ hash }) => hash) as [Copy, ...Copy[]];
  const others = rest.filter(({ hash }) => hash !== base.hash);
  let { node } = base;
  const taken: string[] = [];
  for (const other of others) {
    const found = exchangeDifferences(node, other.node);
    // An agent may replace an Artifact as it works. That is believed only where a log shows it happening.
    const clash = found.find(
      (one) =>
        one.kind === "conflict" ||
        (one.kind === "replaced" && !copies.some((copy) => showsReplacing(copy, one.artifactId))),
    );
    if (clash) conflictIn(remarks, name, copies)(clash.path, base, other);
    const missing = found.flatMap((one) => (one.kind === "missing" ? one : []));
    if (missing.length === 0) continue;
    node = filledIn(node, missing, other.node);
    const paths = missing.map(({ path }) => quotedPath(path));
    taken.push(`, with ${listOf(paths, 6)} from ${other.input}`);
  }
  const sealed = node === base.node ? base : hashExchange({ ...base, node });
  const differing = others
    .filter(({ hash }) => hash !== sealed.hash)
    .map(
      (other) => ` The copy in ${other.input} ${describeDifferences(exchangeDifferences(node, other.node))}.`,
    );
  if (others.length > 0)
    remarks.warnings.push(
      `The ${name} is sealed as ${base.input} has it${taken.join("")}.${differing.join("")}`,
    );
  return sealed;
}

function filledIn(
  exchange: JsonNode,
  missing: readonly { path: JsonPath; value: JsonNode }[],
  source: JsonNode,
): JsonNode {
  const members = withValues(exchange, missing) as Map<string, JsonValue>;
  // A card's digest goes with that card.
  if (!exchange.get("agent_card") && source.get("agent_card")) {
    const digest = source.get("agent_card_sha256");
    if (digest) members.set("agent_card_sha256", digest);
    else members.delete("agent_card_sha256");
  }
  return parseJson(writeJson(members));
}

function withValues(node: JsonNode, values: readonly { path: JsonPath; value: JsonNode }[]): JsonValue {
  const children = new Map<string | number | undefined, JsonValue>(node.children());
  for (const [step, below] of groupBy(values, ({ path }) => path[0])) {
    const inner = below.map(({ path, value }) => ({ path: path.slice(1), value }));
    children.set(
      step,
      below[0].path.length === 1 ? below[0].value : withValues(children.get(step) as JsonNode, inner),
    );
  }
  return node.type === "array" ? [...children.values()] : (children as Map<string, JsonValue>);
}

/** The copy that saw most of the task, and then the fullest. */
function copyRank({ node }: Copy): number[] {
  const content = contentOf(node);
  const history = field(content.task, "history")?.items().length ?? 0;
  const isFinal = content.task !== undefined && !content.isUnfinished;
  return [
    Number(isFinal),
    Number(content.task !== undefined),
    partCount(content),
    content.time ?? 0,
    Number(node.get("jsonrpc_response")?.get("error") !== undefined),
    node.names().length,
    history,
  ];
}

function furthest(copies: readonly Copy[]): Copy {
  return ranked(copies, copyRank, ({ hash }) => hash)[0] as Copy;
}

/** Any answer before an error. Then the task that most parties saw, then saw end, then one that was completed, and then the latest. */
function answerRank(copies: readonly Copy[]): number[] {
  const { state, time = 0, isFailure } = contentOf(furthest(copies).node);
  const ended = copies.filter(({ node }) => !contentOf(node).isUnfinished);
  return [Number(!isFailure), partsAmong(copies), partsAmong(ended), Number(state === "COMPLETED"), time];
}

/** Highest first. A tie goes by the hash, so that the order of the parts cannot matter. */
function ranked<T>(items: readonly T[], rankOf: (item: T) => number[], hashOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, rank: rankOf(item), hash: hashOf(item) }))
    .sort((a, b) => b.rank.map((value, index) => value - (a.rank[index] ?? 0)).find(Boolean) ?? byHash(a, b))
    .map(({ item }) => item);
}

function byHash(a: { hash: string }, b: { hash: string }): number {
  return compareCodePoints(a.hash, b.hash);
}

function partsAmong(copies: readonly Copy[]): number {
  return unique(copies.map(({ part }) => part)).length;
}

/** Notes that two of the `copies` differ at a path. They are named in the order in which they were given. */
function conflictIn(
  remarks: Remarks,
  name: string,
  copies: readonly Hashed[],
): (path: JsonPath, one: Hashed, other: Hashed) => void {
  return (path, ...pair) => {
    const places = copies
      .filter((copy) => pair.includes(copy))
      .map((copy) => `${copy.input} at ${copy.path}`);
    remarks.conflicts.push(
      `the ${name} of case ${quote(remarks.caseId)} differs in ${quotedPath(path)} between ${listOf(places)}`,
    );
  };
}
