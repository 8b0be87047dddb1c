import { InputError } from "../base/input-error.ts";
import { finish, type Job } from "../base/job.ts";
import { LIMITS } from "../base/limits.ts";
import { JsonNode } from "./node.ts";
import { skipSpace } from "./scalars.ts";
import { Scanner } from "./scanner.ts";
import { encodeDocument } from "./slab.ts";
import { bomLength } from "./syntax-error.ts";

const SLICE_BYTES = 1 << 20;

export class OversizedError extends InputError {}

export function refuseOversized(size: number): void {
  if (size > LIMITS.fileBytes) throw new OversizedError("The file is larger than the limit of 512 MB.");
}

/** The top-level values of a UTF-8 file: one for JSON, one a line for JSON Lines. */
export function* readJsonRecords(bytes: Uint8Array): Job<[JsonNode, ...JsonNode[]]> {
  refuseOversized(bytes.length);
  const start = skipSpace(bytes, bomLength(bytes));
  if (start === bytes.length) throw new InputError("The file is empty.");
  const scanner = new Scanner(bytes, start);
  for (;;) {
    yield { stage: "Reading", done: scanner.offset, total: bytes.length };
    const tape = scanner.scan(SLICE_BYTES);
    if (tape) return new JsonNode(tape, 0).items() as [JsonNode, ...JsonNode[]];
  }
}

/** Parses exactly one JSON value, without pausing. */
export function parseJson(source: Uint8Array | string): JsonNode {
  const [value, extra] = finish(
    readJsonRecords(typeof source === "string" ? encodeDocument(source) : source),
  );
  if (extra) throw new InputError(`Not valid JSON: a second value begins at ${extra.place}.`);
  return value;
}

/** Undefined for anything that is not exactly one JSON value. */
export function tryJson(text: string | Uint8Array): JsonNode | undefined {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
