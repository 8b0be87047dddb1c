// A manifest in JWS JSON serialization (RFC 7515, section 7.2), signed by its preserver (the party
// that keeps the evidence) and countersigned by witnesses. Its root is trusted, whoever delivered the
// file, if a trusted preserver key and enough trusted witness keys signed it.
import { unique } from "../../base/collections.ts";
import { count, listOf, quote } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import { isConfirmation } from "./confirmation.ts";
import { keyName, type TrustedKey } from "./keys.ts";
import { readManifest } from "./manifest.ts";
import type { RootRecord } from "./root.ts";
import { type Jws, type KeyTrust, type Purpose, readJws, signedContent, signerOf } from "./signatures.ts";

export const MANIFEST_TYP = "caseverify-manifest+jws";

export type SignerRole = "preserver" | "witness";

const PURPOSE: Purpose = { typ: MANIFEST_TYP, roles: ["preserver", "witness"] };

export interface SignedManifest {
  jws: Jws;
  record: RootRecord;
}

export function isSignedManifest(document: JsonNode): boolean {
  return signedContent(document)?.member("case_merkle_root") !== undefined && !isConfirmation(document);
}

export function readSignedManifest(document: JsonNode, source: string): SignedManifest {
  const { jws, content } = readJws(document, "signed manifest");
  return { jws, record: readManifest(content, source) };
}

export interface SignerTrust extends KeyTrust {
  witnessThreshold: number | undefined;
}

export interface JudgedManifest {
  /** Its `source` also names the trusted signers. */
  record: RootRecord;
  /** A trusted preserver signed it, whether or not enough witnesses did. */
  preserved: boolean;
  /** Why its root is not trusted. Undefined when it is. */
  shortfall: string | undefined;
}

export async function judgeManifest(
  { jws, record }: SignedManifest,
  trust: SignerTrust,
): Promise<JudgedManifest> {
  const outcomes = await Promise.all(
    jws.signatures.map((signature) => signerOf(signature, jws, PURPOSE, trust)),
  );
  const signers = outcomes.filter((outcome) => typeof outcome === "object");
  const preservers = signers.filter(({ role }) => role === "preserver");
  const witnessing = signers.filter(({ role }) => role === "witness");
  const witnesses = distinctParties(witnessing, preservers);
  const needed = trust.witnessThreshold ?? 0;
  const repeats = witnessing.length > witnesses.length ? ["a party that signs twice counts once"] : [];
  const missing =
    preservers.length === 0
      ? "no trusted preserver signed it"
      : witnesses.length < needed &&
        `it has ${witnesses.length} of the ${count(needed, "trusted witness", "trusted witnesses")} required`;
  const causes = unique([...outcomes.filter((outcome) => typeof outcome === "string"), ...repeats]);
  const named = (keys: readonly TrustedKey[]): string => listOf(unique(keys.map(keyName)).map(quote), 5);
  const source = `${record.source}, signed by ${named(preservers)}${witnesses.length > 0 ? ` and witnessed by ${named(witnesses)}` : ""}`;
  return {
    record: preservers.length > 0 ? { ...record, source } : record,
    preserved: preservers.length > 0,
    shortfall: missing
      ? `${missing}${causes.length > 0 ? ` (${causes.slice(0, 4).join("; ")})` : ""}`
      : undefined,
  };
}

/** One party with two keys is one witness, and a preserver cannot witness itself. */
function distinctParties(witnesses: readonly TrustedKey[], preservers: readonly TrustedKey[]): TrustedKey[] {
  const identitiesOf = (key: TrustedKey): string[] => [
    key.fingerprint,
    key.for ?? key.name ?? key.fingerprint,
  ];
  const seen = new Set(preservers.flatMap(identitiesOf));
  return witnesses.filter((key) => {
    const isNew = !identitiesOf(key).some((identity) => seen.has(identity));
    for (const identity of identitiesOf(key)) seen.add(identity);
    return isNew;
  });
}
