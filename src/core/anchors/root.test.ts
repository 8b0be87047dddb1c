import { expect, test } from "vitest";
import { trustedRoot } from "./root.ts";

const from = (origin) => ({ root: "ab".repeat(32), source: "typed", origin });

test.each(["own-records", "custodian", "signed"])("a root of the origin %s is trusted", (origin) => {
  expect(trustedRoot(from(origin))).toEqual(from(origin));
});

test.each(["sender", "Custodian", "a later release's origin", "", undefined])(
  "a root of the origin %s is not",
  (origin) => {
    expect(trustedRoot(from(origin))).toBeUndefined();
  },
);
