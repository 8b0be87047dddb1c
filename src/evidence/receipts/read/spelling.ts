// The three JSON spellings that Bernstein hashes: compact, ASCII and spaced.
import { compareCodePoints, fromUtf8, toUtf8 } from "../../../base/text.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { ByteBuffer } from "../../../json/byte-buffer.ts";
import { asciiVariant, canonicalText, writeCanonical } from "../../../json/canonical.ts";
import type { JsonNode } from "../../../json/node.ts";

type Members = Record<string, JsonNode | string | number | undefined>;

/** An object made of the given members. Those that are undefined are left out. */
export function compact(members: Members): string {
  const written = Object.keys(members)
    .sort()
    .flatMap((name) => {
      const value = members[name];
      if (value === undefined) return [];
      return `"${name}":${typeof value === "object" ? canonicalText(value) : JSON.stringify(value)}`;
    });
  return `{${written.join(",")}}`;
}

export function membersNamed(node: JsonNode, names: readonly string[]): Members {
  return Object.fromEntries(names.map((name) => [name, node.member(name)]));
}

const scratch = new ByteBuffer();

export function compactWithout(node: JsonNode, omit: ReadonlySet<string>): string {
  scratch.clear();
  writeCanonical(scratch, node, omit);
  return fromUtf8(scratch.view());
}

/** Numbers stay as the file spells them. `omit` leaves out one member of the outermost object. */
export function spaced(node: JsonNode, omit?: string): string {
  if (node.type === "array")
    return `[${node
      .items()
      .map((item) => spaced(item))
      .join(", ")}]`;
  if (node.type !== "object") return node.string === undefined ? node.spelling : asciiString(node.string);
  const members = node
    .entries()
    .filter(([name]) => name !== omit)
    .sort(([a], [b]) => compareCodePoints(a, b));
  return `{${members.map(([name, value]) => `${asciiString(name)}: ${spaced(value)}`).join(", ")}}`;
}

function asciiString(text: string): string {
  return asciiVariant(JSON.stringify(text));
}

export function hashOf(text: string): string {
  return sha256Hex(toUtf8(text));
}

export function prefixedHashOf(text: string): string {
  return `sha256:${hashOf(text)}`;
}
