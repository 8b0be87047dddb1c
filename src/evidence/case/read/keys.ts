// Keys of graph elements. They never depend on the order of the file, and no event id can imitate
// another element's key, because `#` and `>` inside an id are escaped.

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
