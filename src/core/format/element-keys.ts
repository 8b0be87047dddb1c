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
  return `#omitted:${escaped(eventId)}#${sha256Hex(party).slice(0, 8)}`;
}
