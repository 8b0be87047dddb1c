import { type Catalogue, type CheckEntry, type CodeEntry, needing } from "../../report/catalogue.ts";

/** In the order of Bernstein's inbound check, which stops at the first failure. */
export const CAPABILITY_CHECKS = {
  issuer: { layer: "card", title: "Expected issuer" },
  signature: { layer: "card", title: "Signature" },
  expiry: { layer: "card", title: "Validity period" },
  trust: { layer: "acceptance", title: "Trusted issuer" },
  policy: { layer: "acceptance", title: "Your policy" },
} as const satisfies Record<string, CheckEntry>;

export type CapabilityCheck = keyof typeof CAPABILITY_CHECKS;

function entry(
  check: CapabilityCheck,
  severity: CodeEntry["severity"],
  tag: string,
  meaning: string,
  advice: Pick<CodeEntry, "ask" | "request">,
): CodeEntry {
  return { check, severity, tag, meaning, ...advice };
}

export const CAPABILITY_CODES = {
  issuer_mismatch: entry(
    "issuer",
    "failure",
    "other issuer",
    "The card is from another issuer than you expect.",
    needing("the card of the expected issuer"),
  ),
  signature: entry(
    "signature",
    "failure",
    "not valid",
    "The card's signature does not verify, or the card has expired.",
    needing("the card that was in force, exactly as it was issued"),
  ),
  untrusted_issuer: entry(
    "trust",
    "failure",
    "untrusted",
    "The card's key is not one that you trust for its issuer.",
    {
      ask: "Confirm the key's fingerprint with the issuer, by another route than this card came.",
      request: "confirm which key the issuer of this card uses.",
    },
  ),
  policy: entry(
    "policy",
    "failure",
    "below policy",
    "The card's policies fall short of yours.",
    needing("a card whose policies meet the agreed ones"),
  ),
  expired: entry(
    "expiry",
    "notice",
    "expired",
    "The card had expired at your reference time. Its signature is sound.",
    {
      ask: "Check that your reference time is the message's.",
    },
  ),
  no_expiry: entry("expiry", "notice", "never expires", "The card never expires.", {
    ask: "Confirm that it was not withdrawn.",
  }),
  not_yet_issued: entry(
    "expiry",
    "notice",
    "issued later",
    "The card was issued after your reference time.",
    {
      ask: "Ask for the card that was in force then.",
    },
  ),
  early_numbers: entry(
    "signature",
    "notice",
    "early build",
    "The card was signed by an early build, and later builds refuse it.",
    {
      ask: "Nothing: the signature is sound.",
    },
  ),
  unsigned_members: entry(
    "signature",
    "notice",
    "extra fields",
    "The card has extra fields, which its signature does not cover.",
    {
      ask: "Do not rely on those fields.",
    },
  ),
} as const satisfies Record<string, CodeEntry>;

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
