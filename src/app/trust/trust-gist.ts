import { memoize } from "../../base/collections.ts";
import { count } from "../../base/text.ts";
import type { TrustRecord } from "../../report/report.ts";

/** By the last word of a trust record's kind. */
const NOUNS = {
  root: "root",
  key: "key",
  records: "log",
  authority: "certificate",
  profile: "profile",
  rulebook: "rulebook",
  table: "table",
};

/** What is trusted, in a few words: "200 roots · 1 rulebook". A root from the sender is not. */
export const trustGist: (records: readonly TrustRecord[]) => string = memoize((records) => {
  const trusted = records.filter(({ origin }) => origin !== "sender");
  const parts = Object.entries(NOUNS).flatMap(([ending, noun]) => {
    const ofKind = trusted.filter(({ kind }) => kind === ending || kind.endsWith(`-${ending}`));
    // Two sources, such as two merged reviews, may give the same one. An HMAC key's value is withheld.
    const { size } = new Set(ofKind.map(({ kind, value, source }) => (kind === "hmac-key" ? source : value)));
    return size > 0 ? count(size, noun) : [];
  });
  return parts.join(" · ") || "no root or key";
});
