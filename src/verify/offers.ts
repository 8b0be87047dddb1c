// Trust material that arrived among the evidence. It stays unused until the reviewer adopts it.

import { groupBy } from "../base/collections.ts";
import { count, listOf, quote, shortHash } from "../base/text.ts";
import type { SavedTrust } from "../intake/saved-review.ts";
import { parseJson } from "../json/read.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { Origin } from "../report/report.ts";
import { trustedKey } from "../trust/keys.ts";
import { readProfile } from "../trust/profile/read.ts";
import { ORIGIN_WORDS } from "../trust/root.ts";
import { readSignedManifest } from "../trust/signed-manifest.ts";
import { materialOf, type StatedTrust } from "../trust/stated.ts";
import type { Evidence } from "./admit-evidence.ts";

export interface Offer {
  id: string;
  inputs: string[];
  description: string;
  /** Whether adopting it needs the reviewer's word on where it came from. */
  asksOrigin: boolean;
  fromSavedReview: boolean;
  adoptedAs?: Origin;
}

export interface OfferedMaterial {
  offer: Offer;
  material: StatedTrust;
}

/** One offer for the roots of each delivery, so that 800 manifests take one click, and one for each profile. */
export function offersIn(evidence: Evidence, diagnostics: Diagnostics): OfferedMaterial[] {
  const offers: OfferedMaterial[] = [];
  for (const [batch, files] of groupBy(evidence.trustItems, ([file]) => file.batch)) {
    const items = files.flatMap(([, held]) => held);
    for (const [key, group] of groupBy(items, ({ content }) =>
      content.kind === "profile" ? content.profile.digest : "roots",
    )) {
      offers.push(
        offered(
          `${batch}:${key}`,
          group.map(({ record }) => record.name),
          materialOf(group),
          false,
        ),
      );
    }
  }
  for (const { id, source, trust } of savedTrustIn(evidence)) {
    try {
      const material = savedMaterial(source, trust);
      if (describe(material) !== "") offers.push(offered(id, [source], material, true));
    } catch (error) {
      diagnostics.record(source, error);
    }
  }
  return offers;
}

export interface TrustInReview {
  /** That of its offer. */
  id: string;
  source: string;
  trust: SavedTrust;
}

/** What each open review used, and then what was still on offer when it was saved. */
export function savedTrustIn({ reviews }: Evidence): TrustInReview[] {
  return [...reviews].flatMap(([{ id: fileId, name }, { trust, unadopted }]) => [
    { id: `review:${fileId}`, source: name, trust },
    ...unadopted.trust.map((earlier, index) => ({
      id: `review:${fileId}/${index}`,
      source: `${name}/${earlier.source}`,
      trust: earlier.trust,
    })),
  ]);
}

function offered(
  id: string,
  inputs: string[],
  material: StatedTrust,
  fromSavedReview: boolean,
): OfferedMaterial {
  const description = describe(material) || "trust settings";
  return {
    material,
    offer: {
      id,
      inputs,
      description,
      fromSavedReview,
      asksOrigin: fromSavedReview || material.profiles.length === 0,
    },
  };
}

function describe(material: StatedTrust): string {
  const { roots, profiles, keys, bodies, audit, chosenProfile, caseId, asOf, expectedIssuer } = material;
  const [root] = roots;
  const forCase = root?.caseId === undefined ? "" : ` for case ${quote(root.caseId)}`;
  return listOf(
    [
      roots.length === 1 && root
        ? `the root ${shortHash(root.root)}${forCase}`
        : roots.length > 1 && count(roots.length, "root"),
      ...profiles.map(({ id, digest }) => `the profile ${quote(id)} (${shortHash(digest)})`),
      keys.length > 0 && count(keys.length, "public key"),
      Object.keys(audit ?? {}).length > 0 && "inputs to the protocol audit",
      bodies.length > 0 && count(bodies.length, "message body", "message bodies"),
      ...[expectedIssuer, material.expectedCardIssuer, material.expectedAuthority].map(
        (name) => name !== undefined && `the expected issuer ${quote(name)}`,
      ),
      chosenProfile !== undefined && "a choice of profile",
      caseId !== undefined && `the target case ${quote(caseId)}`,
      asOf !== undefined && `the reference time ${asOf}`,
    ].filter((part) => part !== false),
    6,
  );
}

function savedMaterial(review: string, trust: SavedTrust): StatedTrust {
  return {
    roots: trust.roots.map((saved) => ({
      root: saved.case_merkle_root,
      caseId: saved.case_id,
      profileId: saved.profile_id,
      profileSha256: saved.profile_sha256,
      envelopeHashes: saved.envelope_hashes && new Map(saved.envelope_hashes),
      standing: saved.standing,
      source: `${saved.source}, kept in ${review} as from ${ORIGIN_WORDS[saved.origin]}`,
      // Saving and reopening must not turn the sender's root into an anchor.
      origin: saved.origin === "sender" ? "sender" : undefined,
    })),
    profiles: trust.profiles.map(({ source, text }) => readProfile(parseJson(text), source)),
    keys: trust.keys.map(({ source, ...key }) => trustedKey(key, `${source}, kept in ${review}`)),
    signedManifests: trust.signed_manifests.map(({ source, text }) =>
      readSignedManifest(parseJson(text), source),
    ),
    witnessThreshold: trust.witness_threshold,
    audit: trust.audit,
    chosenProfile: trust.chosen_profile,
    caseId: trust.case_id,
    asOf: trust.as_of,
    hmacKeys: [],
    bodies: trust.bodies,
    expectedIssuer: trust.expected_issuer,
    expectedCardIssuer: trust.expected_card_issuer,
    expectedAuthority: trust.expected_authority,
    problems: [],
  };
}
