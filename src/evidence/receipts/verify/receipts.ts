// What the receipts show by themselves: their form, their signatures and the bodies that they commit to.
import { unique } from "../../../base/collections.ts";
import { count, listOf, quote } from "../../../base/text.ts";
import { keyName } from "../../../core/anchors/keys.ts";
import { notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { unlessStated } from "../read/fault.ts";
import { extraMembers, inconsistencies, messagePreimage, signedPartOf } from "../read/receipt.ts";
import { prefixedHashOf } from "../read/spelling.ts";
import { type Signed, shareOf } from "../read/thread.ts";
import { type Context, finding, findingFor, onReceipt } from "./context.ts";
import type { Pin } from "./signer.ts";

export const NO_RECEIPTS = "There are no receipts";

export function checkForm(context: Context): Outcome {
  const { folder, signed } = context;
  const leftOut = shareOf(context, folder.leftOut).flatMap(({ input, fileName, refusal }) =>
    refusal
      ? findingFor(refusal.code, `The file ${quote(fileName)}`, { input }, refusal, { nodes: ["receipt"] })
      : [],
  );
  return {
    findings: [...leftOut, ...signed.flatMap(formFindings), ...foreignFindings(context)],
    summary: `${count(signed.length, "receipt")} read${leftOut.length > 0 ? `, ${count(folder.leftOut.length, "file")} left out` : ""}`,
  };
}

function formFindings(step: Signed): Finding[] {
  const findings = inconsistencies(step.receipt).map((fault) =>
    onReceipt("receipt_inconsistent", step, fault),
  );
  const extra = extraMembers(step.receipt);
  const clause = `also holds ${listOf(extra.map(quote))}, which nothing signs`;
  if (extra.length > 0) findings.push(onReceipt("unsigned_members", step, { clause, member: extra[0] }));
  return findings;
}

function foreignFindings({ folder, signed, taskId }: Context): Finding[] {
  const others = count(folder.receiptCount - signed.length, "receipt");
  for (const [other, [first]] of folder.byTask) {
    if (other === taskId) continue;
    const message = `The thread's folder holds ${others} of other tasks, such as ${quote(other)}.`;
    return [
      finding("foreign_receipt", message, { nodes: ["receipt"], input: first?.input, path: "/task_uuid" }),
    ];
  }
  return [];
}

export function checkSignatures({ signed }: Context): Outcome {
  if (signed.length === 0) return notChecked(NO_RECEIPTS);
  const bad = signed.filter(({ receipt }) => !receipt.signatureHolds);
  const findings = bad.map((step) =>
    onReceipt("signature_invalid", step, {
      clause: signedPartOf(step.receipt)
        ? "is not what its key signed"
        : "has a key or signature that is missing or not in its exact form",
      member: step.receipt.signer ? "signature" : "signer_public_key_pem",
    }),
  );
  const keyed = signed.filter(({ receipt }) => receipt.signer);
  for (const [index, step] of keyed.entries()) {
    const before = keyed[index - 1]?.receipt;
    if (!before || before.signer === step.receipt.signer) continue;
    const clause = `carries another key than receipt ${before.seq}`;
    findings.push(onReceipt("signer_changed", step, { clause, member: "signer_public_key_pem" }));
  }
  return {
    findings,
    summary: `${signed.length - bad.length} of ${count(signed.length, "signature")} verified under the key in the receipt`,
  };
}

export function pinOf({ pins }: Context, { receipt }: Signed): Pin | undefined {
  return pins.find(({ fingerprint }) => fingerprint === receipt.signer);
}

/**
 * A pin does not say whose threads it is for. A thread that is wholly under other keys may be another operator's
 * or a forgery, so it neither passes nor fails, unless the reviewer named it.
 */
export function isSignerUnknown(context: Context): boolean {
  const { signed, pins, isNamed } = context;
  return pins.length > 0 && signed.length > 0 && !isNamed && !signed.some((step) => pinOf(context, step));
}

export function checkSigner(context: Context): Outcome {
  const { signed, pins } = context;
  if (pins.length === 0)
    return notChecked("The signer's public key, from your own records, would show who signed");
  if (signed.length === 0) return notChecked(NO_RECEIPTS);
  if (isSignerUnknown(context))
    return notChecked("No receipt carries a key that you pinned. This signer's key would show who signed");
  const findings = signed
    .filter((step) => !pinOf(context, step))
    .map((step) =>
      onReceipt("signer_untrusted", step, {
        clause: "carries a key that you did not pin",
        member: "signer_public_key_pem",
        recorded: step.receipt.signer ?? "(no key)",
      }),
    );
  const used = unique(signed.flatMap((step) => pinOf(context, step) ?? []));
  const doubtful = used.find(({ unusable }) => unusable);
  if (doubtful)
    return {
      ...notChecked(`The key ${quote(keyName(doubtful.key))} cannot be used: ${doubtful.unusable}`),
      findings,
    };
  const names = used.length > 0 ? ` (${listOf(used.map(({ key }) => quote(keyName(key))))})` : "";
  return {
    findings,
    summary: `${signed.length - findings.length} of ${count(signed.length, "receipt")} with a pinned key${names}`,
  };
}

export function checkBodies({ signed, bodies }: Context): Outcome {
  const given = signed.filter(({ id }) => bodies.has(id));
  if (given.length === 0)
    return notChecked("The folder holds no messages. Their exact bytes would show what was said");
  const findings = given.flatMap((step) => {
    const recomputed = prefixedHashOf(messagePreimage(step.receipt, bodies.get(step.id) as string));
    const clause = "is not for the body that you gave";
    const faults = unlessStated(step.receipt.node, "message_hash", recomputed, clause);
    return faults.map((fault) => onReceipt("body_mismatch", step, fault));
  });
  const lacking = signed.length - given.length;
  return {
    findings,
    summary: `${given.length - findings.length} of ${count(given.length, "body", "bodies")} matched${lacking > 0 ? `; ${lacking} not given` : ""}`,
    short: lacking > 0 ? "INCONCLUSIVE" : undefined,
  };
}
