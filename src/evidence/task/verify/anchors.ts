// The reviewer's keys, by role and by the authority, log or service that they are trusted for. A key in
// the evidence is never one of them.
import { bytesToHex } from "@noble/hashes/utils.js";
import { groupBy } from "../../../base/collections.ts";
import { type TrustedKey, whyUnusable } from "../../../core/anchors/keys.ts";
import { ed25519Bytes } from "../../../crypto/ed25519.ts";

export interface TaskTrust {
  keys: readonly TrustedKey[];
  asOf: string | undefined;
  /** The authority that the reviewer named, if any. */
  expectedAuthority?: string;
}

type Role = "task-producer" | "task-log" | "registration-service";

/** A key that the reviewer lists, and why it cannot be used, if it cannot. */
export interface Listing {
  key: TrustedKey;
  unusable: string | undefined;
}

export class Anchors {
  readonly trust: TaskTrust;
  readonly hasProducers: boolean;
  readonly #byName: Map<string, TrustedKey[]>;

  constructor(trust: TaskTrust) {
    const named = trust.keys.filter((key) => key.for !== undefined);
    this.trust = trust;
    this.hasProducers = named.some(({ role }) => role === "task-producer");
    this.#byName = groupBy(named, (key) => `${key.role} ${key.for}`);
  }

  /** The keys trusted in this role for this name, with the usable ones first. */
  listed(role: Role, name: string | undefined): Listing[] {
    return ((name !== undefined && this.#byName.get(`${role} ${name}`)) || [])
      .map((key) => ({ key, unusable: whyUnusable(key, this.trust.asOf) }))
      .sort((a, b) => Number(a.unusable !== undefined) - Number(b.unusable !== undefined));
  }

  /** `keyId` is an Ed25519 key in hex, as the evidence names it. */
  find(role: Role, name: string | undefined, keyId: string | undefined): Listing | undefined {
    return this.listed(role, name).find(({ key }) => {
      const bytes = ed25519Bytes(key.jwk);
      return bytes !== undefined && bytesToHex(bytes) === keyId;
    });
  }
}
