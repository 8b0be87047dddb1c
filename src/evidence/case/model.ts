// A bundle read as a graph. It depends on the profile's field names and on no other trust, so
// giving a root rehashes nothing.
import { readExchange } from "../../a2a/exchange.ts";
import { counter, groupBy } from "../../base/collections.ts";
import { mapInBatches, type Task } from "../../base/task.ts";
import { compareCodePoints } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { canonicalText } from "../../json/canonical.ts";
import type { Bundle, Exchange, Hashed } from "./bundle.ts";
import { edgePreimage } from "./commitments.ts";
import {
  compareBySequence,
  type EventFields,
  type RecordedHashes,
  readEventFields,
  readRecordedHashes,
} from "./event.ts";
import { eventKey, linkKey, unresolvedKey } from "./keys.ts";
import { buildTree, type MerkleTree } from "./merkle.ts";
import { matchingPayloads, type PayloadPlace } from "./payload.ts";
import type { FieldNames } from "./profile/profile.ts";

export interface CaseEvent extends Hashed, EventFields, RecordedHashes {
  key: string;
  leafIndex: number;
  /** One for each predecessor id, in the order stated. */
  links: Link[];
  /** Every exchange that names this event's id. A sound event has at most one. */
  exchanges: readonly Exchange[];
  payloadMatches: PayloadPlace[];
}

export interface Link {
  key: string;
  predecessorId: string;
  /** Undefined when the predecessor is not in the bundle. */
  from: CaseEvent | undefined;
  fromKey: string;
  to: CaseEvent;
  /** Its index among the event's predecessor ids. */
  position: number;
  /** Recomputed from the recorded event hashes, so that one edited event is blamed alone. */
  hash: string;
}

export interface CaseModel {
  bundle: Bundle;
  names: FieldNames;
  /** In leaf order. */
  events: readonly CaseEvent[];
  /** Copies of a repeated id are in leaf order, and the id resolves to the first. */
  byId: ReadonlyMap<string, readonly [CaseEvent, ...CaseEvent[]]>;
  links: readonly Link[];
  tree: MerkleTree;
}

const built = new WeakMap<Bundle, Map<string, CaseModel>>();

export function* modelOf(bundle: Bundle, names: FieldNames): Task<CaseModel> {
  const byNames = built.get(bundle) ?? new Map<string, CaseModel>();
  const namesKey = JSON.stringify(names);
  const model = byNames.get(namesKey) ?? (yield* buildModel(bundle, names));
  built.set(bundle, byNames.set(namesKey, model));
  return model;
}

export function soleExchange(event: Pick<CaseEvent, "exchanges">): Exchange | undefined {
  return event.exchanges.length === 1 ? event.exchanges[0] : undefined;
}

export function hashHolds(event: CaseEvent): boolean {
  return event.hash === event.recordedHash;
}

/** The tree's leaves: event hashes in leaf order, then every edge hash, sorted. */
export function leavesOf(events: readonly RecordedHashes[]): string[] {
  const edgeHashes = events.flatMap((event) => event.recordedEdgeHashes).sort();
  return events.map((event) => event.recordedHash).concat(edgeHashes);
}

function* buildModel(bundle: Bundle, names: FieldNames): Task<CaseModel> {
  const exchangesById = groupBy(bundle.exchanges, (exchange) => exchange.eventId);
  const events = yield* mapInBatches("Reading events", bundle.events, (record) =>
    readEvent(record, names, exchangesById),
  );
  events.sort(compareLeaves);
  const copyNumber = counter<string>();
  for (const [index, event] of events.entries()) {
    event.leafIndex = index;
    event.key = eventKey(event.id, copyNumber(event.id));
  }
  const byId = groupBy(events, (event) => event.id);
  const links = yield* mapInBatches("Hashing links", events, (event) => {
    event.links = linksOf(event, byId);
    return event.links;
  });
  return { bundle, names, events, byId, links: links.flat(), tree: yield* buildTree(leavesOf(events)) };
}

function readEvent(
  record: Hashed,
  names: FieldNames,
  exchangesById: ReadonlyMap<unknown, Exchange[]>,
): CaseEvent {
  const { node, input, path, hash } = record;
  const { id, caseId, type, sequence, predecessorIds } = readEventFields(record, names);
  const { recordedHash, recordedEdgeHashes } = readRecordedHashes(record);
  const exchanges = exchangesById.get(id) ?? [];
  const exchange = soleExchange({ exchanges });
  const payloadMatches = matchingPayloads(node, exchange && readExchange(exchange.node));
  // Spelled out, because objects put together by spreading are several times slower to make and use.
  return {
    node,
    input,
    path,
    hash,
    id,
    caseId,
    type,
    sequence,
    predecessorIds,
    recordedHash,
    recordedEdgeHashes,
    exchanges,
    payloadMatches,
    key: "",
    leafIndex: 0,
    links: [],
  };
}

function linksOf(event: CaseEvent, byId: CaseModel["byId"]): Link[] {
  const copyNumber = counter<string>();
  return event.predecessorIds.map((predecessorId, position) => {
    const from = byId.get(predecessorId)?.[0];
    const fromKey = from?.key ?? unresolvedKey(predecessorId);
    const key = linkKey(fromKey, event.key, copyNumber(predecessorId));
    const hash = sha256Hex(edgePreimage(event.recordedHash, predecessorId, from?.recordedHash));
    return { key, predecessorId, from, fromKey, to: event, position, hash };
  });
}

function compareLeaves(a: CaseEvent, b: CaseEvent): number {
  return (
    compareBySequence(a, b) ||
    compareCodePoints(a.recordedHash, b.recordedHash) ||
    compareCodePoints(a.hash, b.hash) ||
    // The format stops there. Copies can still differ in their uncommitted fields, and the order of
    // the file must not decide which of them is blamed.
    storedIndex(a) - storedIndex(b) ||
    compareCodePoints(canonicalText(a.node), canonicalText(b.node))
  );
}

function storedIndex(event: CaseEvent): number {
  return Number(event.node.get("merkle_leaf_index")?.integer ?? 0);
}
