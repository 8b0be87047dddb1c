import { concatBytes } from "@noble/hashes/utils.js";
import type { JsonNode } from "./node.ts";
import { parseJson, tryJson } from "./read.ts";
import { CutOffError } from "./syntax-error.ts";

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
  for (const { text } of filledLines(bytes)) {
    if (!recognized && lines.length >= LINES_SAMPLED) break;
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

/**
 * A crash cuts a line short. A line that goes wrong before its closing brace was mistyped, and can be mended.
 * `parsed` is what `jsonLines` gave for these bytes.
 */
export function refuseMistypedLines(bytes: Uint8Array, parsed: readonly (JsonNode | undefined)[]): void {
  let index = 0;
  for (const { text, linesBefore } of filledLines(bytes)) {
    if (parsed[index++] || text.findLast((byte) => byte > 0x20) !== 0x7d) continue;
    try {
      parseJson(text);
    } catch (error) {
      if (error instanceof CutOffError) continue;
      // It fails again. Empty lines in place of the earlier ones make the error name the right line.
      parseJson(concatBytes(new Uint8Array(linesBefore).fill(0x0a), text));
    }
  }
}

function* filledLines(bytes: Uint8Array): Generator<{ text: Uint8Array; linesBefore: number }> {
  for (let start = 0, linesBefore = 0; start < bytes.length; linesBefore++) {
    const found = bytes.indexOf(0x0a, start);
    const end = found < 0 ? bytes.length : found;
    const text = bytes.subarray(start, end);
    start = end + 1;
    if (text.some((byte) => byte > 0x20)) yield { text, linesBefore };
  }
}
