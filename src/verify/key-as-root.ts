// A generated HMAC key is 64 hex digits, like a root. Pasted as one, it would be printed in every report.
import { equalBytes } from "@noble/curves/utils.js";
import { finish } from "../base/job.ts";
import { toUtf8 } from "../base/text.ts";
import { readAudit } from "../evidence/receipts/read/audit.ts";
import type { Part } from "../evidence/receipts/read/layout.ts";
import { readWhole, type StoreFile } from "../evidence/receipts/read/lines.ts";
import { readSpine } from "../evidence/receipts/read/spine.ts";
import { tagFaultsOf } from "../evidence/receipts/verify/tags.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { GivenRoot } from "../trust/root.ts";
import type { Item } from "./open/open.ts";

/** One right tag gives a key away, so the opening of each log is enough. */
const OPENING_BYTES = 16 * 1024;

/** Leaves out each root that was also given as an HMAC key, or that made a tag in an open `.sdd` folder. */
export function withoutHmacKeys(
  roots: readonly GivenRoot[],
  items: readonly Item[],
  diagnostics: Diagnostics,
): GivenRoot[] {
  return roots.filter(({ root, source }) => {
    const key = toUtf8(root);
    const isKey = items.some(({ content }) =>
      content.kind === "hmac-key"
        ? equalBytes(content.key, key)
        : content.kind === "store" && madeATag(key, content.files),
    );
    if (isKey)
      diagnostics.error(
        source,
        "What was given as a root is an HMAC key, so it was not used and is in no report. Remove it, and give it as the HMAC key.",
      );
    return !isKey;
  });
}

function madeATag(key: Uint8Array, files: readonly StoreFile[]): boolean {
  const opening = (wanted: Part): StoreFile[] => {
    const file = files.find(({ part }) => part === wanted);
    return file ? [{ ...file, bytes: file.bytes.subarray(0, OPENING_BYTES) }] : [];
  };
  const tagged = {
    spine: finish(readSpine(opening("spine")[0])),
    head: opening("head").map(readWhole)[0],
    audit: finish(readAudit(opening("audit"))),
  };
  return !finish(tagFaultsOf(tagged, key)).allWrong;
}
