import { expect, test } from "vitest";
import { importsOf } from "./imports.ts";
import { breaches } from "./layers.ts";

const project = (files) => importsOf(new Map(Object.entries(files)));

test.each([
  ["base/a.ts", "../json/b.ts", "not in an earlier layer"],
  ["base/a.ts", "../../fixtures/b.ts", "not in an earlier layer"],
  ["intake/a.ts", "../evidence/case/index.ts", "not in an earlier layer"],
  ["core/a.ts", "../report/b.ts", "not in an earlier layer"],
  ["core/a.ts", "../a2a/b.ts", "not in an earlier layer"],
  ["intake/a.ts", "../trust/b.ts", "not in an earlier layer"],
  ["export/a.ts", "../evidence/case/result.ts", "not an index"],
  ["misc/a.ts", "valibot", "is in no layer"],
  ["evidence/case/a.ts", "../task/b.ts", "another kind"],
  ["verify/a.ts", "node:fs", "only for node and cli"],
  ["app/a.ts", "node:fs", "only for node and cli"],
  ["export/a.ts", "react", "only for app"],
  ["trust/a.ts", "../views/b.ts", "is fenced"],
  ["evidence/task/verify/a.ts", "../explain/b.ts", "is fenced"],
  ["evidence/task/verify/a.ts", "../what-if/b.ts", "is fenced"],
  ["evidence/task/verify/a.ts", "../../../views/b.ts", "is fenced"],
  ["evidence/task/read/a.ts", "../views/b.ts", "is fenced"],
  ["evidence/task/read/a.ts", "../verify/b.ts", "is fenced"],
])("%s may not import %s", (file, name, reason) => {
  expect(breaches(project({ [file]: `import "${name}";` }))).toEqual([expect.stringContaining(reason)]);
});

test.each([
  'import type { B } from "../json/b.ts";',
  'export { b } from "../json/b.ts";',
  'export * from "../json/b.ts";',
  'await import("../json/b.ts");',
  'type B = import("../json/b.ts").B;',
])("%s counts as an import", (text) => {
  expect(breaches(project({ "base/a.ts": text }))).toHaveLength(1);
});

test("a fence holds against a detour through a third file", () => {
  const files = {
    "evidence/task/verify/a.ts": 'import "../b.ts";',
    "evidence/task/b.ts": 'import "./views/c.ts";',
  };
  expect(breaches(project(files))).toEqual([
    "src/evidence/task/verify/a.ts: is fenced, but imports evidence/task/b.ts → evidence/task/views/c.ts",
  ]);
});

test("views may import deciding code, and other layers the index of a kind", () => {
  const imports = project({
    "evidence/task/views/a.ts": 'import "../verify/b.ts";',
    "evidence/task/verify/b.ts": 'import "../../../json/c.ts";',
    "export/d.ts": 'import "../evidence/task/index.ts";',
  });
  expect(breaches(imports)).toEqual([]);
});
