import { expect, test } from "vitest";
import { secondValueName } from "./second-value.ts";

test.each([
  ["a".repeat(64), "recomputed"],
  [`sha256:${"Z".repeat(43)}`, "recomputed"],
  ["case-2026-0417", "expected"],
  ["0f326ee9-d8bf-4c41-b9d6-a642172a8a41", "expected"],
  ["above 3", "expected"],
  ["(no such event)", "found"],
])("%s is called %s", (value, name) => {
  expect(secondValueName(value)).toBe(name);
});
