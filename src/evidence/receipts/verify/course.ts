// Checks the thread as a whole: that no receipt is missing, and that its states come in a possible order.
import { count, inSentence, listOf, quote } from "../../../base/text.ts";
import { notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import type { ThreadCode } from "../catalogue.ts";
import { STATES } from "../read/receipt.ts";
import { type Signed, type Step, shareOf } from "../read/thread.ts";
import { type Context, finding, findingFor, nameOfLine, onReceipt, recordIn } from "./context.ts";
import { LANES, linkKey, stepKey } from "./keys.ts";
import { NO_RECEIPTS } from "./receipts.ts";

export function checkCompleteness(context: Context): Outcome {
  const { folder, missing, signed } = context;
  const byRow = new Map(signed.map((step) => [step.row, step]));
  const reused = shareOf(context, folder.reusedPaths).flatMap((rows) => {
    const row = rows.at(-1);
    if (!row) return [];
    const step = byRow.get(row);
    const clause = `was written ${count(rows.length, "time")}, by the spine's account`;
    const nodes = [step ? stepKey("receipt", step) : "spine"];
    const subject = `The file ${quote(row.fileName)}`;
    return findingFor("path_reused", subject, row, { clause, member: "artifact_path" }, { nodes });
  });
  return {
    findings: [...missing.map((step) => missingFinding(context, step)), ...reused],
    summary:
      missing.length > 0
        ? `${count(missing.length, "gap")} in the thread`
        : "No gap in the numbering, and no record of a further message",
  };
}

function missingFinding({ store }: Context, step: Step): Finding {
  const { seq, skippedTo } = step;
  const records = LANES.flatMap((lane) => {
    const line = recordIn(lane, step);
    return line ? [{ line, name: inSentence(nameOfLine(lane, line)) }] : [];
  });
  const subject =
    seq === undefined
      ? "A receipt is"
      : skippedTo !== undefined && skippedTo > seq
        ? `Receipts ${seq} to ${skippedTo} are`
        : `A receipt numbered ${seq} is`;
  const signs = [...(skippedTo === undefined ? [] : ["the numbering"]), ...records.map(({ name }) => name)];
  const line = records[0]?.line;
  return finding("receipt_missing", `${subject} missing, as shown by ${listOf(signs, 4)}.`, {
    nodes: [stepKey("receipt", step)],
    edges: records.length > 0 ? [linkKey("spine", step)] : [],
    input: line?.input ?? store.name,
    ...(line?.number && { path: `/${line.number - 1}` }),
  });
}

function isTerminal({ receipt }: Signed): boolean {
  return STATES.get(receipt.state)?.terminal === true;
}

export function checkLifecycle({ signed }: Context): Outcome {
  const last = signed.at(-1);
  if (!last) return notChecked(NO_RECEIPTS);
  const end = signed.find(isTerminal);
  const findings: Finding[] = [];
  for (const [index, step] of signed.entries()) {
    const { seq, state, timestamp, peer } = step.receipt;
    const before = signed[index - 1]?.receipt;
    const note = (code: ThreadCode, member: string, clause: string): void => {
      findings.push(onReceipt(code, step, { clause, member }));
    };
    if (end && seq > end.receipt.seq)
      note("lifecycle_order", "state", `follows the final state ${quote(end.receipt.state)}`);
    else if (seq === 0 && state !== "submitted")
      note("lifecycle_order", "state", `opens the thread as ${quote(state)}, and not as submitted`);
    else if (seq !== 0 && state === "submitted") note("lifecycle_order", "state", "submits the task again");
    if (before && timestamp < before.timestamp)
      note("time_order", "timestamp", `is dated before receipt ${before.seq}`);
    if (before && peer !== before.peer)
      note("peer_changed", "peer_card_fingerprint", `names another peer than receipt ${before.seq}`);
    if (!end && step === last)
      note("thread_open", "state", `is the last, and leaves the task ${quote(state)}`);
  }
  return {
    findings,
    summary: `From ${quote(signed[0]?.receipt.state ?? "")} to ${quote(last.receipt.state)}`,
    short: findings.length > 0 ? "INCONCLUSIVE" : undefined,
  };
}
