/** A route into a JSON value: member names and array positions. */
export type JsonPath = readonly (string | number)[];

/** RFC 6901. */
export function pointerTo(path: JsonPath): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function startsWith(path: JsonPath, prefix: JsonPath): boolean {
  return prefix.every((step, index) => path[index] === step);
}
