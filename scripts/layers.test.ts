import { expect, test } from "vitest";
import { importsOf } from "./imports.ts";
import { breaches, decidingFiles } from "./layers.ts";

const project = (files) => importsOf(new Map(Object.entries(files)));

test.each([
  ["base/a.ts", "../json/b.ts", "not in an earlier layer"],
  ["base/a.ts", "../../fixtures/b.ts", "not in an earlier layer"],
  ["intake/a.ts", "../evidence/case/index.ts", "not in an earlier layer"],
  ["misc/a.ts", "valibot", "is in no layer"],
  ["evidence/case/a.ts", "../task/b.ts", "another kind"],
  ["verify/a.ts", "node:fs", "only for node and cli"],
  ["app/a.ts", "node:fs", "only for node and cli"],
  ["export/a.ts", "react", "only for app"],
  ["trust/a.ts", "../views/b.ts", "is fenced"],
  ["evidence/case/verify/a.ts", "../explain/b.ts", "is fenced"],
  ["evidence/case/verify/a.ts", "../what-if/b.ts", "is fenced"],
  ["evidence/case/verify/a.ts", "../../../views/b.ts", "is fenced"],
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
    "evidence/case/verify/a.ts": 'import "../b.ts";',
    "evidence/case/b.ts": 'import "./views/c.ts";',
  };
  expect(breaches(project(files))).toEqual([
    "src/evidence/case/verify/a.ts: is fenced, but imports evidence/case/b.ts → evidence/case/views/c.ts",
  ]);
});

test("views may import deciding code, and do not become part of it", () => {
  const imports = project({
    "evidence/case/views/a.ts": 'import "../verify/b.ts";',
    "evidence/case/verify/b.ts": 'import "../../../json/c.ts";',
    "json/c.ts": 'import "valibot";',
  });
  expect(breaches(imports)).toEqual([]);
  expect(decidingFiles(imports)).toEqual(["evidence/case/verify/b.ts", "json/c.ts"]);
});
