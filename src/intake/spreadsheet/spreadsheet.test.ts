import { expect, test } from "vitest";
import { readSpreadsheet } from "./spreadsheet.ts";

const [A, B] = ["a1".repeat(32), "b2".repeat(32)];
const read = (text) => readSpreadsheet(text, "roots.csv");

test.each([
  `case_id,case_merkle_root\nc-1,${A}\nc-2,${B}`,
  `\ufeffsep=;\r\nQuarter 1, final;;\r\n;;\r\nCase No.;Merkle Root;Remarks\r\nc-1;${A.toUpperCase()};"a; b"\r\n;;\r\nc-2;sha256:${B};\r\nTotal;2;`,
  `Root Hash\tPatient\tCASE ID\r${A}\tx\t c-1 \r${B}\ty\tc-2`,
  `c-1|${A}\nc-2|${B}\n`,
  `\`\`\`csv\ncase,root\nc-1,${A}\nc-2,${B}\n\`\`\``,
  `${A} c-1\n${B} c-2`,
  `Aktenzeichen;Wurzel\n="c-1";${A}\n'c-2;${B}`,
  `case, root\nc-1, "${A}"\ncase, root\nc-2, ${B}\nExported by the records office`,
])("reads %j", (text) => {
  expect(read(text)).toMatchObject({
    errors: [],
    roots: [
      { caseId: "c-1", root: A },
      { caseId: "c-2", root: B },
    ],
  });
});

test("a profile is an id or a digest, and a root remembers its row", () => {
  expect(read(`case,root,profile\n\nc-1,${A},healthcare-claim\nc-2,${B},${A}`).roots).toMatchObject([
    { profileId: "healthcare-claim", source: "roots.csv, row 3" },
    { profileSha256: A },
  ]);
});

test.each([
  [`2.02604E+11,${A}`, "Excel has turned into a rounded number"],
  [`17-Apr,${A}`, "Excel has turned into a date"],
  [`#NAME?,${A}`, "an error value"],
  [`c-1,${A.slice(1)}`, "has 63 digits"],
  ["c-1,", "has no root"],
  [`,${A}`, "case id is empty"],
])("the row %j is an error that stops no other", (row, message) => {
  expect(read(`case,root\n${row}\nc-2,${B}`)).toMatchObject({
    errors: [{ message: expect.stringMatching(`^Row 2: .*${message}`) }],
    roots: [{ caseId: "c-2" }],
  });
});

test("a bad row keeps the case id that it names", () => {
  const { errors } = read(`case,root\nc-1,pending\n,${A}\nc-2,${B}`);
  expect(errors.map(({ caseId }) => caseId)).toEqual(["c-1", undefined]);
});

test("columns are never guessed when there is doubt, and prose is no table", () => {
  expect(() => read(`7,c-1,${A}`)).toThrow("Add a heading row");
  expect(read("Dear reviewer,\nthe root of the case follows.")).toBeUndefined();
});

test("two columns of roots are refused, and another digest beside the root is not", () => {
  expect(() => read(`Case ID;Submitted root;Root\nc-1;${A};${B}`)).toThrow(
    "Both “Submitted root” and “Root” hold roots",
  );
  expect(read(`Case ID;File SHA-256;Root;Root source\nc-1;${A};${B};office`).roots).toMatchObject([
    { root: B },
  ]);
});

test("an id that begins like a total is still a listed case", () => {
  expect(read(`case,root\nc-1,${A}\nSUM-2026-2,\nTotal-Care-3,pending`).errors).toHaveLength(2);
});

test("a list without headings may have titles, bad rows and a footnote, which is not quoted", () => {
  const sheet = read(
    `Records office\nRoots of the first quarter\nc-1,${A}\nc-2,pending\nc-3\nc-4,${B}\nPassword: Tr0ub4dor`,
  );
  expect(sheet.roots.map(({ caseId }) => caseId)).toEqual(["c-1", "c-4"]);
  expect(sheet.errors.map(({ caseId }) => caseId)).toEqual(["c-2", "c-3"]);
  expect(JSON.stringify(sheet)).not.toContain("Tr0ub4dor");
});

test("a list longer than the opening that it is judged by is read whole", () => {
  const rows = Array.from({ length: 3000 }, (_, index) => `c-${index};${A}`);
  expect(read(rows.join("\n")).roots).toHaveLength(3000);
});

test.each([2, 50])("a line of prose among %i rows without headings is named, and not outvoted", (rows) => {
  const list = Array.from({ length: rows }, (_, index) => `c-${index},${A}`).join("\n");
  expect(() => read(`${list}\nRegards`)).toThrow(`Row ${rows + 1} is not a case id with its root.`);
  expect(() => read(`The sender gave us these.\n${list}`)).toThrow("Row 1 is not");
  expect(() => read(`${list}\nchecksum,${B}`)).toThrow(`Row ${rows + 1} is not`);
  expect(read(`case,root\n${list}\nWith our kind regards`).roots).toHaveLength(rows);
});
