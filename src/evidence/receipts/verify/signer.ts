// Which keys the reviewer trusts, by the fingerprints that Bernstein uses.

import type { TrustedKey } from "../../../core/anchors/keys.ts";
import type { KeyTrust } from "../../../core/anchors/signatures.ts";
import { ed25519Bytes } from "../../../crypto/ed25519.ts";
import { type ListedKey, listedKeys } from "../../../trust/listed-keys.ts";
import { fingerprintOfKey } from "../read/naming.ts";

/** A public key that the reviewer trusts ("pins"), with its fingerprint. */
export interface Pin extends ListedKey {
  fingerprint: string;
}

/** The trusted keys of one role, with the usable ones first. */
export function pinsFor(role: TrustedKey["role"], trust: KeyTrust): Pin[] {
  return listedKeys(trust, (key) => key.role === role).flatMap((listed) => {
    const bytes = ed25519Bytes(listed.key.jwk);
    return bytes ? { ...listed, fingerprint: fingerprintOfKey(bytes) } : [];
  });
}
