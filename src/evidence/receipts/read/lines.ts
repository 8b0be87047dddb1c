import { InputError } from "../../../base/input-error.ts";
import { listOf } from "../../../base/text.ts";
import { asUtf8 } from "../../../intake/encoding.ts";
import type { PlainFile } from "../../../intake/files.ts";
import type { JsonNode } from "../../../json/node.ts";
import { parseJson } from "../../../json/read.ts";
import { bomLength, causeIn } from "../../../json/syntax-error.ts";
import type { Diagnostics } from "../../../report/diagnostics.ts";
import type { Fault } from "./fault.ts";
import type { Place } from "./layout.ts";

export interface StoreFile extends Place {
  name: string;
  /** UTF-8, whatever the file was saved in. */
  bytes: Uint8Array;
}

/** One record of the folder: a line of a log, or a whole small file. */
export interface Line {
  input: string;
  /** The line number, counted from 1. Undefined for a whole file. */
  number: number | undefined;
  /** Undefined unless it is a JSON object. */
  node: JsonNode | undefined;
  faults: Fault[];
}

export interface RawLine extends Pick<Line, "input" | "number"> {
  bytes: Uint8Array;
}

const [CARRIAGE_RETURN, LINE_FEED] = [0x0d, 0x0a];

/** Splits a log into lines. Empty lines at its end are dropped, and all others are kept. */
export function linesOf({ name, bytes }: StoreFile): RawLine[] {
  const lines: RawLine[] = [];
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(LINE_FEED, start);
    const end = found < 0 ? bytes.length : found;
    lines.push({ input: name, number: lines.length + 1, bytes: bytes.subarray(start, end) });
    start = end + 1;
  }
  while (lines.at(-1)?.bytes.length === 0) lines.pop();
  return lines;
}

export function readLine({ input, number, bytes }: RawLine): Line {
  const unreadable = (clause: string): Line => ({ input, number, node: undefined, faults: [{ clause }] });
  if (bytes.length === 0) return unreadable("is empty");
  try {
    const node = parseJson(bytes);
    return node.type === "object" ? { input, number, node, faults: [] } : unreadable("is not a JSON object");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = causeIn(error);
    return unreadable(`is not readable JSON (${number ? cause.replace("line 1, ", "") : cause})`);
  }
}

export function readWhole({ name, bytes }: StoreFile): Line {
  return readLine({ input: name, number: undefined, bytes });
}

/** A file of a `.sdd` folder, as it was before any Windows tool changed its encoding or all its line endings. */
export function storeFileOf(
  { name, bytes: original }: PlainFile,
  place: Place,
  diagnostics: Diagnostics,
): StoreFile {
  const { bytes: utf8, tolerated } = asUtf8(original);
  if (tolerated.length > 0) diagnostics.note(name, "tolerated", `Read with ${listOf(tolerated)}.`);
  const bytes = utf8.subarray(bomLength(utf8));
  const converted =
    bytes.includes(CARRIAGE_RETURN) &&
    bytes.every((byte, at) => byte !== LINE_FEED || bytes[at - 1] === CARRIAGE_RETURN);
  return {
    ...place,
    name,
    bytes: converted
      ? bytes.filter((byte, at) => byte !== CARRIAGE_RETURN || bytes[at + 1] !== LINE_FEED)
      : bytes,
  };
}
