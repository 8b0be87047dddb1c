// A reviewer's signature on a saved review: one more entry of the ZIP, a JWS over the digests of all the others.

import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { compareCodePoints } from "../../base/text.ts";
import { keyName, type TrustedKey } from "../../core/anchors/keys.ts";
import { type Jws, type KeyTrust, type Purpose, readJws, signerOf } from "../../core/anchors/signatures.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { ZipEntry } from "../../intake/zip.ts";
import { tryJson } from "../../json/read.ts";
import { unsigned } from "../../trust/signing.ts";

export const SIGNATURE_ENTRY = "signature.json";
export const REVIEW_PURPOSE: Purpose = { typ: "caseverify-review+jws", roles: ["reviewer"] };

/** "changed": the review is not what was signed, or its signature cannot be read. */
export type ReviewSignature = { jws: Jws; sha256: string } | "changed" | undefined;

export type ReviewSigning =
  | { status: "unsigned" | "changed" }
  /** `causes` say why no trusted key of a reviewer verifies it. */
  | { status: "unverified"; causes: string[] }
  | { status: "signed"; signers: string[] };

/** What a reviewer signs. The order of the entries, and how they are packed, do not matter. */
export function* toBeSigned(entries: readonly ZipEntry[]): Job<Jws> {
  const digests: [string, string][] = [];
  for (const entry of entries)
    if (entry.name !== SIGNATURE_ENTRY) digests.push([entry.name, sha256Hex(yield* entry.read())]);
  digests.sort(([a], [b]) => compareCodePoints(a, b));
  return unsigned(JSON.stringify({ format: "caseverify-review-signature/1", entries: digests }));
}

export function* signatureIn(archive: Uint8Array, entries: readonly ZipEntry[]): Job<ReviewSignature> {
  const [entry, another] = entries.filter(({ name }) => name === SIGNATURE_ENTRY);
  if (!entry) return undefined;
  try {
    const document = tryJson(yield* entry.read());
    const jws = document && readJws(document, "signature").jws;
    const holds = jws && !another && jws.payload === (yield* toBeSigned(entries)).payload;
    return holds ? { jws, sha256: sha256Hex(archive) } : "changed";
  } catch (error) {
    if (error instanceof InputError) return "changed";
    throw error;
  }
}

interface Dated {
  examined: { status: string; time?: string };
  covered: readonly { record: { sha256: string } }[];
}

export async function signingsOf(
  reviews: ReadonlyMap<{ id: string }, { signature?: ReviewSignature }>,
  trust: KeyTrust,
  stamps: readonly Dated[],
): Promise<Map<string, ReviewSigning>> {
  const signings = new Map<string, ReviewSigning>();
  for (const [{ id }, { signature }] of reviews) {
    if (typeof signature !== "object") {
      signings.set(id, { status: signature ?? "unsigned" });
      continue;
    }
    const { jws, sha256 } = signature;
    const times = stamps
      .filter(
        ({ examined, covered }) =>
          examined.status === "valid" && covered.some(({ record }) => record.sha256 === sha256),
      )
      .flatMap(({ examined }) => examined.time ?? []);
    const outcomes = await Promise.all(
      jws.signatures.map((one) => signerOf(one, jws, REVIEW_PURPOSE, { ...trust, stampedAt: () => times })),
    );
    const signers = outcomes.filter((one): one is TrustedKey => typeof one === "object").map(keyName);
    signings.set(
      id,
      signers.length > 0
        ? { status: "signed", signers }
        : { status: "unverified", causes: outcomes.map(String) },
    );
  }
  return signings;
}
