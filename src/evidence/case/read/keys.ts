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

/** The id and the copy's number, if this is an event's key. */
export function eventIdIn(key: string): [string, number] {
  if (!/[%#]/.test(key)) return [key, 1];
  const [id = "", copy = "1"] = key.split("#");
  return [id.replace(/%(25|23|3E)/g, decodeURIComponent), Number(copy)];
}

/** The key of the event that it leads to, if this is a link's key. */
export function linkTargetIn(key: string): string {
  return key.slice(key.indexOf("->") + 2).replace(/#link\d+$/, "");
}
