// The spine: Bernstein's hash chain, with a row for each receipt of every task in the folder.
import { groupBy } from "../../../base/collections.ts";
import { type Job, mapInBatches } from "../../../base/job.ts";
import { listOf, quote } from "../../../base/text.ts";
import type { JsonNode } from "../../../json/node.ts";
import { unlessStated } from "./fault.ts";
import { type Line, linesOf, readLine, type StoreFile } from "./lines.ts";
import { folderKey } from "./naming.ts";
import { textAt } from "./receipt.ts";
import { compact, membersNamed, prefixedHashOf } from "./spelling.ts";

export interface SpineRow extends Line {
  /** The row's format version. Undefined for a malformed row. */
  version: 1 | 2 | undefined;
  /** The receipt file that it names. */
  slug: string | undefined;
  fileName: string;
}

export interface Spine {
  rows: SpineRow[];
  broken: ReadonlySet<Line>;
  byContentHash: ReadonlyMap<string, readonly SpineRow[]>;
  bySlug: ReadonlyMap<string | undefined, readonly SpineRow[]>;
}

const HASHED = ["prev_hash", "artifact_path", "content_hash", "actor", "step_id", "model", "timestamp"];
const TRACE = ["traceparent", "tracestate", "baggage"];
const REQUIRED = ["v", ...HASHED, "entry_hash", "hmac"];

export function* readSpine(file: StoreFile | undefined): Job<Spine> {
  // After a row that cannot be read, the next row's link cannot be judged.
  let previous: string | undefined = "";
  const rows = yield* mapInBatches("Reading the spine", file ? linesOf(file) : [], (raw) => {
    const row = rowOf(readLine(raw), previous);
    previous = row.node?.get("entry_hash")?.string;
    return row;
  });
  return {
    rows,
    broken: new Set(rows.filter(({ faults }) => faults.length > 0)),
    byContentHash: groupBy(rows, ({ node }) => textAt(node, "content_hash")),
    bySlug: groupBy(rows, ({ slug }) => slug),
  };
}

function rowOf(line: Line, previous: string | undefined): SpineRow {
  const { node, faults } = line;
  const [, slug, fileName = ""] =
    /^\.sdd\/a2a-messages\/([^/]+)\/([^/]+)$/.exec(textAt(node, "artifact_path")) ?? [];
  const row: SpineRow = { ...line, version: undefined, slug: slug && folderKey(slug), fileName };
  if (!node) return row;
  const lacking = REQUIRED.filter((name) => !node.member(name));
  const version = node.get("v")?.integer;
  if (lacking.length > 0) faults.push({ clause: `lacks ${listOf(lacking.map(quote))}` });
  else if (version !== 1 && version !== 2) faults.push({ clause: "is of an unknown version", member: "v" });
  else {
    row.version = version;
    if (previous !== undefined)
      faults.push(...unlessStated(node, "prev_hash", previous, "does not follow from the row before it"));
    faults.push(
      ...unlessStated(node, "entry_hash", prefixedHashOf(entryPreimage(node)), "does not give its own hash"),
    );
  }
  return row;
}

export function entryPreimage(row: JsonNode): string {
  const trace = Object.fromEntries(TRACE.map((name) => [name, row.get(name)]));
  const tag = row.get("v")?.integer === 2 ? "bernstein:lineage:v2" : "";
  return tag + compact({ ...membersNamed(row, HASHED), ...trace });
}
