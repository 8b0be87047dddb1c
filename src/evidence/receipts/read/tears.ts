// A crash can tear the end of the audit log. Bernstein then appends an entry that gives the place and digest of the
// torn bytes, and an operator later acknowledges it in another entry.
import { groupBy } from "../../../base/collections.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { Line, StoreFile } from "./lines.ts";
import { textAt } from "./receipt.ts";

export interface PlacedLine {
  line: Line;
  file: StoreFile;
  /** Its offset in the file. */
  start: number;
}

export interface Tear {
  /** The lines that the torn bytes make up. They are no part of the chain. */
  torn: Line[];
  byteCount: number;
  record: Line;
  acknowledgement: Line | undefined;
}

const isEvent = ({ node }: Line, type: string): boolean => node?.get("event_type")?.is(type) === true;
const offsetIn = ({ node }: Line, name: string): number => Number(node?.get("details")?.get(name)?.integer);
const placeIn = (line: Line): string =>
  `${textAt(line.node?.get("details"), "segment")} ${offsetIn(line, "byte_offset")}`;

/** The tears whose record accounts for exactly the bytes that lie before it. */
export function findTears(lines: readonly PlacedLine[]): Tear[] {
  const acknowledgements = groupBy(
    [...lines.entries()].filter(([, { line }]) => isEvent(line, "chain.tear_acknowledged")),
    ([, { line }]) => placeIn(line),
  );
  const tears: Tear[] = [];
  // A tear never reaches back past the record of the one before.
  let earliest = 0;
  for (const [index, placed] of lines.entries()) {
    if (!isEvent(placed.line, "chain.torn_record")) continue;
    const tear = tearBefore(placed, lines.slice(earliest, index));
    earliest = index + 1;
    if (!tear) continue;
    const [position = 0, last] = acknowledgements.get(placeIn(placed.line))?.at(-1) ?? [];
    tears.push({ ...tear, acknowledgement: position > index ? last?.line : undefined });
  }
  return tears;
}

function tearBefore(
  { line: record, file, start }: PlacedLine,
  before: readonly PlacedLine[],
): Omit<Tear, "acknowledgement"> | undefined {
  const [from, to] = [offsetIn(record, "verified_prefix_offset"), offsetIn(record, "byte_offset")];
  const torn = before.filter((other) => other.file === file && other.start >= from);
  const segment = file.path.slice(file.path.lastIndexOf("/") + 1).replace(/\.gz$/, "");
  // Bernstein ends the torn line, if it has no ending, in the same write as the record.
  const fits =
    torn[0]?.start === from && (to === start || to === start - 1) && placeIn(record) === `${segment} ${to}`;
  return fits &&
    sha256Hex(file.bytes.subarray(from, to)) === textAt(record.node?.get("details"), "torn_bytes_sha256")
    ? { torn: torn.map(({ line }) => line), byteCount: to - from, record }
    : undefined;
}
