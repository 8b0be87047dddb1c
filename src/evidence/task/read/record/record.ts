// A bundle with all of its hashes worked out. Nothing here depends on trust.
import { memoize } from "../../../../base/collections.ts";
import type { LocatedJson } from "../located-json.ts";
import { PROFILE } from "../names.ts";
import { capsuleId, envelopeFault } from "./capsule.ts";
import { type Checkpoint, readCheckpoint } from "./checkpoint.ts";
import { asciiHash, digestIn, type Hashed, hashedHex, jcsHash } from "./hashing.ts";
import { followInclusion, type InclusionPath } from "./log-proofs.ts";
import { type Receipt, readStamp } from "./receipt.ts";

/** Bounds the work, since each registration stamp costs a signature check. */
const MOST_STAMPS = 32;

interface Copy {
  located: LocatedJson;
  hash: Hashed | undefined;
}

export interface Capsule extends Copy {
  key: string | undefined;
  intact: boolean;
  envelopeFault: string | undefined;
  inputDigest: LocatedJson | undefined;
  /** It commits to this bundle's evidence id, or to the payload behind that id. */
  linked: boolean;
}

export interface Stamp {
  located: LocatedJson;
  service: string | undefined;
  receipt: Receipt | string;
}

export interface EvidenceRecord {
  bundle: LocatedJson;
  evidenceId: string | undefined;
  payload: Copy | undefined;
  /** The copy of the payload that hashes to the evidence id, if one does. */
  sealed: LocatedJson | undefined;
  /** The sealed payload in the capsule's own canonical form. */
  sealedJcs: Hashed | undefined;
  authority: LocatedJson | undefined;
  manifest: Copy | undefined;
  capsule: Capsule | undefined;
  proof: LocatedJson | undefined;
  path: InclusionPath | string | undefined;
  checkpoint: Checkpoint | undefined;
  prior: Checkpoint | undefined;
  /** What a service registers for the checkpoint. */
  entry: Hashed | undefined;
  stamps: Stamp[];
  hasMoreStamps: boolean;
}

export function isOurProfile(bundle: LocatedJson): boolean {
  return bundle.text("extensionVersion") === "1" && bundle.text("recordProfile") === PROFILE;
}

export const readRecord: (bundle: LocatedJson) => EvidenceRecord = memoize((bundle) => {
  const evidenceId = digestIn(bundle.node.get("evidenceId"));
  const manifest = bundle.get("manifest");
  // A malformed manifest is read in place of each of its members, so that their checks fail instead of
  // saying "not present".
  const inManifest = (name: string): LocatedJson | undefined =>
    manifest?.node.type === "object" ? manifest.get(name) : manifest;
  const payload = copyOf(bundle.get("taskEvidencePayload"));
  const ifSealed = (copy: Copy | undefined): LocatedJson | undefined =>
    evidenceId !== undefined && copy?.hash?.digest === evidenceId ? copy.located : undefined;
  const sealed = ifSealed(payload) ?? ifSealed(copyOf(manifest?.get("taskEvidencePayload")));
  const sealedJcs = sealed && jcsHash(sealed.node.toPlain());
  const capsule = readCapsule(bundle.get("capsule"), [evidenceId, sealedJcs?.digest]);
  const proof = inManifest("localInclusionProof");
  const [checkpoint, prior] = [inManifest("cllCheckpoint"), manifest?.get("priorCheckpoint")].map(
    (located) => located && readCheckpoint(located),
  );
  const entry = checkpoint?.body && hashedHex(checkpoint.body.digest);
  const stamps = stampsOf(checkpoint?.located.get("witnesses"));
  return {
    bundle,
    evidenceId,
    payload,
    sealed,
    sealedJcs,
    authority: (sealed ?? payload?.located)?.get("authority"),
    manifest: copyOf(manifest),
    capsule,
    proof,
    path: proof && capsule?.hash && followInclusion(proof.node, capsule.hash.digest),
    checkpoint,
    prior,
    entry,
    stamps: stamps.slice(0, MOST_STAMPS).map((located) => ({
      located,
      service: located.text("ts_url"),
      receipt: readStamp(located.node, entry?.digest),
    })),
    hasMoreStamps: stamps.length > MOST_STAMPS,
  };
});

function copyOf(located: LocatedJson | undefined): Copy | undefined {
  return located && { located, hash: asciiHash(located.node.toPlain()) };
}

function readCapsule(
  located: LocatedJson | undefined,
  linksTo: readonly (string | undefined)[],
): Capsule | undefined {
  if (!located) return undefined;
  const hash = capsuleId(located.node);
  const inputDigest = located.get("model_attestation")?.get("compute_attestation")?.get("agent_input_digest");
  const stated = digestIn(inputDigest?.node);
  return {
    located,
    hash,
    key: digestIn(located.node.get("key_id")),
    intact: hash !== undefined && hash.digest === located.text("capsule_id"),
    envelopeFault: hash
      ? envelopeFault(located.node, hash.digest)
      : "The capsule has no id that could be signed.",
    inputDigest,
    linked: stated !== undefined && linksTo.includes(stated),
  };
}

/** A stamp that is marked as a stub is a placeholder, and is ignored. */
function stampsOf(witnesses: LocatedJson | undefined): LocatedJson[] {
  if (witnesses?.node.type !== "array") return witnesses ? [witnesses] : [];
  return witnesses.items().filter(({ node }) => node.get("is_stub")?.toPlain() !== true);
}
