import { type TrustedKey, whyUnusable } from "../core/anchors/keys.ts";
import type { KeyTrust } from "../core/anchors/signatures.ts";

export interface ListedKey {
  key: TrustedKey;
  /** Why the key cannot be used, if it cannot. A check is then not made, and does not fail. */
  unusable: string | undefined;
}

/** The keys that are `wanted`, with the usable ones first. */
export function listedKeys({ keys, asOf }: KeyTrust, wanted: (key: TrustedKey) => boolean): ListedKey[] {
  return keys
    .filter(wanted)
    .map((key) => ({ key, unusable: whyUnusable(key, asOf) }))
    .sort((a, b) => Number(a.unusable !== undefined) - Number(b.unusable !== undefined));
}
