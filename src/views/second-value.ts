/**
 * What to call the value that a finding sets against the recorded one. Only a digest is recomputed.
 * A remark in brackets, such as "(no such event)", is what was found in its place.
 */
export function secondValueName(value: string = ""): "recomputed" | "found" | "expected" {
  if (/[\da-f]{64}|[\w+/-]{43}=?$/.test(value)) return "recomputed";
  return /^\(.*\)$/.test(value) ? "found" : "expected";
}
