import { fromUtf8 } from "../base/text.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { JsonNode } from "./node.ts";

/** A value to write. It may mix new values with nodes of a parsed file, which keep their spelling. */
export type JsonValue = JsonNode | string | number | readonly JsonValue[] | ReadonlyMap<string, JsonValue>;

/** An object's members, ready to be changed and written. */
export function membersOf(node: JsonNode): Map<string, JsonValue> {
  return new Map(node.entries());
}

export function objectOf(members: Record<string, JsonValue>): Map<string, JsonValue> {
  return new Map(Object.entries(members));
}

/** Indented UTF-8 JSON. Unlike `JSON.stringify`, it leaves `7.0` and long integers as they were. */
export function writeJson(value: JsonValue): Uint8Array<ArrayBuffer> {
  const out = new ByteBuffer();
  write(out, value, "\n");
  out.text("\n");
  return out.view().slice();
}

/** One line of JSON Lines, as lossless as `writeJson`. */
export function jsonLine(value: JsonValue): string {
  const out = new ByteBuffer();
  write(out, value, "");
  return `${fromUtf8(out.view())}\n`;
}

function write(out: ByteBuffer, value: JsonValue, newline: string): void {
  if (value instanceof JsonNode) {
    if (!value.isContainer) out.text(value.spelling);
    else write(out, value.type === "array" ? value.items() : membersOf(value), newline);
    return;
  }
  if (typeof value !== "object") {
    out.text(JSON.stringify(value));
    return;
  }
  const isObject = value instanceof Map;
  const inner = newline && `${newline} `;
  let separator = "";
  out.text(isObject ? "{" : "[");
  for (const [key, item] of value.entries()) {
    out.text(separator + inner + (isObject ? `${JSON.stringify(key)}: ` : ""));
    write(out, item, inner);
    separator = ",";
  }
  out.text((separator && newline) + (isObject ? "}" : "]"));
}
