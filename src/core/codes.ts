// The checks of a case, and the codes that they raise. A profile or a rulebook may not give a code another meaning.

/** Each rule of a rulebook is one more check, in the layer "consistency". */
export const LAYER_OF = {
  envelopes: "protection",
  events: "protection",
  edges: "protection",
  root: "protection",
  editions: "protection",
  bindings: "protection",
  profile: "protection",
  documents: "protection",
  membership: "reconstruction",
  graph: "reconstruction",
  links: "reconstruction",
  order: "reconstruction",
  "required-evidence": "reconstruction",
  "profile-choice": "reconstruction",
  confirmations: "custody",
  "time-stamps": "custody",
} as const;

export type CheckId = keyof typeof LAYER_OF;

/** A failure rejects the case, a question keeps it from SUPPORTED, and a notice changes no decision. */
export const WEIGHT_OF = {
  A2A_ENVELOPE_MISMATCH: "failure",
  EVENT_COMMITMENT_MISMATCH: "failure",
  EDGE_COMMITMENT_MISMATCH: "failure",
  CASE_ROOT_MISMATCH: "failure",
  EDITION_MISMATCH: "failure",
  RUNTIME_LINK_MISMATCH: "failure",
  PAYLOAD_MISMATCH: "failure",
  RECEIPT_MISMATCH: "failure",
  PROFILE_MISMATCH: "failure",
  CASE_MISMATCH: "failure",
  DUPLICATE_EVENT_ID: "failure",
  ORPHANED_EVIDENCE: "failure",
  BROKEN_PREDECESSOR: "failure",
  WRONG_ORDER: "failure",
  MISSING_RECEIPT: "failure",
  INVALID_RECEIPT: "failure",
  AMBIGUOUS_EVIDENCE: "failure",
  DOCUMENT_MISMATCH: "failure",
  VALUE_UNREADABLE: "failure",
  RECORD_DISOWNED: "failure",
  RECORD_OMITTED: "failure",
  DATED_AFTER_SEALING: "failure",

  DOCUMENT_NOT_SUPPLIED: "question",
  TASK_NOT_COMPLETED: "question",
  PAYLOAD_DIFFERS_FROM_ARTIFACT: "question",
  VALUE_AMBIGUOUS: "question",
  RULE_NOT_APPLIED: "question",
  PROFILE_IN_DOUBT: "question",
  PARTY_NOT_CONFIRMED: "question",
  RECORD_AFTER_SEALING: "question",
  SEAL_NOT_DATED: "question",
  EDITION_NOT_ANCHORED: "question",
  EDITION_SUPERSEDED: "question",

  ROWS_SKIPPED: "notice",
  ENVELOPE_NOT_ANCHORED: "notice",
  PROFILE_ASSUMED: "notice",
  RECEIPT_NOT_VERIFIED: "notice",
  PAYLOAD_NOT_REPRODUCED: "notice",
  CARD_DIGEST_DIFFERS: "notice",
  UNBOUND_RECEIPT: "notice",
  INCOMPLETE_EXCHANGE: "notice",
  UNBOUND_EXCHANGE: "notice",
  UNCOMMITTED_FIELD: "notice",
  STALE_ANNOTATION: "notice",
  MULTIPLE_CANDIDATES: "notice",
  NON_INCREASING_EDGE: "notice",
  CONFIRMATION_NOT_VERIFIED: "notice",
  ON_SEALERS_WORD: "notice",
  CASE_EXTENDED: "notice",
  RECORD_ASIDE: "notice",
} as const;

export type CaseCode = keyof typeof WEIGHT_OF;

export function isCaseCode(code: string): code is CaseCode {
  return Object.hasOwn(WEIGHT_OF, code);
}
