// Names that the case format keeps for itself. A profile or a rulebook may not give them a meaning of its own.

/** Every code of the case verifier. The compiler holds the case catalogue to exactly this list. */
export const CASE_CODES = [
  "A2A_ENVELOPE_MISMATCH",
  "EVENT_COMMITMENT_MISMATCH",
  "EDGE_COMMITMENT_MISMATCH",
  "CASE_ROOT_MISMATCH",
  "RUNTIME_LINK_MISMATCH",
  "PAYLOAD_MISMATCH",
  "RECEIPT_MISMATCH",
  "PROFILE_MISMATCH",
  "CASE_MISMATCH",
  "DUPLICATE_EVENT_ID",
  "ORPHANED_EVIDENCE",
  "BROKEN_PREDECESSOR",
  "WRONG_ORDER",
  "MISSING_RECEIPT",
  "INVALID_RECEIPT",
  "AMBIGUOUS_EVIDENCE",
  "ENVELOPE_NOT_ANCHORED",
  "PROFILE_ASSUMED",
  "RECEIPT_NOT_VERIFIED",
  "TASK_NOT_COMPLETED",
  "PAYLOAD_DIFFERS_FROM_ARTIFACT",
  "PAYLOAD_NOT_REPRODUCED",
  "CARD_DIGEST_DIFFERS",
  "UNBOUND_RECEIPT",
  "INCOMPLETE_EXCHANGE",
  "UNBOUND_EXCHANGE",
  "UNCOMMITTED_FIELD",
  "STALE_ANNOTATION",
  "MULTIPLE_CANDIDATES",
  "NON_INCREASING_EDGE",
  "DOCUMENT_MISMATCH",
  "DOCUMENT_NOT_SUPPLIED",
  "VALUE_UNREADABLE",
  "VALUE_AMBIGUOUS",
  "RULE_NOT_APPLIED",
  "PROFILE_IN_DOUBT",
  "ROWS_SKIPPED",
] as const;

export type CaseCode = (typeof CASE_CODES)[number];

export function isCaseCode(code: string): code is CaseCode {
  return CASE_CODES.includes(code as CaseCode);
}
