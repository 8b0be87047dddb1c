// The reviewer's keys, by role and by the authority, log or service that they are trusted for. A key in
// the evidence is never one of them.

import { bytesToHex } from "@noble/hashes/utils.js";
import type { KeyTrust } from "../../../core/anchors/signatures.ts";
import { ed25519Bytes } from "../../../crypto/ed25519.ts";
import { type ListedKey, listedKeys } from "../../../trust/listed-keys.ts";

export interface TaskTrust extends KeyTrust {
  /** The authority that the reviewer named, if any. */
  expectedAuthority?: string;
}

type Role = "task-producer" | "task-log" | "registration-service";

/** The keys trusted in this role for this name, with the usable ones first. */
export function keysFor(trust: KeyTrust, role: Role, name: string | undefined): ListedKey[] {
  return name === undefined ? [] : listedKeys(trust, (key) => key.role === role && key.for === name);
}

/** `keyId` is an Ed25519 key in hex, as the evidence names it. */
export function findKey(listed: readonly ListedKey[], keyId: string | undefined): ListedKey | undefined {
  return listed.find(({ key }) => {
    const bytes = ed25519Bytes(key.jwk);
    return bytes !== undefined && bytesToHex(bytes) === keyId;
  });
}
