// What protects each field of a thread's records: the pinned signer's signature, or a tag under the HMAC key.

import type { JsonPath } from "../../../json/pointer.ts";
import type { Coverage } from "../../../views/inspection.ts";
import { CLOCK_MEMBERS } from "../read/journal.ts";
import type { Line } from "../read/lines.ts";
import { BINDING_MEMBERS, textAt } from "../read/receipt.ts";
import type { Signed, Step } from "../read/thread.ts";
import { type Context, recordIn } from "../verify/context.ts";
import type { Lane } from "../verify/keys.ts";
import { pinOf } from "../verify/receipts.ts";
import { HEAD_MEMBERS } from "../verify/spine.ts";

export interface Protection {
  note: string;
  at: (path: JsonPath) => Coverage;
}

function covering(coverage: Coverage, note: string, covers: (member: string) => boolean): Protection {
  return {
    note,
    at: ([member]: JsonPath): Coverage =>
      member === undefined || covers(String(member)) ? coverage : "none",
  };
}

function underTag(holds: boolean, covers: (member: string) => boolean): Protection {
  const lacking = "Only a tag under the HMAC key can protect this record, and no such tag was confirmed.";
  return covering(holds ? "tag" : "none", holds ? "Its tag was made with your HMAC key." : lacking, covers);
}

function tagHolds({ tags }: Context, line: Line | undefined): boolean {
  if (!tags || !line?.node || line.faults.length > 0) return false;
  return !tags.rows.has(line) && !tags.auditLines.has(line);
}

function bindingCoverage(context: Context, step: Step): Coverage {
  if (!step.receipt) return "none";
  const pin = pinOf(context, step as Signed);
  if (pin && !pin.unusable && step.receipt.signatureHolds) return "signature";
  const anchored = textAt(step.row?.node, "content_hash") === step.receipt.contentHash;
  return anchored && tagHolds(context, step.row) ? "tag" : "none";
}

export function protectionOf(context: Context, lane: Lane, step: Step): Protection {
  const coverage = bindingCoverage(context, step);
  if (lane === "receipt") {
    const note =
      coverage === "none"
        ? "Neither a pinned signer nor your HMAC key vouches for this receipt."
        : "Thirteen fields are signed and anchored. The key, the signature and the pointer to the spine are not.";
    return covering(coverage, note, (member) => BINDING_MEMBERS.includes(member));
  }
  if (lane === "journal") {
    const sound = coverage !== "none" && step.entry?.faults.length === 0;
    const note = sound
      ? "The receipt commits to this row, except for its clock."
      : "No receipt that you can trust commits to this row as it stands.";
    return covering(sound ? coverage : "none", note, (member) => !CLOCK_MEMBERS.includes(member));
  }
  return underTag(tagHolds(context, recordIn(lane, step)), () => true);
}

export function headProtection({ tags, store }: Context): Protection {
  const holds = tags !== undefined && !tags.head && store.spine.rows.length > 0;
  return underTag(holds, (member) => HEAD_MEMBERS.includes(member));
}
