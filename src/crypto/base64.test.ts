import { expect, test } from "vitest";
import { fromBase64 } from "./base64.ts";

test("base64 has one spelling for each value", () => {
  expect(["", "YQ==", "+/8="].map((text) => [...fromBase64(text)])).toEqual([[], [97], [251, 255]]);
  for (const text of ["YQ", "YQ=", "YR==", "YQ==\n", "Y Q=", "-_8=", "YQ==YQ==", "===="])
    expect(fromBase64(text), text).toBeUndefined();
});
