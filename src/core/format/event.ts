// The fields of an event that the checks rely on, read and checked for type.
import { InputError } from "../../base/input-error.ts";
import { compareCodePoints, truncate } from "../../base/text.ts";
import { isDigest } from "../../crypto/digest.ts";
import type { JsonNode } from "../../json/node.ts";
import { type JsonPath, pointerTo } from "../../json/pointer.ts";
import type { FieldNames } from "../rules/profile/profile.ts";
import { type Hashed, type Located, refuseTooLong } from "./bundle.ts";

export interface EventFields {
  id: string;
  caseId: string;
  type: string;
  sequence: number | bigint;
  predecessorIds: string[];
}

export interface RecordedHashes {
  recordedHash: string;
  recordedEdgeHashes: readonly string[];
}

interface Expectation<T> {
  wording: string;
  /** `guess` is a likely value, already known to be valid. If the node equals it, it is reused, which saves time and memory. */
  read: (node: JsonNode, guess?: string) => T | undefined;
}

const TEXT: Expectation<string> = {
  wording: "a string",
  read: (node: JsonNode, guess?: string): string | undefined => node.stringLike(guess),
};
const INTEGER: Expectation<number | bigint> = {
  wording: "an integer",
  read: (node: JsonNode): number | bigint | undefined => node.integer,
};
const DIGEST: Expectation<string> = {
  wording: "64 lower-case hex digits",
  read: (node: JsonNode, guess?: string): string | undefined => {
    const text = node.stringLike(guess);
    return text === guess || isDigest(text ?? "") ? text : undefined;
  },
};

interface Hints {
  /** The sequence to use if the event has none, as in a draft that sealing will number. */
  absentSequence?: number;
  /** The previous event in the file. Its strings are reused where they are equal, to save memory. */
  like?: EventFields;
}

export function readEventFields(
  event: Located,
  names: FieldNames,
  { absentSequence, like }: Hints = {},
): EventFields {
  return {
    id: required(event, names.event_id, TEXT),
    caseId: required(event, "case_id", TEXT, like?.caseId),
    type: required(event, names.event_type, TEXT, like?.type),
    sequence:
      absentSequence !== undefined && !event.node.get(names.sequence)
        ? absentSequence
        : required(event, names.sequence, INTEGER),
    predecessorIds: list(event, names.predecessor_event_ids, TEXT, [like?.id]),
  };
}

export function readRecordedHash(event: Hashed): string {
  return required(event, "event_hash", DIGEST, event.hash);
}

/** `recomputed` serves only as a guess, to save memory. The values returned are those in the file. */
export function readRecordedEdgeHashes(event: Located, recomputed: readonly string[]): string[] {
  return list(event, "predecessor_edge_hashes", DIGEST, recomputed);
}

/** By sequence, then by id. This is leaf order, except among events that share an id. */
export function compareBySequence(a: EventFields, b: EventFields): number {
  if (a.sequence !== b.sequence) return a.sequence < b.sequence ? -1 : 1;
  return compareCodePoints(a.id, b.id);
}

function required<T>(event: Located, name: string, expected: Expectation<T>, guess?: string): T {
  const node = event.node.get(name);
  if (!node) {
    const advice = name === "event_hash" ? " A draft has to be sealed before it can be verified." : "";
    throw new InputError(
      `The event at ${event.path} (${event.node.place}) has no ${name}.${advice}`,
      event.input,
    );
  }
  return valueAt(event, node, [name], expected, guess);
}

function list<T>(
  event: Located,
  name: string,
  expected: Expectation<T>,
  guesses: readonly (string | undefined)[],
): T[] {
  const node = event.node.get(name);
  if (!node) return [];
  if (node.type !== "array") illTyped(event, node, [name], "a list");
  return node.items().map((item, index) => valueAt(event, item, [name, index], expected, guesses[index]));
}

function valueAt<T>(
  event: Located,
  node: JsonNode,
  path: JsonPath,
  expected: Expectation<T>,
  guess: string | undefined,
): T {
  // An integer is measured first, because a very long one is slow to convert.
  if (node.type === "integer") refuseTooLong(node.spelling, node, event, path);
  const value = expected.read(node, guess) ?? illTyped(event, node, path, expected.wording);
  if (typeof value === "string") refuseTooLong(value, node, event, path);
  return value;
}

function illTyped(event: Located, node: JsonNode, path: JsonPath, wording: string): never {
  const found = node.isContainer ? `an ${node.type}` : truncate(node.spelling, 80);
  throw new InputError(
    `${event.path}${pointerTo(path)} (${node.place}) should be ${wording} but is ${found}.`,
    event.input,
  );
}
