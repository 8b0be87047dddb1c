// Computes a bundle's hashes and root, and writes them into it. Sealing and the what-if both do this.
import { groupBy } from "../../base/collections.ts";
import { type Job, mapInBatches } from "../../base/job.ts";
import { compareCodePoints } from "../../base/text.ts";
import { BUNDLE_FORMAT, type Bundle, type Located } from "../../core/format/bundle.ts";
import {
  edgePreimage,
  eventPreimage,
  SCHEME,
  UNCOMMITTED_EVENT_FIELDS,
} from "../../core/format/commitments.ts";
import {
  compareBySequence,
  type EventFields,
  type RecordedHashes,
  readEventFields,
} from "../../core/format/event.ts";
import { buildTree, type MerkleTree, proofOf } from "../../core/format/merkle.ts";
import { leavesOf } from "../../core/format/model.ts";
import type { FieldNames, Profile } from "../../core/rules/profile/profile.ts";
import { sha256OfEach, sha256OfTexts } from "../../crypto/sha256.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson } from "../../json/read.ts";
import { type JsonValue, jsonLine, membersOf, objectOf, writeJson } from "../../json/write.ts";

/** A larger case gets one line for each record. Indenting adds a quarter, which could pass the limit on a file. */
const MOST_EVENTS_INDENTED = 80_000;

interface SealedEvent extends EventFields, RecordedHashes {
  draft: JsonNode;
  /** Its committed fields, those that sealing adds included. */
  node: JsonNode;
  envelopeHash: string | undefined;
  recordedEdgeHashes: string[];
  leafIndex: number;
}

/** What differs between sealing a draft and sealing a bundle again. */
export interface SealingRules {
  names: FieldNames;
  /** Whether a record gets this optional commitment or annotation. If not, it keeps what it has. */
  writes: (record: JsonNode | undefined, name: string) => boolean;
  /** The profile that the claims commit to. */
  profile?: Profile;
  /** Further committed members for an event. */
  adds?: (event: JsonNode) => Record<string, string>;
}

interface Committed {
  bundle: Uint8Array;
  root: string;
  /** The case id of the last event in leaf order. */
  lastCaseId: string | undefined;
}

export function* writeCommitments(draft: Bundle, rules: SealingRules): Job<Committed> {
  const envelopeHashes = envelopeHashesOf(draft);
  const events = yield* mapInBatches("Sealing events", draft.events, (record) => {
    const fields = readEventFields(record, rules.names);
    return commitEvent(record, fields, envelopeHashes.get(fields.id), rules);
  });
  const hashes = yield* sha256OfEach("Hashing events", events, ({ node }) => eventPreimage(node));
  for (const [index, event] of events.entries()) event.recordedHash = hashes[index] as string;
  const leafOrder = [...events].sort(
    (a, b) => compareBySequence(a, b) || compareCodePoints(a.recordedHash, b.recordedHash),
  );
  const byId = groupBy(leafOrder, (event) => event.id);
  const links = leafOrder.flatMap((event) => event.predecessorIds.map((id) => ({ event, id })));
  const edgeHashes = yield* sha256OfTexts("Sealing links", links, ({ event, id }) =>
    edgePreimage(event.recordedHash, id, byId.get(id)?.[0].recordedHash),
  );
  for (const [index, { event }] of links.entries())
    event.recordedEdgeHashes.push(edgeHashes[index] as string);
  for (const [index, event] of leafOrder.entries()) event.leafIndex = index;
  const tree = yield* buildTree(leavesOf(leafOrder));
  const document = documentOf(draft, eachAnnotated(events, tree, rules));
  if (rules.writes(draft.document, "case_merkle_root")) document.set("case_merkle_root", tree.root);
  const bundle = writeJson(document, events.length > MOST_EVENTS_INDENTED ? 2 : undefined);
  return { bundle, root: tree.root, lastCaseId: leafOrder.at(-1)?.caseId };
}

/** By event id. If an event has several exchanges, the lowest hash is taken, so that file order cannot change the root. */
function envelopeHashesOf({ exchanges }: Bundle): Map<string | undefined, string> {
  const lowest = new Map<string | undefined, string>();
  for (const { eventId, hash } of exchanges)
    if (hash <= (lowest.get(eventId) ?? hash)) lowest.set(eventId, hash);
  return lowest;
}

/** The bundle as one document, even if it came in several files, with `events` in place of its own. */
function documentOf(bundle: Bundle, events: JsonValue): Map<string, JsonValue> {
  const document = bundle.document
    ? membersOf(bundle.document)
    : objectOf({ format: BUNDLE_FORMAT, case_id: bundle.majorityCaseId ?? "" });
  document.set("events", events);
  for (const [name, records] of Object.entries({
    a2a_exchanges: bundle.exchanges,
    receipts: bundle.receipts,
  })) {
    const nodes = records.map(({ node }) => node);
    if (nodes.length > 0 || bundle.document?.get(name)) document.set(name, nodes);
  }
  return document;
}

function commitEvent(
  record: Located,
  { id, caseId, type, sequence, predecessorIds }: EventFields,
  envelopeHash: string | undefined,
  { writes, profile, adds }: SealingRules,
): SealedEvent {
  const members = membersOf(record.node);
  for (const name of UNCOMMITTED_EVENT_FIELDS) members.delete(name);
  for (const [name, value] of Object.entries(adds?.(record.node) ?? {})) members.set(name, value);
  if (envelopeHash && writes(record.node, "envelope_commitment"))
    members.set("envelope_commitment", envelopeHash);
  if (type === profile?.claimType && writes(record.node, "profile_commitment"))
    members.set("profile_commitment", profile.digest);
  // Read back, so that what is hashed is exactly what a verifier will read.
  const node = parseJson(jsonLine(members));
  return {
    id,
    caseId,
    type,
    sequence,
    predecessorIds,
    draft: record.node,
    node,
    envelopeHash,
    recordedHash: "",
    recordedEdgeHashes: [],
    leafIndex: 0,
  };
}

/** One at a time, because all the proofs together would take more memory than the case. */
function* eachAnnotated(
  events: readonly SealedEvent[],
  tree: MerkleTree,
  rules: SealingRules,
): Generator<JsonValue> {
  for (const event of events) yield annotated(event, tree, rules);
}

function annotated(event: SealedEvent, tree: MerkleTree, { writes }: SealingRules): JsonValue {
  const members = membersOf(event.node);
  const optional = (name: string, value: JsonValue | undefined): void => {
    const written = writes(event.draft, name) ? value : event.draft.member(name);
    if (written !== undefined) members.set(name, written);
  };
  optional("a2a_envelope_hash", event.envelopeHash);
  members.set("event_hash", event.recordedHash).set("predecessor_edge_hashes", event.recordedEdgeHashes);
  optional("case_merkle_root", tree.root);
  optional("case_root_leaf_count", tree.leaves.length);
  optional("protection_profile", SCHEME);
  optional("merkle_leaf_index", event.leafIndex);
  optional(
    "merkle_proof",
    proofOf(tree, event.leafIndex).map(({ position, hash }) =>
      new Map().set("position", position).set("hash", hash),
    ),
  );
  return members;
}
