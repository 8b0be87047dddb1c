// The fields of an event that the checks rely on, read and checked for type.
import { InputError } from "../../base/input-error.ts";
import { compareCodePoints, truncate } from "../../base/text.ts";
import { isDigest } from "../../crypto/digest.ts";
import type { JsonNode } from "../../json/node.ts";
import { pointerTo } from "../../json/pointer.ts";
import type { Located } from "./bundle.ts";
import type { FieldNames } from "./profile/profile.ts";

export interface EventFields {
  id: string;
  caseId: string;
  type: string;
  sequence: number | bigint;
  predecessorIds: string[];
}

export interface RecordedHashes {
  recordedHash: string;
  recordedEdgeHashes: string[];
}

interface Expectation<T> {
  wording: string;
  read: (node: JsonNode) => T | undefined;
}

const TEXT: Expectation<string> = {
  wording: "a string",
  read: (node: JsonNode): string | undefined => node.string,
};
const INTEGER: Expectation<number | bigint> = {
  wording: "an integer",
  read: (node: JsonNode): number | bigint | undefined => node.integer,
};
const DIGEST: Expectation<string> = {
  wording: "64 lower-case hex digits",
  read: ({ string }: JsonNode): string | undefined => (string && isDigest(string) ? string : undefined),
};

/** `absentSequence` stands in where a part leaves the sequence to be derived. */
export function readEventFields(event: Located, names: FieldNames, absentSequence?: number): EventFields {
  return {
    id: required(event, names.event_id, TEXT),
    caseId: required(event, "case_id", TEXT),
    type: required(event, names.event_type, TEXT),
    sequence:
      absentSequence !== undefined && !event.node.get(names.sequence)
        ? absentSequence
        : required(event, names.sequence, INTEGER),
    predecessorIds: list(event, names.predecessor_event_ids, TEXT),
  };
}

export function readRecordedHashes(event: Located): RecordedHashes {
  return {
    recordedHash: required(
      event,
      "event_hash",
      DIGEST,
      "A draft has to be sealed before it can be verified.",
    ),
    recordedEdgeHashes: list(event, "predecessor_edge_hashes", DIGEST),
  };
}

/** The first two steps of leaf order, which are all that differ unless an id repeats. */
export function compareBySequence(a: EventFields, b: EventFields): number {
  if (a.sequence !== b.sequence) return a.sequence < b.sequence ? -1 : 1;
  return compareCodePoints(a.id, b.id);
}

function required<T>(event: Located, name: string, expected: Expectation<T>, advice?: string): T {
  const node = event.node.get(name);
  if (!node) {
    const problem = `The event at ${event.path} (${event.node.place}) has no ${name}.`;
    throw new InputError(advice ? `${problem} ${advice}` : problem, event.input);
  }
  return expected.read(node) ?? illTyped(event, node, [name], expected.wording);
}

function list<T>(event: Located, name: string, expected: Expectation<T>): T[] {
  const node = event.node.get(name);
  if (!node) return [];
  if (node.type !== "array") illTyped(event, node, [name], "a list");
  return node
    .items()
    .map((item, index) => expected.read(item) ?? illTyped(event, item, [name, index], expected.wording));
}

function illTyped(event: Located, node: JsonNode, path: (string | number)[], wording: string): never {
  const found = node.isContainer ? `an ${node.type}` : truncate(node.spelling, 80);
  throw new InputError(
    `${event.path}${pointerTo(path)} (${node.place}) should be ${wording} but is ${found}.`,
    event.input,
  );
}
