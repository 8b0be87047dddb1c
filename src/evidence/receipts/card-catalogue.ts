import {
  type Catalogue,
  type CheckEntry,
  type CodeEntry,
  failure,
  needing,
  notice,
} from "../../report/catalogue.ts";

/** In the order of Bernstein's inbound check, which stops at the first failure. */
export const CAPABILITY_CHECKS = {
  issuer: { layer: "card", title: "Expected issuer" },
  signature: { layer: "card", title: "Signature" },
  expiry: { layer: "card", title: "Validity period" },
  trust: { layer: "acceptance", title: "Trusted issuer" },
  policy: { layer: "acceptance", title: "Your policy" },
} as const satisfies Record<string, CheckEntry>;

export type CapabilityCheck = keyof typeof CAPABILITY_CHECKS;

export const CAPABILITY_CODES = {
  issuer_mismatch: failure(
    "issuer",
    "other issuer",
    "The card is from another issuer than you expect.",
    needing("the card of the expected issuer"),
  ),
  signature: failure(
    "signature",
    "not valid",
    "The card's signature does not verify, or the card has expired.",
    needing("the card that was in force, exactly as it was issued"),
  ),
  untrusted_issuer: failure(
    "trust",
    "untrusted",
    "The card's key is not one that you trust for its issuer.",
    {
      ask: "Confirm the key's fingerprint with the issuer, by another route than this card came.",
      request: "confirm which key the issuer of this card uses.",
    },
  ),
  policy: failure(
    "policy",
    "below policy",
    "The card's policies fall short of yours.",
    needing("a card whose policies meet the agreed ones"),
  ),
  expired: notice(
    "expiry",
    "expired",
    "The card had expired at your reference time. Its signature is sound.",
    "Check that your reference time is the message's.",
  ),
  no_expiry: notice(
    "expiry",
    "never expires",
    "The card never expires.",
    "Confirm that it was not withdrawn.",
  ),
  not_yet_issued: notice(
    "expiry",
    "issued later",
    "The card was issued after your reference time.",
    "Ask for the card that was in force then.",
  ),
  early_numbers: notice(
    "signature",
    "early build",
    "The card was signed by an early build, and later builds refuse it.",
    "Nothing: the signature is sound.",
  ),
  unsigned_members: notice(
    "signature",
    "extra fields",
    "The card has extra fields, which its signature does not cover.",
    "Do not rely on those fields.",
  ),
} as const satisfies Record<string, CodeEntry<CapabilityCheck>>;

export type CapabilityCode = keyof typeof CAPABILITY_CODES;

export const CAPABILITY_CATALOGUE: Catalogue = {
  words: {
    subject: "Capability card of",
    anchorAdvice: "pass a trust file that holds the issuer's key with --trust.",
    anchoringKey: { label: "trust file with the issuer's key", role: "capability-issuer" },
  },
  checks: CAPABILITY_CHECKS,
  codes: CAPABILITY_CODES,
  qualifiers: ["no_expiry", "not_yet_issued"] satisfies CapabilityCode[],
  limits: "A card shows what its issuer promised, and not what the agent did.",
};
