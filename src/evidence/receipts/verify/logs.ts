// Compares each receipt with the two other records of its message: the task's journal and the audit log.
import { groupBy } from "../../../base/collections.ts";
import { count, formatNumber, listOf, quote } from "../../../base/text.ts";
import { canonicalText } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";
import { notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { isMessageRow } from "../read/journal.ts";
import type { Line } from "../read/lines.ts";
import { type Receipt, STATES, textAt } from "../read/receipt.ts";
import type { Signed } from "../read/thread.ts";
import { type Context, finding, findingFor, nameOfLine, onReceipt, sharedFindings } from "./context.ts";
import { stepKey } from "./keys.ts";
import { WRONG_TAG } from "./spine.ts";

const JOURNALED = ["message_hash", "direction", "state", "journal_state", "reason_code", "seq"];
const MIRRORED = [
  "direction",
  "task_uuid",
  "state",
  "reason_code",
  "message_hash",
  "peer_card_fingerprint",
  "journal_entry_hash",
];

function differing(
  receipt: Receipt,
  names: readonly string[],
  copyOf: (name: string) => JsonNode | undefined,
): string[] {
  const spelled = (node: JsonNode | undefined): string | undefined => node && canonicalText(node);
  return names.filter((name) => spelled(receipt.node.member(name)) !== spelled(copyOf(name)));
}

function journalDifferences(receipt: Receipt, row: Line): string[] {
  const { node } = row;
  const isTerminal = STATES.get(receipt.state)?.terminal ?? false;
  return [
    ...(isMessageRow(row) ? [] : ["event"]),
    ...differing(receipt, JOURNALED, (name) => node?.member(name === "state" ? "a2a_state" : name)),
    ...(node?.get("terminal")?.toPlain() === isTerminal ? [] : ["terminal"]),
  ];
}

export function checkJournal({ journal, signed, store }: Context): Outcome {
  if (!journal) {
    const absent = finding("journal_absent", "The folder has no journal for this task.", {
      nodes: ["journal"],
      input: store.name,
    });
    return {
      findings: signed.length > 0 ? [absent] : [],
      summary: "There is no journal",
      short: "NOT_PRESENT",
    };
  }
  const byEntry = new Map(signed.map((step) => [step.entry, step]));
  const ofRows = journal.rows.flatMap((row) => {
    const step = byEntry.get(row);
    const nodes = [step ? stepKey("journal", step) : "journal"];
    return row.faults.map((fault) =>
      findingFor("journal_mismatch", nameOfLine("journal", row), row, fault, { nodes }),
    );
  });
  const byHash = groupBy(journal.rows, ({ node }) => textAt(node, "event_hash"));
  const pruned = prunedSteps(signed, journal.rows);
  const ofReceipts = signed.slice(pruned.length).flatMap((step) => {
    const rows = byHash.get(textAt(step.receipt.node, "journal_root")) ?? [];
    const differences = rows.map((row) => journalDifferences(step.receipt, row));
    if (differences.some(({ length }) => length === 0)) return [];
    const clause = differences[0]
      ? `differs from its journal row in ${listOf(differences[0].map(quote))}`
      : "names a journal row that is not there";
    return onReceipt("journal_mismatch", step, { clause, member: "journal_root" }, "journal");
  });
  return {
    findings: [...ofRows, ...ofReceipts, ...prunedNotice(pruned, journal.input)],
    summary: `${signed.length - pruned.length - ofReceipts.length} of ${count(signed.length, "receipt")} found among its ${count(journal.rows.length, "row")}`,
  };
}

/**
 * Retention deletes a whole journal, and the next message begins it again. So the first receipts may lack their rows,
 * but only if the journal is exactly the sound rows of all the later ones.
 */
function prunedSteps(signed: readonly Signed[], rows: readonly Line[]): Signed[] {
  const first = signed.length - rows.length;
  const isBegunAgain =
    first > 0 &&
    rows.length > 0 &&
    rows.every((row, index) => row.faults.length === 0 && signed[first + index]?.entry === row);
  return isBegunAgain ? signed.slice(0, first) : [];
}

function prunedNotice({ length }: readonly Signed[], input: string): Finding[] {
  const message = `The journal has no row for the first ${length === 1 ? "receipt" : count(length, "receipt")}, as when retention has deleted it and a later message has begun it again.`;
  return length > 0 ? [finding("journal_absent", message, { nodes: ["journal"], input })] : [];
}

const NO_AUDIT: Outcome = {
  findings: [],
  summary: "There is no audit log, which is normal",
  short: "NOT_PRESENT",
};

export function checkAudit(context: Context): Outcome {
  const { store, signed, mirrors } = context;
  const { lines, broken } = store.audit;
  if (lines.length === 0) return NO_AUDIT;
  const ofReceipts = mirrors.size > 0 ? signed.flatMap((step) => mirrorFindings(context, step)) : [];
  return {
    findings: [
      ...sharedFindings(context, "audit_broken", "audit", broken),
      ...ofReceipts,
      ...tearFindings(context),
    ],
    summary: `${formatNumber(lines.length - broken.size)} of ${count(lines.length, "line")} linked; ${count(signed.filter(({ mirror }) => mirror).length, "receipt")} mirrored`,
  };
}

/** The audit log is shared, so every thread lists its tears, up to this many. */
const TEARS_LISTED = 20;

function tearFindings({ store, tags }: Context): Finding[] {
  return store.audit.tears
    .slice(0, TEARS_LISTED)
    .flatMap(({ torn: [first], byteCount, record, acknowledgement }) => {
      if (!first || !acknowledgement) return [];
      const isForged = [record, acknowledgement].some((line) => tags?.auditLines.has(line));
      const clause = isForged
        ? "is said to be torn, by entries that were not tagged with your HMAC key"
        : `was torn, as by a crash. Later entries record and acknowledge exactly those ${count(byteCount, "byte")}${tags ? "" : ", but only the HMAC key would show who wrote them"}`;
      const code = isForged ? "audit_broken" : "audit_torn";
      return findingFor(code, nameOfLine("audit", first), first, { clause }, { nodes: ["audit"] });
    });
}

function mirrorFindings({ mirrors }: Context, step: Signed): Finding[] {
  const differences = (mirrors.get(step.receipt.messageHash) ?? []).map(({ node }) =>
    differing(step.receipt, MIRRORED, (name) => node?.get("details")?.member(name)),
  );
  const [first] = differences;
  if (!first)
    return [onReceipt("audit_unmirrored", step, { clause: "has no mirror in the audit log" }, "audit")];
  if (differences.some(({ length }) => length === 0)) return [];
  const clause = `differs from its mirror in ${listOf(first.map(quote))}`;
  return [onReceipt("audit_mismatch", step, { clause, member: first[0] }, "audit")];
}

export function checkAuditTags(context: Context): Outcome {
  const { tags, store } = context;
  if (store.audit.lines.length === 0) return NO_AUDIT;
  if (!tags) return notChecked("The HMAC key would show whether a line of the audit log was edited");
  return {
    findings: sharedFindings(context, "audit_hmac", "audit", tags.auditLines, () => [WRONG_TAG]),
    summary: `${formatNumber(tags.auditLines.size)} of ${count(store.audit.lines.length, "tag")} wrong`,
  };
}
