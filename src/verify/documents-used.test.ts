import { expect, test } from "vitest";
import { withoutPrivate } from "./documents-used.ts";

test("a file of evidence stays listed when a case names it as a private document", () => {
  const [bundle, invoice, letter] = ["bundle.json", "invoice.pdf", "letter.pdf"].map((name) => ({ name }));
  const used = [bundle, invoice, letter].map((file) => ({ file, matches: true, isPrivate: file !== letter }));
  const listed = withoutPrivate([bundle, invoice, letter], used, { items: [{ record: bundle }] });
  expect(listed).toEqual([bundle, letter]);
});
