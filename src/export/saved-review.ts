import { strToU8, type Zippable, zipSync } from "fflate";
import { fileNamePart } from "../base/file-name.ts";
import { fromUtf8 } from "../base/text.ts";
import { sha256OfFile } from "../crypto/sha256.ts";
import { BUILT_IN_PROFILES } from "../evidence/case/profile/built-in.ts";
import {
  REPORT_ENTRY,
  REVIEW_ENTRY,
  REVIEW_FORMAT,
  type ReviewerPart,
  type SavedReview,
  type SavedTrust,
} from "../intake/saved-review.ts";
import { writeJson } from "../json/write.ts";
import { outcomesOf } from "../workspace/reopened.ts";
import type { Trust } from "../workspace/trust-door.ts";
import type { Evaluation } from "../workspace/workspace.ts";
import { printableJson } from "./json.ts";
import { limitedTo } from "./reviewer.ts";

/** ZIP needs some date, and none of ours should come from the clock. */
const NO_DATE = "1980-01-02T00:00:00";

export async function savedReview(
  { report, evidence, trust }: Evaluation,
  reviewer: ReviewerPart,
): Promise<Uint8Array<ArrayBuffer>> {
  const entries: Zippable = {};
  const listed: SavedReview["evidence"] = [];
  for (const [batch, delivery] of evidence.deliveries.entries()) {
    for (const { name, bytes, contained } of delivery.flatMap(({ originals }) => originals)) {
      const entry = `evidence/${listed.length + 1}-${(name.split("/").at(-1) ?? "").split(".").map(fileNamePart).join(".")}`;
      entries[entry] = bytes;
      listed.push({ name, entry, sha256: await sha256OfFile(bytes), contained, batch });
    }
  }
  const review: SavedReview = {
    format: REVIEW_FORMAT,
    evidence: listed,
    trust: savedTrust(trust),
    reviewer: limitedTo(
      reviewer,
      [...report.results, ...evidence.items].map(({ id }) => id),
    ),
    outcomes: outcomesOf(report),
  };
  const index = {
    [REVIEW_ENTRY]: strToU8(printableJson(review)),
    [REPORT_ENTRY]: strToU8(printableJson(report)),
  };
  return zipSync({ ...index, ...entries }, { level: 1, mtime: NO_DATE }) as Uint8Array<ArrayBuffer>;
}

/** Only what was used, and never the trust files themselves: those may hold secrets or other columns. */
function savedTrust({
  roots,
  profiles,
  caseId,
  asOf,
  keys,
  signedManifests,
  witnessThreshold,
  audit,
  bodies,
  expectedIssuer,
}: Trust): SavedTrust {
  return {
    roots: roots.map((given) => ({
      case_merkle_root: given.root,
      case_id: given.caseId,
      profile_id: given.profileId,
      profile_sha256: given.profileSha256,
      envelope_hashes: given.envelopeHashes && [...given.envelopeHashes],
      source: given.source,
      origin: given.origin,
    })),
    profiles: profiles.available
      .filter((profile) => !BUILT_IN_PROFILES.includes(profile))
      .map(({ source, document }) => ({ source, text: fromUtf8(writeJson(document)) })),
    chosen_profile: profiles.chosen?.digest,
    case_id: caseId,
    as_of: asOf,
    keys: keys.map(({ fingerprint: _, ...key }) => key),
    signed_manifests: signedManifests.map(({ jws, record }) => ({
      source: record.source,
      text: JSON.stringify(jws),
    })),
    witness_threshold: witnessThreshold,
    audit,
    bodies,
    expected_issuer: expectedIssuer,
  };
}
