// Compares two copies of a Task or a Message by what they mean, in whichever dialect each is spelled.

import { field, text } from "../../../a2a/objects.ts";
import { isDefined, unique } from "../../../base/collections.ts";
import { millisecondsOf } from "../../../base/time.ts";
import { stateOf } from "../../../core/format/task-state.ts";
import { sameValue } from "../../../json/compare.ts";
import { differences } from "../../../json/diff.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";

/** How another copy differs from the one that is sealed. The path is in the sealed copy. */
export type CopyDifference = { path: JsonPath } & (
  | { kind: "conflict" }
  /** Only the other copy has it. */
  | { kind: "missing"; value: JsonNode }
  /** Only the sealed copy has it. */
  | { kind: "added" }
  /** An unfinished Task held an Artifact that the sealed Task does not continue. */
  | { kind: "replaced"; artifactId: string }
  /** Two honest ends may differ in this. */
  | { kind: "harmless"; what: string }
);

export type Differences = Generator<CopyDifference>;
type Compare = (sealed: JsonNode, other: JsonNode, path: JsonPath) => Differences;

/** Content is equal as data or it conflicts: a key that one copy lacks is no field left out. */
export function* valueDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  if (sameValue(sealed, other)) return;
  for (const { path: inner, before, after } of differences(sealed, other, path))
    if (!before || !after || !sameValue(before, after)) return yield { kind: "conflict", path: inner };
}

export function* unlessLeftOut(
  compare: Compare,
  sealed: JsonNode | undefined,
  other: JsonNode | undefined,
  path: JsonPath,
): Differences {
  if (sealed && other) yield* compare(sealed, other, path);
  else if (other) yield { kind: "missing", path, value: other };
  else if (sealed) yield { kind: "added", path };
}

export function* objectDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  if (sealed.type !== "object" || other.type !== "object")
    return yield* valueDifferences(sealed, other, path);
  const [ours, theirs] = [fieldsOf(sealed), fieldsOf(other)];
  for (const [name, { spelling }] of new Map([...theirs, ...ours])) {
    const [one, another, inner] = [ours.get(name)?.value, theirs.get(name)?.value, [...path, spelling]];
    if (name === "history") yield* historyDifferences(one, another, inner);
    else if (CONTENT.has(name) && !(one && another)) yield { kind: "conflict", path: inner };
    else yield* unlessLeftOut(COMPARERS.get(name) ?? valueDifferences, one, another, inner);
  }
}

/** By their camelCase names. An empty string is no value, and `kind` only names the object's type. */
function fieldsOf(node: JsonNode): Map<string, { spelling: string; value: JsonNode }> {
  const fields = new Map<string, { spelling: string; value: JsonNode }>();
  for (const [spelling, value] of node.entries()) {
    const camelCase = spelling.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const name = camelCase === "content" ? "parts" : camelCase;
    if (name === "kind" || value.type === "null" || value.is("")) continue;
    // Beside the usual spelling, which readers prefer, another one is a field of its own.
    fields.set(name !== spelling && node.get(name) ? spelling : name, { spelling, value });
  }
  return fields;
}

/** These are what a Message, an Artifact or a Part says, so no copy may leave them out. */
const CONTENT: ReadonlySet<string> = new Set(["parts", "text", "data", "raw", "url", "file"]);

function* listDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  const [ours, theirs] = [sealed.items(), other.items()];
  if (ours.length === 0) return yield* valueDifferences(sealed, other, path);
  if (ours.length !== theirs.length) return yield { kind: "conflict", path };
  for (const [index, item] of ours.entries())
    yield* objectDifferences(item, theirs[index] as JsonNode, [...path, index]);
}

/** A stream brings metadata key by key, so an end that left it early has fewer keys. */
function* metadataDifferences(sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
  if (sealed.type !== "object" || other.type !== "object")
    return yield* valueDifferences(sealed, other, path);
  const [ours, theirs] = [new Map(sealed.entries()), new Map(other.entries())];
  for (const key of unique([...ours.keys(), ...theirs.keys()]))
    yield* unlessLeftOut(valueDifferences, ours.get(key), theirs.get(key), [...path, key]);
}

/** A caller chooses how much history it is sent, so only the messages that both copies hold are compared. */
export function* historyDifferences(
  sealed: JsonNode | undefined,
  other: JsonNode | undefined,
  path: JsonPath,
): Differences {
  const theirs = new Map(other?.items().map((message) => [text(message, "messageId"), message]));
  for (const [index, message] of (sealed?.items() ?? []).entries()) {
    const id = text(message, "messageId");
    const counterpart = isDefined(id) && theirs.get(id);
    if (counterpart) yield* conflictsAmong(objectDifferences(message, counterpart, [...path, index]));
  }
  if (sealed && other ? !sameValue(sealed, other) : sealed || other)
    yield { kind: "harmless", path, what: "how much of the history it holds" };
}

export function* conflictsAmong(found: Iterable<CopyDifference>): Differences {
  for (const difference of found) if (difference.kind === "conflict") yield difference;
}

/** Whether `later` is `earlier` with chunks appended, or with none. */
export function continues(later: JsonNode | undefined, earlier: JsonNode): boolean {
  const parts = field(later, "parts")?.items() ?? [];
  return (field(earlier, "parts")?.items() ?? []).every((part, index) => {
    const counterpart = parts[index];
    return counterpart && conflictsAmong(objectDifferences(counterpart, part, [])).next().done;
  });
}

/** `meaningOf` gives undefined for a spelling that it does not know. */
function byMeaning(meaningOf: (node: JsonNode) => unknown): Compare {
  return function* (sealed: JsonNode, other: JsonNode, path: JsonPath): Differences {
    const meaning = meaningOf(sealed);
    if (meaning === undefined || meaning !== meaningOf(other)) yield* valueDifferences(sealed, other, path);
  };
}

const COMPARERS: ReadonlyMap<string, Compare> = new Map([
  ["status", objectDifferences],
  ["message", objectDifferences],
  ["artifacts", listDifferences],
  ["parts", listDifferences],
  ["metadata", metadataDifferences],
  ["state", byMeaning((node) => (stateOf(node) === "UNKNOWN" ? undefined : stateOf(node)))],
  ["role", byMeaning((node) => /^(?:role_)?(user|agent)$/.exec(node.string?.toLowerCase() ?? "")?.[1])],
  ["timestamp", byMeaning((node) => millisecondsOf(node.string))],
]);
