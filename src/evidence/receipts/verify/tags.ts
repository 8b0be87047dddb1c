// The HMAC tags of the spine, its head and the audit log.
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Job, mapInBatches } from "../../../base/job.ts";
import { toUtf8 } from "../../../base/text.ts";
import type { Line } from "../read/lines.ts";
import { textAt } from "../read/receipt.ts";
import { compact, compactWithout, membersNamed, spaced } from "../read/spelling.ts";
import type { Store } from "../read/store.ts";

/** Which tags are wrong. The right ones are never kept or shown: a forger could copy them from a report. */
export interface TagFaults {
  rows: ReadonlySet<Line>;
  head: boolean;
  auditLines: ReadonlySet<Line>;
  /** Not one tag is right, as with a key from another installation. */
  allWrong: boolean;
}

const HMAC: ReadonlySet<string> = new Set(["hmac"]);

export function* tagFaultsOf(
  { spine, head, audit }: Pick<Store, "spine" | "head" | "audit">,
  master: Uint8Array,
): Job<TagFaults> {
  const derived = (purpose: string): Uint8Array => hkdf(sha256, master, undefined, toUtf8(purpose), 32);
  const [lineageKey, auditKey] = [derived("lineage"), derived("audit")];
  let right = 0;
  const holds = ({ node }: Line, key: Uint8Array, text: string): boolean => {
    const matches = textAt(node, "hmac") === bytesToHex(hmac(sha256, key, toUtf8(text)));
    if (matches) right++;
    return matches;
  };
  const rows = yield* mapInBatches("Checking the spine's tags", spine.rows, (row) => {
    const { node, version } = row;
    const key = version === 2 ? lineageKey : master;
    return node && version && !holds(row, key, compactWithout(node, HMAC)) ? [row] : [];
  });
  const auditLines = yield* mapInBatches("Checking the audit log's tags", audit.lines, (line) => {
    const { node, scheme } = line;
    if (!node || !scheme) return [];
    const text = `${scheme === 2 ? "bernstein:audit:v2" : ""}${textAt(node, "prev_hmac")}${spaced(node, "hmac")}`;
    return holds(line, scheme === 2 ? auditKey : master, text) ? [] : [line];
  });
  const headText = head?.node && compact(membersNamed(head.node, ["count", "head_hash"]));
  const headIsWrong = head && headText && ![lineageKey, master].some((key) => holds(head, key, headText));
  return {
    rows: new Set(rows.flat()),
    head: Boolean(headIsWrong),
    auditLines: new Set(auditLines.flat()),
    allWrong: right === 0,
  };
}
