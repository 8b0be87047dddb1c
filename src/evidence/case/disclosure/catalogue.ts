import { type Catalogue, type CheckEntry, type CodeEntry, needing } from "../../../report/catalogue.ts";
import { CASE_WORDS, CODES } from "../catalogue.ts";

export const DISCLOSURE_CHECKS = {
  inclusion: { layer: "protection", title: "Inclusion proofs" },
  envelopes: { layer: "protection", title: "A2A envelopes" },
  root: { layer: "protection", title: "Case root" },
  membership: { layer: "reconstruction", title: "Case membership" },
} as const satisfies Record<string, CheckEntry>;

function failure(tag: string, meaning: string): CodeEntry {
  return {
    check: "inclusion",
    severity: "failure",
    tag,
    meaning,
    ...needing("the disclosure exactly as it was exported, or the whole bundle"),
  };
}

export const DISCLOSURE_CODES = {
  NOT_INCLUDED: failure(
    "not included",
    "An event or link does not lead, by its proof, to the root that the disclosure states.",
  ),
  NOT_A_LEAF: failure(
    "not a leaf",
    "An entry is not exactly one event or link. A bare hash could be any node of the tree.",
  ),
  A2A_ENVELOPE_MISMATCH: {
    ...failure("exchange differs", "A disclosed exchange is not exactly the one that its event commits to."),
    check: "envelopes",
  },
  CASE_ROOT_MISMATCH: {
    ...CODES.CASE_ROOT_MISMATCH,
    meaning: "The disclosure's root is not the trusted root.",
  },
  CASE_MISMATCH: CODES.CASE_MISMATCH,
} as const satisfies Record<string, CodeEntry>;

export type DisclosureCode = keyof typeof DISCLOSURE_CODES;

export const DISCLOSURE_LIMITS =
  "A disclosure shows inclusion only, never support for the claim: what was left out may amend or contradict it.";

export const DISCLOSURE_CATALOGUE: Catalogue = {
  words: { ...CASE_WORDS, subject: "Disclosure from case" },
  checks: DISCLOSURE_CHECKS,
  codes: DISCLOSURE_CODES,
  limits: DISCLOSURE_LIMITS,
};
