import { count } from "../../base/text.ts";
import type { TrustRecord } from "../../report/report.ts";

/** What is trusted, in a few words: "200 roots · 1 rulebook". A root from the sender is not. */
export function trustGist(records: readonly TrustRecord[]): string {
  const trusted = records.filter(({ origin }) => origin !== "sender");
  const parts = ["root", "key", "profile", "rulebook"].flatMap((noun) => {
    const ofKind = trusted.filter(({ kind }) => kind === noun || kind.endsWith(`-${noun}`));
    return ofKind.length > 0 ? count(ofKind.length, noun) : [];
  });
  return parts.join(" · ") || "no root or key";
}
