import { holdsSecret } from "../a2a/secrets.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import type { JsonNode } from "../json/node.ts";
import type { JsonPath } from "../json/pointer.ts";

/** What protects a value against change. A container is "partly" covered when its contents differ. */
export type Coverage = "root" | "manifest" | "signature" | "tag" | "partly" | "none";

export interface Field {
  path: JsonPath;
  /** A scalar in its canonical form, a string without its quotes. Credentials are masked. */
  value?: string;
  isString?: boolean;
  /** The value is masked or shortened, so it is not the whole of what was hashed. */
  abridged?: boolean;
  /** Of the two, it is shortened. */
  isShortened?: boolean;
  mark?: FieldMark;
  children?: Field[];
  /** How many further children there are. */
  more?: number;
  coverage: Coverage;
}

/** A finding points at this field. */
export interface FieldMark {
  /** "compared": a broken rule read it, and another value is the one at fault. */
  severity: "failure" | "compared" | "notice";
  place: string;
}

/** The same for a finding and for the field that it points at. */
export function placeKey({ input = "", path = "" }: { input?: string; path?: string }): string {
  return `${input}#${path}`;
}

export interface Section {
  id: string;
  title: string;
  /** Why its fields are covered or not. */
  note: string;
  fields: Field[];
  more?: number;
}

export interface HashRow {
  id: string;
  label: string;
  recorded?: string;
  recomputed: string;
}

/** Where a link leads: to an element of this result's graph, or to another open result. */
export interface LinkTarget {
  key?: string;
  resultId?: string;
}

/** What the inspector shows of one node or edge. */
export interface Inspection {
  key: string;
  kind: "node" | "edge" | "ghost";
  title: string;
  subtitle: string;
  hashes: HashRow[];
  sections: Section[];
  related: (LinkTarget & { label: string })[];
  /** For a message receipt: its number, so that the reviewer can give the message to compare with it. */
  messageSeq?: string;
}

/** A node that has no hashes and no links. */
export function plainNode(key: string, title: string, subtitle: string, sections: Section[]): Inspection {
  return { key, kind: "node", title, subtitle, hashes: [], sections, related: [] };
}

/** The exact bytes behind a hash. */
export interface Preimage {
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
  /** Exact bytes cannot be masked, so the reader is warned before they are shown. */
  holdsCredentials: boolean;
}

export const COVERAGE_WORDS: Record<Coverage, string> = {
  root: "covered by the trusted root",
  manifest: "covered by the trusted manifest",
  signature: "covered by a trusted signature",
  tag: "covered by a tag under your HMAC key",
  partly: "partly covered",
  none: "not covered",
};

/** A lasting copy of hashed bytes. `madeFrom` is the record that they were written from, if any. */
export function preimageOf(bytes: Uint8Array, madeFrom?: JsonNode): Preimage {
  const copy = new Uint8Array(bytes);
  return {
    bytes: copy,
    sha256: sha256Hex(copy),
    holdsCredentials: madeFrom !== undefined && holdsSecret(madeFrom),
  };
}
