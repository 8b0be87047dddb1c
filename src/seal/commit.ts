import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { toUtf8 } from "../base/text.ts";
import { MANIFEST_FORMAT } from "../core/anchors/manifest.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import type { Bundle } from "../core/format/bundle.ts";
import { EXTENDS_ROOT } from "../core/format/editions.ts";
import type { CaseModel } from "../core/format/model.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import { writeCommitments } from "../evidence/case/index.ts";
import type { JsonNode } from "../json/node.ts";
import type { SealedCase } from "../report/sealing.ts";

const SALT_BYTES = 16;

/** Written into an event that is sealed already, these would change its hash. */
const COMMITMENTS: readonly string[] = ["envelope_commitment", "profile_commitment"];

export type Sealed = Pick<
  SealedCase,
  "bundle" | "manifest" | "caseId" | "root" | "extends" | "profileSha256"
>;

/**
 * Writes the salts and commitments, and changes nothing else. A case is sealed even if it does not satisfy its profile.
 * The events of an `earlier` edition keep their hashes.
 */
export function* sealCase(draft: Bundle, profile: Profile, earlier?: CaseModel): Job<Sealed> {
  const kept = new Set<JsonNode | undefined>(earlier?.events.map(({ node }) => node));
  const { bundle, root, lastCaseId } = yield* writeCommitments(draft, {
    names: profile.names,
    writes: (record, name) => !(kept.has(record) && COMMITMENTS.includes(name)),
    profile,
    adds: (event) => (kept.has(event) ? {} : addedTo(event, earlier)),
  });
  const caseId = draft.document?.get("case_id")?.string ?? lastCaseId;
  if (caseId === undefined)
    throw new InputError("The draft has neither events nor a case_id, so there is no case to seal.");
  const record = {
    caseId,
    root,
    profileSha256: profile.digest,
    extends: earlier?.editions.map((edition) => edition.root) ?? [],
  };
  return { ...record, bundle, manifest: writeManifest({ ...record, profileId: profile.id }) };
}

/** A disclosure's proofs hold the hashes of the events that it hides. The salt keeps those from being guessed. */
function addedTo(event: JsonNode, earlier: CaseModel | undefined): Record<string, string> {
  return {
    ...(!event.get("salt") && { salt: bytesToHex(randomBytes(SALT_BYTES)) }),
    ...(earlier && { [EXTENDS_ROOT]: earlier.tree.root }),
  };
}

function writeManifest(record: Omit<RootRecord, "source" | "envelopeHashes">): Uint8Array {
  const manifest = {
    format: MANIFEST_FORMAT,
    case_id: record.caseId,
    case_merkle_root: record.root,
    profile_id: record.profileId,
    profile_sha256: record.profileSha256,
    extends: record.extends?.length ? record.extends : undefined,
  };
  return toUtf8(`${JSON.stringify(manifest, null, 1)}\n`);
}
