import { expect, test } from "vitest";
import { dispute } from "../../fixtures/disputes.ts";
import { verify } from "../index.ts";
import { withoutPrivate } from "./documents-used.ts";

test("a file of evidence stays listed when a case names it as a private document", () => {
  const [bundle, invoice, letter] = ["bundle.json", "invoice.pdf", "letter.pdf"].map((name) => ({ name }));
  const used = [bundle, invoice, letter].map((file) => ({ file, matches: true, isPrivate: file !== letter }));
  const listed = withoutPrivate([bundle, invoice, letter], used, { items: [{ record: bundle }] });
  expect(listed).toEqual([bundle, letter]);
});

test("a second copy of a document is no input problem, and another file says why it was not checked", async () => {
  const { files, manifest, profile, rulebook } = dispute("lab/clean");
  const { bytes } = files.find(({ name }) => name.endsWith(".pdf"));
  const more = [
    { name: "copy.pdf", bytes },
    { name: "resaved.pdf", bytes: Uint8Array.of(...bytes, 0x0a) },
  ];
  const { results, errors, notes } = await verify([...files, ...more], {
    files: [manifest, profile, rulebook],
  });
  expect([results[0].decision, errors]).toEqual(["SUPPORTED", []]);
  expect(notes.filter(({ kind }) => kind === "skipped")).toMatchObject([
    {
      input: "resaved.pdf",
      message: expect.stringContaining("no open case or rulebook asks for a document with its digest"),
    },
  ]);
});
