import { expect, test } from "vitest";
import { fromLatin1, fromWindows1252, toWindows1252 } from "./text.ts";

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

test("every byte comes back from being read as Windows-1252 or as Latin-1", () => {
  expect(fromWindows1252(Uint8Array.of(0x80, 0x81, 0x9f, 0xe9))).toBe("€\x81Ÿé");
  expect(toWindows1252(fromWindows1252(EVERY_BYTE))).toEqual(EVERY_BYTE);
  expect(toWindows1252(fromLatin1(EVERY_BYTE))).toEqual(EVERY_BYTE);
  expect(toWindows1252("日")).toBeUndefined();
});
