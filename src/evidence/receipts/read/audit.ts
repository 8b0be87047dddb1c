// The audit log: one chain over all kinds of event, some of which mirror a receipt.
import { equalBytes } from "@noble/curves/utils.js";
import { groupBy } from "../../../base/collections.ts";
import { type Job, mapInBatches } from "../../../base/job.ts";
import { compareCodePoints, fromUtf8 } from "../../../base/text.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type Fault, unlessStated } from "./fault.ts";
import { type Line, linesOf, readLine, type StoreFile } from "./lines.ts";
import { textAt } from "./receipt.ts";
import { spaced } from "./spelling.ts";
import { findTears, type Tear } from "./tears.ts";

interface AuditLine extends Line {
  scheme: 1 | 2 | undefined;
}

export interface Audit {
  /** Without those that a recorded tear accounts for. */
  lines: AuditLine[];
  tears: Tear[];
  broken: ReadonlySet<Line>;
  mirrorsByTask: ReadonlyMap<string, readonly AuditLine[]>;
}

export function* readAudit(files: readonly StoreFile[]): Job<Audit> {
  const rank = ({ path }: StoreFile): string => `${path.includes("/archive/") ? 0 : 1}${path}`;
  const raws = [...files]
    .sort((a, b) => compareCodePoints(rank(a), rank(b)))
    .filter(isFirstCopy())
    .flatMap((file) =>
      linesOf(file).map((raw, index, all) => ({
        raw,
        file,
        ended: index + 1 < all.length || file.bytes.at(-1) === 0x0a,
      })),
    )
    .filter(({ raw }) => raw.bytes.length > 0);
  const placed = yield* mapInBatches("Reading the audit log", raws, ({ raw, file, ended }) => {
    const read = readLine(raw);
    const { node, faults } = read;
    if (node && spaced(node) !== fromUtf8(raw.bytes))
      faults.push({ clause: "is not spelled as Bernstein writes it, so something has rewritten it" });
    if (!ended) faults.push({ clause: "lacks its line ending, so it was cut short or saved again" });
    const line: AuditLine = { ...read, scheme: node && schemeOf(node) };
    return { line, file, start: raw.bytes.byteOffset - file.bytes.byteOffset };
  });
  const tears = findTears(placed);
  const torn = new Set(tears.flatMap((tear) => tear.torn));
  const lines = placed.map(({ line }) => line).filter((line) => !torn.has(line));
  let previous: string | undefined = "0".repeat(64);
  for (const { node, faults } of lines) {
    if (node) faults.push(...chainFaults(node, previous));
    previous = node?.get("hmac")?.string;
  }
  for (const { record, acknowledgement } of tears)
    if (!acknowledgement)
      record.faults.push({ clause: "records a torn line, which no operator has acknowledged" });
  return {
    lines,
    tears,
    broken: new Set(lines.filter(({ faults }) => faults.length > 0)),
    mirrorsByTask: groupBy(
      lines.filter(({ node }) => node && isMirror(node)),
      ({ node }) => textAt(node, "resource_id"),
    ),
  };
}

/** A day's log can be present both compressed and unpacked, if someone has opened the archive to read it. */
function isFirstCopy(): (file: StoreFile) => boolean {
  const days = new Map<string | undefined, Uint8Array>();
  return ({ path, bytes }: StoreFile): boolean => {
    const day = /[\d-]{10}/.exec(path)?.[0];
    const earlier = days.get(day);
    days.set(day, bytes);
    return !earlier || !equalBytes(earlier, bytes);
  };
}

function chainFaults(entry: JsonNode, previous: string | undefined): Fault[] {
  const faults: Fault[] = [];
  if (!schemeOf(entry)) faults.push({ clause: "names an unknown scheme", member: "scheme" });
  if (entry.get("hmac")?.type !== "string") faults.push({ clause: "has no tag", member: "hmac" });
  if (previous !== undefined)
    faults.push(...unlessStated(entry, "prev_hmac", previous, "does not follow from the line before it"));
  if (
    isMirror(entry) &&
    entry.get("details")?.get("prev_chain_digest")?.string !== textAt(entry, "prev_hmac")
  )
    faults.push({ clause: "gives two accounts of the line before it", member: "details" });
  return faults;
}

function schemeOf(entry: JsonNode): AuditLine["scheme"] {
  const scheme = entry.member("scheme") ? entry.get("scheme")?.integer : 1;
  return scheme === 1 || scheme === 2 ? scheme : undefined;
}

function isMirror(entry: JsonNode): boolean {
  return textAt(entry, "event_type") === "a2a.message_receipt";
}

export function mirroredHash({ node }: Line): string {
  return textAt(node?.get("details"), "message_hash");
}
