// What an RFC 3161 time-stamp proves: that a digest existed by its time. It anchors no root. No clock is read.
import { id_kp_timeStamping } from "@peculiar/asn1-x509";
import type { CertificateStore, ChainFault } from "../../crypto/certificate-store.ts";
import { type SignerFault, signerOf } from "../../crypto/cms.ts";
import { HASH_NAMES, type HashName, hexOf } from "../../crypto/hash-algorithms.ts";
import { readToken } from "../../crypto/time-stamp-protocol.ts";

export interface Imprint {
  algorithm: Exclude<HashName, "SHA-1">;
  hex: string;
}

type UntrustedFault = ChainFault | "no-certificate";
type InvalidFault = Exclude<SignerFault, "no-certificate"> | "unreadable" | "refused" | "not-for-time-stamps";
export type TimeStampFault = UntrustedFault | InvalidFault;

/** `time` is in UTC, such as 2025-05-09T11:58:55Z. What an untrusted token says is only what its maker claims. */
export type TimeStamp =
  | { status: "valid"; fault?: undefined; time: string; authority: string; imprint: Imprint }
  | { status: "untrusted"; fault: UntrustedFault; time: string; authority?: string; imprint: Imprint }
  | { status: "invalid"; fault: InvalidFault; time?: undefined; authority?: undefined; imprint?: undefined };

const invalid = (fault: InvalidFault): TimeStamp => ({ status: "invalid", fault });

/** Examines a response or a bare token. No bytes make it throw. */
export async function examineTimeStamp(bytes: Uint8Array, store: CertificateStore): Promise<TimeStamp> {
  const token = readToken(bytes);
  if (!token) return invalid("unreadable");
  if ("reason" in token) return invalid("refused");
  const { messageImprint, genTime } = token.info;
  const algorithm = HASH_NAMES.get(messageImprint.hashAlgorithm.algorithm);
  if (algorithm === "SHA-1") return invalid("sha-1");
  if (!algorithm) return invalid("unsupported-algorithm");
  const stated = {
    time: genTime.toISOString().replace(".000Z", "Z"),
    imprint: { algorithm, hex: hexOf(messageImprint.hashedMessage.buffer) },
  };

  const offered = store.read(token.message.certificates);
  const signer = await signerOf(token.message, offered, store);
  if (signer === "no-certificate") return { status: "untrusted", fault: signer, ...stated };
  if (typeof signer === "string") return invalid(signer);
  if (!signer.purposes?.critical || !signer.purposes.ids.includes(id_kp_timeStamping))
    return invalid("not-for-time-stamps");

  const fault = await store.chainFault(signer, offered, {
    purpose: id_kp_timeStamping,
    time: genTime.getTime(),
  });
  const named = { ...stated, authority: signer.name };
  return fault ? { status: "untrusted", fault, ...named } : { status: "valid", ...named };
}

/** Whether its imprint is this SHA-256 digest, such as a root. Only a valid one dates it. */
export function stampsDigest({ imprint }: TimeStamp, digest: string): boolean {
  return imprint?.algorithm === "SHA-256" && imprint.hex === digest;
}
