// A task's journal. Its rows are not chained: the writer starts afresh for each message.

import { type Job, mapInBatches } from "../../../base/job.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { asciiVariant } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";
import { unlessStated } from "./fault.ts";
import { type Line, linesOf, readLine, type StoreFile } from "./lines.ts";
import { compact, compactWithout, membersNamed } from "./spelling.ts";

export interface Journal {
  input: string;
  rows: Line[];
}

/** The writer's clock, which no hash covers. */
export const CLOCK_MEMBERS: readonly string[] = ["ts", "elapsed_s"];

const OUTSIDE_PAYLOAD: ReadonlySet<string> = new Set([
  ...CLOCK_MEMBERS,
  "index",
  "prev_hash",
  "payload_hash",
  "event_hash",
]);

export function* readJournal(file: StoreFile): Job<Journal> {
  const lines = linesOf(file).filter(({ bytes }) => bytes.length > 0);
  const rows = yield* mapInBatches("Reading journals", lines, (raw) => {
    const row = readLine(raw);
    const { node, faults } = row;
    if (!node) return row;
    const [payload, event] = [sha256Hex(payloadPreimage(node)), sha256Hex(eventPreimage(node))];
    faults.push(...unlessStated(node, "payload_hash", payload, "does not give its payload hash"));
    faults.push(...unlessStated(node, "event_hash", event, "does not give its event hash"));
    return row;
  });
  return { input: file.name, rows };
}

export function payloadPreimage(row: JsonNode): string {
  return asciiVariant(compactWithout(row, OUTSIDE_PAYLOAD));
}

export function eventPreimage(row: JsonNode): string {
  const members = membersNamed(row, ["index", "payload_hash", "prev_hash"]);
  return asciiVariant(compact({ event_type: row.member("event"), ...members }));
}

export function isMessageRow({ node }: Line): boolean {
  return node?.get("event")?.is("a2a.message") === true;
}
