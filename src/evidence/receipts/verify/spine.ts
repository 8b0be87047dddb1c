import { count, formatNumber, quote } from "../../../base/text.ts";
import { sameValue } from "../../../json/compare.ts";
import { notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import type { ThreadCode } from "../catalogue.ts";
import { type Fault, unlessStated } from "../read/fault.ts";
import type { Line } from "../read/lines.ts";
import { artifactPathOf } from "../read/naming.ts";
import { textAt } from "../read/receipt.ts";
import type { Signed } from "../read/thread.ts";
import { type Context, finding, findingFor, onReceipt, sharedFindings } from "./context.ts";
import { HEAD_KEY, HEAD_LINK } from "./keys.ts";
import { NO_RECEIPTS } from "./receipts.ts";

const NO_SPINE = "There is no spine";

export const HEAD_MEMBERS: readonly string[] = ["count", "head_hash", "hmac"];

export const WRONG_TAG: Fault = { clause: "has a tag that was not made with your HMAC key", member: "hmac" };

export function checkSpine(context: Context): Outcome {
  const { spine, name } = context.store;
  if (spine.rows.length === 0) {
    const message = "lineage/a2a-messages/spine.jsonl is absent or has no rows.";
    return {
      findings: [finding("spine_missing", message, { nodes: ["spine"], input: name })],
      summary: NO_SPINE,
    };
  }
  return {
    findings: sharedFindings(context, "spine_broken", "spine", spine.broken),
    summary: `${formatNumber(spine.rows.length - spine.broken.size)} of ${count(spine.rows.length, "row")} hashed and linked, over all tasks`,
  };
}

export function checkAnchors({ store, signed }: Context): Outcome {
  if (store.spine.rows.length === 0) return notChecked(NO_SPINE);
  if (signed.length === 0) return notChecked(NO_RECEIPTS);
  const findings = signed.flatMap((step) => {
    const fault = anchorFault(step);
    return fault ? onReceipt("not_anchored", step, fault, "spine") : [];
  });
  return {
    findings,
    summary: `${signed.length - findings.length} of ${count(signed.length, "receipt")} anchored`,
  };
}

/** The first way in which a receipt differs from its row. */
function anchorFault({ receipt, row }: Signed): Fault | undefined {
  const { node, contentHash, taskId, seq } = receipt;
  const anchor = row?.node;
  if (!anchor?.get("content_hash")?.is(contentHash)) {
    const recorded = anchor ? textAt(anchor, "content_hash") : "(no row)";
    const clause = "has no row in the spine with the hash of its signed fields";
    return { clause, recorded, recomputed: contentHash };
  }
  const [entryHash, stepId] = [textAt(anchor, "entry_hash"), textAt(anchor, "step_id")];
  const [misstated] = [
    ...unlessStated(node, "journal_entry_hash", entryHash, "points to another row than its own"),
    ...unlessStated(node, "message_hash", stepId, "is for another message than its row"),
  ];
  if (misstated) return misstated;
  if (textAt(anchor, "artifact_path") !== artifactPathOf(taskId, seq))
    return { clause: "is anchored by a row that names another file" };
  const [time, rowTime] = [node.get("timestamp"), anchor.get("timestamp")];
  const isSameTime = time && rowTime && sameValue(time, rowTime);
  return isSameTime ? undefined : { clause: "has another time than its row", member: "timestamp" };
}

function onHead(code: ThreadCode, head: Line, fault: Fault): Finding {
  return findingFor(code, "The head", head, fault, { nodes: [HEAD_KEY], edges: [HEAD_LINK] });
}

export function checkHead({ store: { spine, head, name } }: Context): Outcome {
  const rows = spine.rows.length;
  if (rows === 0) return notChecked(NO_SPINE);
  if (!head) {
    const absent = finding("head_absent", "The folder has no spine.head.", {
      nodes: [HEAD_KEY],
      input: name,
    });
    return { findings: [absent], summary: "There is no head", short: "NOT_PRESENT" };
  }
  const stated = Number(head.node?.get("count")?.integer);
  const summary = `${Number.isNaN(stated) ? "No count" : count(stated, "row")} stated, ${formatNumber(rows)} found`;
  const faults = headFaults(head, spine.rows[stated - 1]);
  const findings = faults.map((fault) => onHead("head_mismatch", head, fault));
  const extra = head.node?.names().find((member) => !HEAD_MEMBERS.includes(member));
  if (extra !== undefined) {
    const clause = `also holds ${quote(extra)}, which its tag does not cover`;
    findings.push(onHead("unsigned_members", head, { clause, member: extra }));
  }
  if (faults.length > 0 || stated === rows) return { findings, summary };
  findings.push(
    onHead("head_stale", head, { clause: `covers only the first ${count(stated, "row")}`, member: "count" }),
  );
  return { findings, summary, short: "INCONCLUSIVE" };
}

function headFaults({ node, faults }: Line, row: Line | undefined): Fault[] {
  if (!node) return faults;
  if (!row) return [{ clause: "names a row that the spine does not have", member: "count" }];
  const hash = textAt(row.node, "entry_hash");
  return unlessStated(node, "head_hash", hash, "does not hold the hash of the row that it names");
}

export function checkSpineTags(context: Context): Outcome {
  const { tags, store } = context;
  if (!tags) return notChecked("The HMAC key would show that the spine was written by one of its holders");
  if (store.spine.rows.length === 0) return notChecked(NO_SPINE);
  const findings = sharedFindings(context, "spine_hmac", "spine", tags.rows, () => [WRONG_TAG]);
  if (tags.head && store.head) findings.push(onHead("spine_hmac", store.head, WRONG_TAG));
  const tagged = store.spine.rows.length + (store.head?.node ? 1 : 0);
  return {
    findings,
    summary: `${formatNumber(tags.rows.size + Number(tags.head))} of ${count(tagged, "tag")} wrong`,
  };
}
