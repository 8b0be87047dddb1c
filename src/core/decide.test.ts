import { expect, test } from "vitest";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { detailsOf } from "../../fixtures/judge.ts";
import { plainProfile, rulebookFile, sealedCase } from "../../fixtures/rule-cases.ts";
import { finish } from "../base/job.ts";
import { decideCase } from "./decide.ts";

function* objectsIn(value, seen = new Set()) {
  if (typeof value !== "object" || value === null || seen.has(value)) return;
  seen.add(value);
  yield value;
  for (const inner of Object.values(value)) yield* objectsIn(inner, seen);
}

test("the verdict on every realistic case is plain data, and survives structuredClone", async () => {
  for (const name of Object.keys(disputes)) {
    const { files, manifest, profile, rulebook } = dispute(name);
    const { result, verified } = await detailsOf(files, [manifest, profile, rulebook]);
    const verdict = finish(decideCase(verified.context.model.bundle, { ...verified.context.trust }));
    expect(verdict.decision).toBe(result.decision);
    expect(structuredClone(verdict)).toEqual(verdict);
    expect(new Set([...objectsIn(verdict)].map((one) => one.constructor))).toEqual(
      new Set([Object, Array, Map]),
    );
  }
});

test("so is a verdict that names a column with a number as its default", async () => {
  const { bundle, manifest } = await sealedCase([{ event_id: "a1", event_type: "a", payload: {} }]);
  const rulebook = rulebookFile({
    format: "caseverify-rulebook/2",
    tables: { a: { type: "a", columns: { n: { path: "/data/n", as: "number", default: 7 } } } },
    rules: [{ code: "R", title: "Few", each: "a", require: [["a.n", "<=", { value: 5 }]] }],
  });
  const { verified } = await detailsOf([bundle], [manifest, plainProfile, rulebook]);
  const { checks } = verified;
  expect(checks.find(({ id }) => id === "rule:R").status).toBe("FAIL");
  expect(structuredClone(checks)).toEqual(checks);
});
