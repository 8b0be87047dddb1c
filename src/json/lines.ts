import type { JsonNode } from "./node.ts";
import { tryJson } from "./read.ts";

const LINES_SAMPLED = 20;

/**
 * A damaged JSON Lines file, line by line, with undefined for each line that does not parse.
 * Undefined unless one of its first lines is `wanted` and starts at the margin, as a record does.
 */
export function jsonLines(
  bytes: Uint8Array,
  wanted: (line: JsonNode) => boolean,
): (JsonNode | undefined)[] | undefined {
  const lines: (JsonNode | undefined)[] = [];
  let recognized = false;
  let mayOpenDocument = false;
  for (let start = 0; start < bytes.length && (recognized || lines.length < LINES_SAMPLED); ) {
    const found = bytes.indexOf(0x0a, start);
    const end = found < 0 ? bytes.length : found;
    const text = bytes.subarray(start, end);
    start = end + 1;
    if (text.every((byte) => byte <= 0x20)) continue;
    // A file of one line has just failed to parse as a whole.
    if (text.length >= bytes.length - 1) return undefined;
    const line = tryJson(text);
    if (lines.length === 0)
      mayOpenDocument = !line && (text[0] === 0x7b || text[0] === 0x5b) && text.length < 40;
    // A document that opens on a line of its own is one value, whatever its later lines look like. A record
    // that was torn early looks the same, but opens no list, and a whole record follows it.
    if (mayOpenDocument && (lines.length === 0 ? text.includes(0x5b) : lines.length === 1 && !line))
      return undefined;
    recognized ||= line !== undefined && (text[0] ?? 0) > 0x20 && wanted(line);
    lines.push(line);
  }
  return recognized ? lines : undefined;
}
