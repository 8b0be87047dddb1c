import { describe, expect, test } from "vitest";
import {
  codesOf,
  keysOf,
  lacksShared,
  ownFile,
  SHARED_NOTE,
  sharedFile,
  verifyOne,
} from "../../../fixtures/task-evidence/harness.ts";

function expectCase({ input, trust, properties, findings }, read) {
  const details = verifyOne(read(input), { keys: trust ? keysOf(read(trust)) : [] });
  const { checks, decision, anchored } = details.result;
  expect(checks.slice(0, 10).map(({ id, status }) => [id, status])).toEqual(Object.entries(properties));
  expect(codesOf(details)).toEqual(findings);
  expect(decision).toBeNull();
  expect(anchored).toBe(properties.identityAuthorityBinding === "PASS" && properties.taskBinding === "PASS");
  for (const { id, status, findings } of checks.slice(0, 10)) {
    expect(findings.length > 0).toBe(status === "FAIL");
    expect(details.causes.some(({ direct }) => direct[0].code === id)).toBe(status === "FAIL");
  }
}

const { cases } = JSON.parse(ownFile("expected.json"));

test.each(cases)("$name", (vector) => expectCase(vector, ownFile));

describe.skipIf(lacksShared)(`the published vectors ${SHARED_NOTE}`, () => {
  const all = () => JSON.parse(sharedFile("expected.json")).cases;

  test.each(["published-positive", "published-positive-no-trust", "published-tamper"])("%s", (name) =>
    expectCase(
      all().find((vector) => vector.name === name),
      sharedFile,
    ),
  );

  test("our copies are the rest of the 28, byte for byte", () => {
    expect(all()).toHaveLength(28);
    expect(cases).toEqual(all().slice(3));
    for (const name of cases.flatMap(({ input, trust }) => [input, trust]))
      expect(ownFile(name).equals(sharedFile(name))).toBe(true);
  });
});
