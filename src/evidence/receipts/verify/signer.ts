// Which keys the reviewer trusts, by the fingerprints that Bernstein uses.

import { type TrustedKey, whyUnusable } from "../../../core/anchors/keys.ts";
import { ed25519Bytes } from "../../../crypto/ed25519.ts";
import { fingerprintOfKey } from "../read/naming.ts";

/** A public key that the reviewer trusts ("pins"), with its fingerprint. */
export interface Pin {
  key: TrustedKey;
  fingerprint: string;
  /** Why the key is not valid at the reviewer's reference time. A check is then not made, and does not fail. */
  unusable: string | undefined;
}

/** The trusted keys of one role, with the usable ones first. */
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
