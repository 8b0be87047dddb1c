import { count, listOf, quote } from "../base/text.ts";
import type { TimeStampFault } from "../core/anchors/time-stamps.ts";
import type { Report, Result, TimeStampRecord } from "./report.ts";

/** Why a time-stamp dates nothing. None of these says that anybody forged it. */
export const TIME_STAMP_FAULTS: Readonly<Record<TimeStampFault, string>> = {
  unreadable: "It is damaged, or is not a time-stamp in the form that RFC 3161 lays down.",
  refused: "It is the authority's refusal, and holds no time-stamp.",
  "sha-1": "It relies on SHA-1, under which two different files can be made to look the same.",
  "unsupported-algorithm":
    "It uses an algorithm that CaseVerify does not check. It checks RSA of 2,048 to 8,192 bits and ECDSA on P-256 or P-384, with SHA-256, SHA-384 or SHA-512.",
  "signed-attributes": "The time and the digest that it states are not what its signature covers.",
  "certificate-reference": "Its signature does not name the certificate of its signer.",
  signature: "Its signature does not verify.",
  "not-for-time-stamps":
    "Its signer's certificate lacks the critical timeStamping usage that an authority needs.",
  "no-certificate":
    "Its signer's certificate is neither in it nor among those that you trust. Get it from the authority, and add it as trust.",
  "no-chain":
    "No chain leads from its signer to a certificate that you trust. If you rely on this authority, get its certificates from the authority itself, and add them as trust.",
  "out-of-date": "A certificate of its chain had expired, or was not yet valid, at the time that it states.",
  "not-permitted":
    "A certificate of its chain is not allowed to play its part in it, or sets a condition that CaseVerify does not check.",
};

export const NO_REVOCATION =
  "Whether a time-stamp authority's certificate was revoked cannot be checked offline.";

/** Completes "This time-stamp is …". */
export function describeStamp(stamp: TimeStampRecord): string {
  const { status, time, authority = "", covers, results, earlier_editions_of: later = [] } = stamp;
  if (status !== "valid") return status;
  const covered = [
    ...covers,
    ...(results.length > 0
      ? [`the ${results.length > 1 ? "roots" : "root"} of ${count(results.length, "open bundle")}`]
      : []),
    ...(later.length > 0 ? [`an earlier edition of ${count(later.length, "open bundle")}`] : []),
  ];
  return `valid: ${quote(authority)} attests that ${listOf(covered) || "a file that is not open"} existed by ${time}`;
}

/** For a file on these results alone. */
export function stampsOn({ time_stamps: stamps = [] }: Report, own: readonly Result[]): TimeStampRecord[] {
  const isOwn = (id: string): boolean => own.some((result) => result.id === id);
  return stamps
    .map((stamp) => ({
      ...stamp,
      results: stamp.results.filter(isOwn),
      earlier_editions_of: stamp.earlier_editions_of?.filter(isOwn) ?? [],
    }))
    .filter((stamp) => stamp.results.length + stamp.earlier_editions_of.length > 0);
}
