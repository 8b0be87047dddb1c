import { count } from "../../base/text.ts";
import type { TrustRecord } from "../../report/report.ts";

/** What is trusted, in a few words: "200 roots · 1 rulebook". A root from the sender is not. */
export function trustGist(records: readonly TrustRecord[]): string {
  const trusted = records.filter(({ origin }) => origin !== "sender");
  const parts = ["root", "key", "profile", "rulebook"].flatMap((noun) => {
    const ofKind = trusted.filter(({ kind }) => kind === noun || kind.endsWith(`-${noun}`));
    // Two sources, such as two merged reviews, may give the same one. An HMAC key's value is withheld.
    const { size } = new Set(ofKind.map(({ kind, value, source }) => (kind === "hmac-key" ? source : value)));
    return size > 0 ? count(size, noun) : [];
  });
  return parts.join(" · ") || "no root or key";
}
