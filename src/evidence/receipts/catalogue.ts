import {
  type Advice,
  type Catalogue,
  type CheckEntry,
  type CodeEntry,
  failure,
  needing,
  notice,
} from "../../report/catalogue.ts";

export const THREAD_CHECKS = {
  form: { layer: "receipts", title: "Receipt files" },
  signatures: { layer: "receipts", title: "Signatures" },
  signer: { layer: "receipts", title: "Pinned signer" },
  bodies: { layer: "receipts", title: "Message bodies" },
  completeness: { layer: "receipts", title: "Completeness" },
  lifecycle: { layer: "receipts", title: "Task lifecycle" },
  spine: { layer: "records", title: "Spine" },
  anchors: { layer: "records", title: "Anchors" },
  head: { layer: "records", title: "Spine head" },
  "spine-tags": { layer: "records", title: "Spine tags" },
  journal: { layer: "records", title: "Journal" },
  audit: { layer: "records", title: "Audit log" },
  "audit-tags": { layer: "records", title: "Audit tags" },
} as const satisfies Record<string, CheckEntry>;

export type ThreadCheck = keyof typeof THREAD_CHECKS;

const WHOLE_FOLDER = "the whole .sdd folder exactly as Bernstein left it";

/** The advice for most failures is to ask for the folder again. */
function fault(check: ThreadCheck, tag: string, meaning: string): CodeEntry<ThreadCheck> {
  return failure(check, tag, meaning, needing(WHOLE_FOLDER));
}

const WRONG_TAG: Advice = {
  ask: `Make sure that your HMAC key is this installation's, then ask for ${WHOLE_FOLDER}.`,
  request: `send ${WHOLE_FOLDER}, and say whether its HMAC key was ever replaced.`,
};

export const THREAD_CODES = {
  no_receipts: failure("form", "no receipts", "The folder holds no receipt for the task.", {
    ask: "Check the task id, then ask for the folder that holds this task's receipts.",
    request: "send the .sdd folder that holds this task's receipts.",
  }),
  receipt_malformed: fault(
    "form",
    "malformed",
    "A file in the thread's folder is not a well-formed receipt.",
  ),
  receipt_misplaced: fault("form", "misplaced", "A receipt is filed under a number that is not its own."),
  receipt_inconsistent: fault("form", "inconsistent", "A receipt contradicts itself."),
  signature_invalid: fault("signatures", "bad signature", "A receipt's signature does not verify."),
  signer_untrusted: failure(
    "signer",
    "other signer",
    "A receipt carries a key other than the pinned signer's.",
    {
      ask: "Confirm the signer's key with its owner, and ask who else signed.",
      request: "explain which key signed these receipts, and why it is not the one that we hold.",
    },
  ),
  body_mismatch: failure(
    "bodies",
    "body differs",
    "A message body that you gave is not the one that its receipt commits to.",
    needing("the message's exact bytes, since JSON that was saved again hashes differently"),
  ),
  receipt_missing: fault(
    "completeness",
    "missing",
    "A receipt that was recorded is missing from the thread.",
  ),
  spine_missing: fault("spine", "missing", "The spine is missing or empty."),
  spine_broken: fault("spine", "chain broken", "A row of the spine was changed, removed or moved."),
  not_anchored: fault("anchors", "not anchored", "A receipt is not the one that the spine recorded."),
  head_mismatch: fault("head", "head differs", "The spine does not end where its head says."),
  spine_hmac: failure(
    "spine-tags",
    "wrong tag",
    "A tag of the spine was not made with your HMAC key.",
    WRONG_TAG,
  ),
  journal_mismatch: fault(
    "journal",
    "differs",
    "The journal does not agree with its hashes or with a receipt.",
  ),
  audit_broken: fault("audit", "chain broken", "A line of the audit log was changed, removed or moved."),
  audit_mismatch: fault("audit", "differs", "The audit log gives another account of a receipt."),
  audit_hmac: failure(
    "audit-tags",
    "wrong tag",
    "A tag of the audit log was not made with your HMAC key.",
    WRONG_TAG,
  ),
  thread_open: notice(
    "lifecycle",
    "still open",
    "The thread has no final state: the task is unfinished, or its last receipts were removed.",
    "Ask how the task ended.",
  ),
  head_absent: notice(
    "head",
    "no head",
    "The spine has no head, so a cut at its end would not show.",
    "Ask for lineage/a2a-messages/spine.head.",
  ),
  head_stale: notice(
    "head",
    "stale head",
    "The head is behind the spine, as after a crash, so a cut among the later rows would not show.",
    "Ask for a later copy of the folder.",
  ),
  path_reused: notice(
    "completeness",
    "overwritten",
    "A receipt file was written more than once, so an earlier receipt was replaced.",
    "Ask what the earlier receipt said.",
  ),
  signer_changed: notice(
    "signatures",
    "other key",
    "The receipts carry more than one signer's key.",
    "Pin the signer's key, and ask why it changed.",
  ),
  peer_changed: notice(
    "lifecycle",
    "other peer",
    "The peer's key changes within the thread.",
    "Ask for each of the peer's capability cards.",
  ),
  lifecycle_order: notice(
    "lifecycle",
    "out of order",
    "The task's states do not come in an order that a task can take.",
    "Ask how the task really ran.",
  ),
  time_order: notice(
    "lifecycle",
    "time goes back",
    "A receipt is dated before the one that it follows.",
    "Do not rely on these times.",
  ),
  unsigned_members: notice(
    "form",
    "extra fields",
    "A receipt or the spine's head has extra fields, which nothing covers.",
    "Do not rely on those fields.",
  ),
  foreign_receipt: notice(
    "form",
    "other task",
    "The thread's folder holds receipts of another task, whose id begins alike.",
    "Check the task id: such tasks overwrite each other's receipts.",
  ),
  journal_absent: notice(
    "journal",
    "no journal",
    "The task has no journal, or none for its first messages. Retention settings can remove one.",
    "Ask for it, if the journal states matter.",
  ),
  audit_torn: notice(
    "audit",
    "torn line",
    "A line of the audit log was torn, and the log itself records and acknowledges it.",
    "Ask what was being written, if it matters.",
  ),
  audit_unmirrored: notice(
    "audit",
    "not mirrored",
    "The audit log mirrors some of the task's receipts, and not all.",
    "Ask for the whole audit log.",
  ),
} as const satisfies Record<string, CodeEntry<ThreadCheck>>;

export type ThreadCode = keyof typeof THREAD_CODES;

export type ThreadDecision = "VERIFIED" | "REJECTED" | "UNANCHORED";

export const THREAD_CATALOGUE: Catalogue = {
  words: {
    subject: "Message receipts of task",
    anchorAdvice:
      "from your own records, pass the signer's public key with --trust, or the HMAC key with --hmac-key.",
    anchoringKey: { label: "signer's public key", role: "receipt-signer" },
  },
  checks: THREAD_CHECKS,
  codes: THREAD_CODES,
  qualifiers: [
    "thread_open",
    "head_absent",
    "head_stale",
    "path_reused",
    "signer_changed",
    "peer_changed",
    "lifecycle_order",
  ] satisfies ThreadCode[],
  limits: {
    VERIFIED:
      "This is one operator's account of the exchange: the peer signs no receipt, and whoever holds the keys can write any thread.",
    UNANCHORED: "A folder invented from nothing would pass these checks too.",
    REJECTED: "This is about the records. It does not say who caused the fault, or that the task went wrong.",
  } satisfies Record<ThreadDecision, string>,
};
