// A bundle read as a graph of events and links, with its Merkle tree. It depends only on the bundle
// and the profile's field names, so it is built once and reused when the reviewer changes the root.

import { addTo, counter, groupBy, memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { type Job, mapInBatches } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { compareCodePoints, quote } from "../../base/text.ts";
import { sortedDigests } from "../../crypto/digest.ts";
import { sha256OfTexts } from "../../crypto/sha256.ts";
import { canonicalText } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";
import type { FieldNames } from "../rules/profile/profile.ts";
import { type Bundle, type Exchange, type Hashed, refuseTooMany } from "./bundle.ts";
import { edgePreimage } from "./commitments.ts";
import { type Edition, editionsOf } from "./editions.ts";
import { eventKey, linkKey, unresolvedKey } from "./element-keys.ts";
import {
  compareBySequence,
  type EventFields,
  type RecordedHashes,
  readEventFields,
  readRecordedEdgeHashes,
  readRecordedHash,
} from "./event.ts";
import { readExchange } from "./exchange.ts";
import { buildTree, type MerkleTree } from "./merkle.ts";
import { matchPayloads, type PayloadClaim, type PayloadPlace } from "./payload.ts";
import { NO_REMARKS, type Remarks, remarksOn } from "./remarks.ts";

export interface CaseEvent extends Hashed, EventFields, RecordedHashes {
  key: string;
  leafIndex: number;
  /** The edition that it came with, counted from 1. */
  edition: number;
  /** One for each predecessor id, in the order stated. */
  links: readonly Link[];
  /** Every exchange that names this event's id. More than one is a fault. */
  exchanges: readonly Exchange[];
  /** Its `a2a_envelope_hash`, which no hash covers, and its `envelope_commitment`. */
  recordedEnvelope: string | undefined;
  committedEnvelope: string | undefined;
  /** What comparing the event with its exchange showed, if it has exactly one. */
  remarks: Remarks;
  /** The places whose content gives the event's `payload_sha256`. */
  payloadMatches: readonly PayloadPlace[];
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
  /** Computed from the recorded hashes of its two events, so that editing an event fails that event and not its links. */
  hash: string;
}

export interface CaseModel {
  bundle: Bundle;
  names: FieldNames;
  /** In leaf order, the order of the Merkle tree's leaves: by sequence, then by id. */
  events: readonly CaseEvent[];
  /** Events that share an id are listed in leaf order. A link to that id leads to the first. */
  byId: ReadonlyMap<string, readonly [CaseEvent, ...CaseEvent[]]>;
  links: readonly Link[];
  tree: MerkleTree;
  editions: readonly Edition<CaseEvent>[];
}

const built = new WeakMap<Bundle, Map<string, CaseModel>>();

export function* modelOf(bundle: Bundle, names: FieldNames): Job<CaseModel> {
  const byNames = built.get(bundle) ?? new Map<string, CaseModel>();
  const namesKey = JSON.stringify(names);
  const model = byNames.get(namesKey) ?? (yield* buildModel(bundle, names));
  built.set(bundle, byNames.set(namesKey, model));
  return model;
}

export function forgetModel(bundle: Bundle): void {
  built.delete(bundle);
}

export function soleExchange(event: Pick<CaseEvent, "exchanges">): Exchange | undefined {
  return event.exchanges.length === 1 ? event.exchanges[0] : undefined;
}

export function hashHolds(event: CaseEvent): boolean {
  return event.hash === event.recordedHash;
}

/** The tree's leaves: event hashes in leaf order, then every edge hash, sorted. */
export function leavesOf(events: readonly RecordedHashes[]): string[] {
  const edgeHashes: string[] = [];
  for (const event of events) for (const hash of event.recordedEdgeHashes) edgeHashes.push(hash);
  return events.map((event) => event.recordedHash).concat(sortedDigests(edgeHashes));
}

function* buildModel(bundle: Bundle, names: FieldNames): Job<CaseModel> {
  const exchangesById = groupBy(bundle.exchanges, (exchange) => exchange.eventId);
  const claims: PayloadClaim[] = [];
  const timesShared = counter<Exchange>();
  let linkCount = 0;
  let before: CaseEvent | undefined;
  const events = yield* mapInBatches("Reading events", bundle.events, (record) => {
    const fields = readEventFields(record, names, { like: before });
    const exchanges = exchangesById.get(fields.id) ?? NONE;
    const exchange = soleExchange({ exchanges });
    if (exchange && timesShared(exchange) > LIMITS.eventsPerExchange)
      throw new InputError(
        `The id ${quote(fields.id)} has one exchange, and is shared by more than the limit of ${LIMITS.eventsPerExchange} events.`,
        record.input,
      );
    before = readEvent(record, fields, exchanges, claims);
    linkCount += before.predecessorIds.length;
    refuseTooMany(linkCount, "links");
    return before;
  });
  yield* matchPayloads(claims);
  events.sort(compareLeaves);
  const byId = new Map<string, [CaseEvent, ...CaseEvent[]]>();
  for (const [index, event] of events.entries()) {
    event.leafIndex = index;
    event.key = eventKey(event.id, addTo(byId, event.id, event));
  }
  const links: Link[] = [];
  yield* mapInBatches("Following links", events, (event) => {
    event.links = linksOf(event, byId);
    for (const link of event.links) links.push(link);
  });
  const hashes = yield* sha256OfTexts("Hashing links", links, ({ to, from, predecessorId }) =>
    edgePreimage(to.recordedHash, predecessorId, from?.recordedHash),
  );
  for (const [index, link] of links.entries()) link.hash = hashes[index] as string;
  yield* mapInBatches("Reading links", events, (event) => {
    event.recordedEdgeHashes = readRecordedEdgeHashes(
      event,
      event.links.map(({ hash }) => hash),
    );
  });
  const tree = yield* buildTree(leavesOf(events));
  return { bundle, names, events, byId, links, tree, editions: yield* editionsOf(events, tree.root) };
}

const NONE: readonly never[] = [];

/** Adds to `claims` if the event states a payload digest. */
function readEvent(
  record: Hashed,
  { id, caseId, type, sequence, predecessorIds }: EventFields,
  exchanges: readonly Exchange[],
  claims: PayloadClaim[],
): CaseEvent {
  const { node, input, path, hash } = record;
  const exchange = soleExchange({ exchanges });
  const content = exchange && readExchange(exchange.node);
  // Every member is listed, because objects built with `...` are several times slower to make and use.
  const event = {
    node,
    input,
    path,
    hash,
    id,
    caseId,
    type,
    sequence,
    predecessorIds,
    recordedHash: readRecordedHash(record),
    recordedEdgeHashes: NONE,
    exchanges,
    recordedEnvelope: textLike(node.get("a2a_envelope_hash"), exchange?.hash),
    committedEnvelope: textLike(node.get("envelope_commitment"), exchange?.hash),
    remarks: exchange && content ? remarksOn(node, exchange.node, content) : NO_REMARKS,
    payloadMatches: NONE,
    key: "",
    leafIndex: 0,
    edition: 1,
    links: NONE,
  };
  const stated = node.get("payload_sha256");
  if (stated)
    claims.push({
      event,
      stated,
      payload: node.member("payload"),
      data: content?.data?.node,
      part: content?.dataPart?.node,
    });
  return event;
}

function textLike(node: JsonNode | undefined, guess: string | undefined): string | undefined {
  return node && (node.stringLike(guess) ?? canonicalText(node));
}

function linksOf(event: CaseEvent, byId: CaseModel["byId"]): Link[] {
  const copyNumber = event.predecessorIds.length > 1 ? counter<string>() : (): number => 1;
  return event.predecessorIds.map((predecessorId, position) => {
    const from = byId.get(predecessorId)?.[0];
    const fromKey = from?.key ?? unresolvedKey(predecessorId);
    const key = linkKey(fromKey, event.key, copyNumber(predecessorId));
    return { key, predecessorId, from, fromKey, to: event, position, hash: "" };
  });
}

function compareLeaves(a: CaseEvent, b: CaseEvent): number {
  return (
    compareBySequence(a, b) ||
    compareCodePoints(a.recordedHash, b.recordedHash) ||
    compareCodePoints(a.hash, b.hash) ||
    // The format defines the order only this far. Events that still tie can differ in fields that no
    // hash covers. Those break the tie, so that file order cannot decide which event a finding names.
    storedIndex(a) - storedIndex(b) ||
    compareCodePoints(wholeText(a), wholeText(b))
  );
}

// Memoized, because a sort may compare one large copy with every other.
const wholeText: (event: CaseEvent) => string = memoize(({ node }) => canonicalText(node));
const storedIndex: (event: CaseEvent) => number = memoize(({ node }) => {
  const index = node.get("merkle_leaf_index");
  return index?.type === "integer" ? Number(index.spelling) : 0;
});
