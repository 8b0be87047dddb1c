// The three JSON spellings that Bernstein hashes: compact, ASCII and spaced.
import { memoizeShortWords } from "../../../base/collections.ts";
import { compareCodePoints, fromUtf8 } from "../../../base/text.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { ByteBuffer } from "../../../json/byte-buffer.ts";
import { asciiVariant, writeCanonical } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";

type Members = Record<string, JsonNode | string | number | undefined>;

const scratch = new ByteBuffer();

/** An object made of the given members. Those that are undefined are left out. */
export function compact(members: Members): string {
  scratch.clear();
  for (const name of Object.keys(members).sort()) {
    const value = members[name];
    if (value === undefined) continue;
    scratch.text(scratch.length === 0 ? '"' : ',"');
    scratch.text(name);
    scratch.text('":');
    if (typeof value === "object") writeCanonical(scratch, value);
    else scratch.text(JSON.stringify(value));
  }
  return `{${fromUtf8(scratch.view())}}`;
}

export function membersNamed(node: JsonNode, names: readonly string[]): Members {
  const members: Members = {};
  for (const name of names) members[name] = node.member(name);
  return members;
}

export function compactWithout(node: JsonNode, omit: ReadonlySet<string>): string {
  scratch.clear();
  writeCanonical(scratch, node, omit);
  return fromUtf8(scratch.view());
}

/** Only a string can hold these. */
const MAY_BE_RESPELLED = /[\\\u007f-\uffff]/;

/** Numbers stay as the file spells them. `omit` leaves out one member of the outermost object. */
export function spaced(node: JsonNode, omit?: string): string {
  if (node.type === "array") {
    const items = node.items().map((item) => spaced(item));
    return `[${items.join(", ")}]`;
  }
  if (node.type !== "object") {
    const { spelling } = node;
    return MAY_BE_RESPELLED.test(spelling) ? asciiString(node.string as string) : spelling;
  }
  const members = node
    .entries()
    .filter(([name]) => name !== omit)
    .sort(([a], [b]) => compareCodePoints(a, b));
  return `{${members.map(([name, value]) => `${asciiName(name)}: ${spaced(value)}`).join(", ")}}`;
}

function asciiString(text: string): string {
  return asciiVariant(JSON.stringify(text));
}

const asciiName: (name: string) => string = memoizeShortWords(asciiString);

export function prefixedHashOf(text: string): string {
  return `sha256:${sha256Hex(text)}`;
}
