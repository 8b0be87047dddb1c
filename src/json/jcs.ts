// RFC 8785, over plain values. The text is put together directly, because a JavaScript object would
// reorder keys that look like integers.

type KeyOrder = (a: string, b: string) => number;

const byCodeUnit: KeyOrder = (a: string, b: string): number => (a < b ? -1 : 1);

export function jcs(
  value: unknown,
  order: KeyOrder = byCodeUnit,
  spellNumber: (value: number) => string = JSON.stringify,
): string {
  if (typeof value === "number") return spellNumber(value);
  if (Array.isArray(value)) return `[${value.map((item) => jcs(item, order, spellNumber)).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).sort(([a], [b]) => order(a, b));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${jcs(member, order, spellNumber)}`).join(",")}}`;
}
