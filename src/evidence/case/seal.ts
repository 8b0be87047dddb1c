import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { mapInBatches, type Task } from "../../base/task.ts";
import { compareCodePoints } from "../../base/text.ts";
import { sha256Hex, sha256OfEach } from "../../crypto/sha256.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson } from "../../json/read.ts";
import { type JsonValue, membersOf, objectOf, writeJson } from "../../json/write.ts";
import { writeManifest } from "../../trust/manifest.ts";
import { BUNDLE_FORMAT, type Bundle, type Located } from "./bundle.ts";
import { edgePreimage, eventPreimage, SCHEME, UNCOMMITTED_EVENT_FIELDS } from "./commitments.ts";
import { compareBySequence, type EventFields, type RecordedHashes, readEventFields } from "./event.ts";
import { buildTree, type MerkleTree, proofOf } from "./merkle.ts";
import { leavesOf } from "./model.ts";
import type { Profile } from "./profile/profile.ts";

export interface Sealed {
  bundle: Uint8Array;
  manifest: Uint8Array;
  caseId: string;
  root: string;
}

interface SealedEvent extends EventFields, RecordedHashes {
  /** Its committed fields, the two that sealing adds included. */
  node: JsonNode;
  envelopeHash: string | undefined;
  leafIndex: number;
}

/** Writes the commitments and changes nothing else. A case that fails its profile seals too. */
export function* sealCase(draft: Bundle, profile: Profile): Task<Sealed> {
  const exchangesById = groupBy(draft.exchanges, (exchange) => exchange.eventId);
  const events = yield* mapInBatches("Sealing events", draft.events, (record) => {
    const fields = readEventFields(record, profile.names);
    // With several exchanges the case fails anyway. The lowest hash keeps the root free of file order.
    const [envelopeHash] = (exchangesById.get(fields.id) ?? []).map(({ hash }) => hash).sort();
    return commitEvent(record, fields, envelopeHash, profile);
  });
  const hashes = yield* sha256OfEach("Hashing events", events, ({ node }) => eventPreimage(node));
  for (const [index, event] of events.entries()) event.recordedHash = hashes[index] as string;
  const leafOrder = [...events].sort(
    (a, b) => compareBySequence(a, b) || compareCodePoints(a.recordedHash, b.recordedHash),
  );
  const byId = groupBy(leafOrder, (event) => event.id);
  yield* mapInBatches("Sealing links", leafOrder, (event, leafIndex) => {
    event.leafIndex = leafIndex;
    event.recordedEdgeHashes = event.predecessorIds.map((id) =>
      sha256Hex(edgePreimage(event.recordedHash, id, byId.get(id)?.[0].recordedHash)),
    );
  });
  const tree = yield* buildTree(leavesOf(leafOrder));
  const caseId = draft.document?.get("case_id")?.string ?? leafOrder.at(-1)?.caseId;
  if (caseId === undefined)
    throw new InputError("The draft has neither events nor a case_id, so there is no case to seal.");
  const document = documentOf(
    draft,
    events.map((event) => annotated(event, tree)),
  ).set("case_merkle_root", tree.root);
  const manifest = writeManifest({
    caseId,
    root: tree.root,
    profileId: profile.id,
    profileSha256: profile.digest,
  });
  return { bundle: writeJson(document), manifest, caseId, root: tree.root };
}

/** The bundle as one document with other events, whichever files its records came from. */
function documentOf(bundle: Bundle, events: readonly JsonValue[]): Map<string, JsonValue> {
  const document = bundle.document
    ? membersOf(bundle.document)
    : objectOf({ format: BUNDLE_FORMAT, case_id: bundle.majorityCaseId ?? "" });
  document.set("events", events);
  if (bundle.exchanges.length > 0 || bundle.document?.get("a2a_exchanges"))
    document.set(
      "a2a_exchanges",
      bundle.exchanges.map(({ node }) => node),
    );
  if (bundle.receipts.length > 0 || bundle.document?.get("receipts"))
    document.set(
      "receipts",
      bundle.receipts.map(({ node }) => node),
    );
  return document;
}

function commitEvent(
  record: Located,
  fields: EventFields,
  envelopeHash: string | undefined,
  profile: Profile,
): SealedEvent {
  const members = membersOf(record.node);
  for (const name of UNCOMMITTED_EVENT_FIELDS) members.delete(name);
  if (envelopeHash) members.set("envelope_commitment", envelopeHash);
  if (fields.type === profile.claimType) members.set("profile_commitment", profile.digest);
  // Read back, so that what is hashed is exactly what a verifier will read.
  const node = parseJson(writeJson(members));
  return {
    ...fields,
    node,
    envelopeHash,
    recordedHash: "",
    recordedEdgeHashes: [],
    leafIndex: 0,
  };
}

function annotated(event: SealedEvent, tree: MerkleTree): JsonValue {
  const members = membersOf(event.node);
  if (event.envelopeHash) members.set("a2a_envelope_hash", event.envelopeHash);
  return members
    .set("event_hash", event.recordedHash)
    .set("predecessor_edge_hashes", event.recordedEdgeHashes)
    .set("case_merkle_root", tree.root)
    .set("case_root_leaf_count", tree.leaves.length)
    .set("protection_profile", SCHEME)
    .set("merkle_leaf_index", event.leafIndex)
    .set(
      "merkle_proof",
      proofOf(tree, event.leafIndex).map((step) => objectOf({ ...step })),
    );
}
