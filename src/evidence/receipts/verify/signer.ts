// Which keys the reviewer trusts, by the fingerprints that Bernstein uses.
import { ed25519Bytes } from "../../../crypto/ed25519.ts";
import { type TrustedKey, whyUnusable } from "../../../trust/keys.ts";
import { fingerprintOfKey } from "../read/naming.ts";

export interface Pin {
  key: TrustedKey;
  fingerprint: string;
  /** Why it cannot be relied on at the reviewer's time. That is never held against the evidence. */
  unusable: string | undefined;
}

/** Those that can be relied on come first. */
export function pinsFor(
  role: TrustedKey["role"],
  { keys, asOf }: { keys: readonly TrustedKey[]; asOf: string | undefined },
): Pin[] {
  const pins = keys.flatMap((key) => {
    const bytes = key.role === role && ed25519Bytes(key.jwk);
    return bytes ? [{ key, fingerprint: fingerprintOfKey(bytes), unusable: whyUnusable(key, asOf) }] : [];
  });
  return pins.sort((a, b) => Number(a.unusable !== undefined) - Number(b.unusable !== undefined));
}
