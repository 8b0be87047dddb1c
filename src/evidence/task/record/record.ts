// A bundle with all of its hashes worked out. Nothing here depends on trust.
import { memoize } from "../../../base/collections.ts";
import { PROFILE } from "../names.ts";
import type { Spot } from "../spot.ts";
import { capsuleId, envelopeFault } from "./capsule.ts";
import { type Checkpoint, readCheckpoint } from "./checkpoint.ts";
import { asciiHash, digestIn, type Hashed, hashedHex, jcsHash } from "./hashing.ts";
import { followInclusion, type InclusionPath } from "./log-proofs.ts";
import { type Receipt, readStamp } from "./receipt.ts";

/** Each stamp costs a signature check. */
const MOST_STAMPS = 32;

export interface Copy {
  spot: Spot;
  hash: Hashed | undefined;
}

export interface Capsule extends Copy {
  key: string | undefined;
  intact: boolean;
  envelopeFault: string | undefined;
  inputDigest: Spot | undefined;
  /** It commits to this bundle's evidence id, or to the payload behind that id. */
  linked: boolean;
}

export interface Stamp {
  spot: Spot;
  service: string | undefined;
  receipt: Receipt | string;
}

export interface EvidenceRecord {
  bundle: Spot;
  evidenceId: string | undefined;
  payload: Copy | undefined;
  /** The copy of the payload that hashes to the evidence id, if one does. */
  sealed: Spot | undefined;
  /** The sealed payload in the capsule's own canonical form. */
  sealedJcs: Hashed | undefined;
  authority: Spot | undefined;
  manifest: Copy | undefined;
  capsule: Capsule | undefined;
  proof: Spot | undefined;
  path: InclusionPath | string | undefined;
  checkpoint: Checkpoint | undefined;
  prior: Checkpoint | undefined;
  /** What a service registers for the checkpoint. */
  entry: Hashed | undefined;
  stamps: Stamp[];
  hasMoreStamps: boolean;
}

export function isOurProfile(bundle: Spot): boolean {
  return bundle.text("extensionVersion") === "1" && bundle.text("recordProfile") === PROFILE;
}

export const readRecord: (bundle: Spot) => EvidenceRecord = memoize((bundle) => {
  const evidenceId = digestIn(bundle.node.get("evidenceId"));
  const manifest = bundle.get("manifest");
  // A malformed manifest stands in for its members, so that they fail and are not merely absent.
  const inManifest = (name: string): Spot | undefined =>
    manifest?.node.type === "object" ? manifest.get(name) : manifest;
  const payload = copyOf(bundle.get("taskEvidencePayload"));
  const ifSealed = (copy: Copy | undefined): Spot | undefined =>
    evidenceId !== undefined && copy?.hash?.digest === evidenceId ? copy.spot : undefined;
  const sealed = ifSealed(payload) ?? ifSealed(copyOf(manifest?.get("taskEvidencePayload")));
  const sealedJcs = sealed && jcsHash(sealed.node.toPlain());
  const capsule = readCapsule(bundle.get("capsule"), [evidenceId, sealedJcs?.digest]);
  const proof = inManifest("localInclusionProof");
  const [checkpoint, prior] = [inManifest("cllCheckpoint"), manifest?.get("priorCheckpoint")].map(
    (spot) => spot && readCheckpoint(spot),
  );
  const entry = checkpoint?.body && hashedHex(checkpoint.body.digest);
  const stamps = stampsOf(checkpoint?.spot.get("witnesses"));
  return {
    bundle,
    evidenceId,
    payload,
    sealed,
    sealedJcs,
    authority: (sealed ?? payload?.spot)?.get("authority"),
    manifest: copyOf(manifest),
    capsule,
    proof,
    path: proof && capsule?.hash && followInclusion(proof.node, capsule.hash.digest),
    checkpoint,
    prior,
    entry,
    stamps: stamps
      .slice(0, MOST_STAMPS)
      .map((spot) => ({ spot, service: spot.text("ts_url"), receipt: readStamp(spot.node, entry?.digest) })),
    hasMoreStamps: stamps.length > MOST_STAMPS,
  };
});

function copyOf(spot: Spot | undefined): Copy | undefined {
  return spot && { spot, hash: asciiHash(spot.node.toPlain()) };
}

function readCapsule(spot: Spot | undefined, linksTo: readonly (string | undefined)[]): Capsule | undefined {
  if (!spot) return undefined;
  const hash = capsuleId(spot.node);
  const inputDigest = spot.get("model_attestation")?.get("compute_attestation")?.get("agent_input_digest");
  const stated = digestIn(inputDigest?.node);
  return {
    spot,
    hash,
    key: digestIn(spot.node.get("key_id")),
    intact: hash !== undefined && hash.digest === spot.text("capsule_id"),
    envelopeFault: hash
      ? envelopeFault(spot.node, hash.digest)
      : "The capsule has no id that could be signed.",
    inputDigest,
    linked: stated !== undefined && linksTo.includes(stated),
  };
}

/** A stub is a placeholder, and counts neither for nor against. */
function stampsOf(witnesses: Spot | undefined): Spot[] {
  if (witnesses?.node.type !== "array") return witnesses ? [witnesses] : [];
  return witnesses
    .items()
    .filter(
      ({ node }) => node.get("is_stub")?.type !== "boolean" || node.get("is_stub")?.spelling !== "true",
    );
}
