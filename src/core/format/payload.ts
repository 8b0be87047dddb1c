import { memoize } from "../../base/collections.ts";
import type { Job } from "../../base/job.ts";
import { digestOf, preimageFor } from "../../crypto/digest.ts";
import { sha256OfEach } from "../../crypto/sha256.ts";
import { canonicalAsciiBytes } from "../../json/canonical.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson } from "../../json/read.ts";
import { objectOf, writeJson } from "../../json/write.ts";
import { payloadPreimage } from "./commitments.ts";
import type { ExchangeContent } from "./exchange.ts";

/** Where a payload can live: in the event, or in its Artifact as a whole Part or as that Part's data. */
export type PayloadPlace = "payload" | "data" | "part";

export function payloadCandidates(
  event: JsonNode,
  exchange: ExchangeContent | undefined,
): Map<PayloadPlace, JsonNode> {
  const candidates = new Map<PayloadPlace, JsonNode>();
  // A null payload counts as present, so this uses `member`: `get` would treat null as absent.
  const own = event.member("payload");
  if (own) candidates.set("payload", own);
  if (exchange?.data) candidates.set("data", exchange.data.node);
  if (exchange?.dataPart) candidates.set("part", exchange.dataPart.node);
  return candidates;
}

/** An event's `payload_sha256`, and what it might be the digest of. */
export interface PayloadClaim {
  stated: JsonNode;
  payload: JsonNode | undefined;
  data: JsonNode | undefined;
  part: JsonNode | undefined;
  event: { payloadMatches: readonly PayloadPlace[] };
}

/** Fills in each event's `payloadMatches`. Producers hash canonical JSON as UTF-8 or with \u escapes, so both are tried. */
export function* matchPayloads(claims: readonly PayloadClaim[]): Job<void> {
  for (const place of ["payload", "data", "part"] as const) {
    const alone = [place];
    // If the data gave the digest, the Part around it cannot, so it need not be hashed.
    let unmatched = claims.filter(
      (claim) => claim[place] && !(place === "part" && claim.event.payloadMatches.includes("data")),
    );
    for (const bytesOf of [payloadPreimage, canonicalAsciiBytes]) {
      const digests = yield* sha256OfEach("Hashing payloads", unmatched, (claim) =>
        bytesOf(claim[place] as JsonNode),
      );
      unmatched = unmatched.filter(({ stated, event }, index) => {
        if (!stated.is(digests[index] as string)) return true;
        event.payloadMatches = event.payloadMatches.length === 0 ? alone : [...event.payloadMatches, place];
        return false;
      });
    }
  }
}

const NULL: JsonNode = parseJson("null");

/** A human initiation keeps no payload. The A2A-CaseVerify paper hashes this standard record in its place. */
export function initiationPayload(event: JsonNode): JsonNode {
  const copied = ["case_id", "actor", "actor_type", "actor_role"].map((name) => [
    name,
    event.member(name) ?? NULL,
  ]);
  const payload = objectOf({
    ...Object.fromEntries(copied),
    event_type: "human_initiation",
    action: "initiate_case",
    interface: "doctor_web_interface",
    profile_requirement: "human_in_the_loop_healthcare_claim_profile",
  });
  return parseJson(writeJson(payload));
}

/** The digest of the standard record if the event states a different one, and otherwise undefined. */
export const expectedInitiationDigest: (event: JsonNode) => string | undefined = memoize((event) => {
  const [stated, standard] = [event.get("payload_sha256"), initiationPayload(event)];
  return stated && !preimageFor(stated, standard) ? digestOf(standard) : undefined;
});
