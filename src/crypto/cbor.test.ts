import { expect, test } from "vitest";
import { decodeCbor } from "./cbor.ts";

const decode = (hex) => decodeCbor(new Uint8Array(Buffer.from(hex, "hex")));

test("reads every allowed type, with keys in any order", () => {
  expect(decode("a3616182f4f50141ff201bffffffffffffffff")).toEqual(
    new Map([
      ["a", [false, true]],
      [1, Uint8Array.of(255)],
      [-1, 2n ** 64n - 1n],
    ]),
  );
  expect(decode("f6")).toBeNull();
  expect(JSON.stringify(decode(`${"81".repeat(16)}00`))).toHaveLength(33);
});

test.each([
  ["nothing", ""],
  ["a long integer", "1801"],
  ["a long negative integer", "3800"],
  ["a long length", "5801ff"],
  ["a long array length", "980100"],
  ["an indefinite array", "9f00ff"],
  ["an indefinite string", "5f41ffff"],
  ["an indefinite map", "bf0101ff"],
  ["a tag", "c100"],
  ["a whole float", "f93c00"],
  ["undefined", "f7"],
  ["a simple value", "f0"],
  ["a lone break", "ff"],
  ["a repeated key", "a201010102"],
  ["a byte string key", "a1410101"],
  ["a null key", "a1f601"],
  ["a trailing byte", "0000"],
  ["a short array", "8200"],
  ["invalid UTF-8", "61ff"],
  ["a vast stated length", "9b001fffffffffffff00"],
  ["17 levels", `${"81".repeat(17)}00`],
  ["a million levels", "81".repeat(1e6)],
])("refuses %s", (_, hex) => expect(decode(hex)).toBeUndefined());
