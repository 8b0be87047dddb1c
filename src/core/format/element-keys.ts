// Findings name events and links by these keys. A key is only ever compared, never taken apart.
// `copy` counts from 1 among elements that would otherwise share a key. `#` and `>` inside an event
// id are escaped, so that no id can be chosen to collide with the key of another element.
import { toUtf8 } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";

function escaped(text: string): string {
  return /[%#>]/.test(text) ? text.replace(/[%#>]/g, encodeURIComponent) : text;
}

function numbered(key: string, copy: number): string {
  return copy === 1 ? key : `${key}#${copy}`;
}

export function eventKey(eventId: string, copy: number): string {
  return numbered(escaped(eventId), copy);
}

export function missingTypeKey(type: string): string {
  return `#missing:${escaped(type)}`;
}

export function unresolvedKey(eventId: string): string {
  return `#unresolved:${escaped(eventId)}`;
}

export function linkKey(fromKey: string, toKey: string, copy: number): string {
  return `${fromKey}->${toKey}${copy === 1 ? "" : `#link${copy}`}`;
}

export function missingLinkKey(fromKey: string, toKey: string): string {
  return `${fromKey}->${toKey}#missing`;
}

/** Two events that a rule compares, and that no link joins. */
export function comparisonKey(earlierKey: string, laterKey: string): string {
  return `${earlierKey}->${laterKey}#compared`;
}

/** A record that a party holds, and that was not sealed. */
export function omittedKey(party: string, eventId: string): string {
  return `#omitted:${escaped(eventId)}#${sha256Hex(toUtf8(party)).slice(0, 8)}`;
}
