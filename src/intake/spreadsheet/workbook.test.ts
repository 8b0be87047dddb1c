import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { fixture, longDraft, textFile } from "../../../fixtures/cases.ts";
import { committingDraft } from "../../../fixtures/documents.ts";
import { inputsOf, sealed } from "../../../fixtures/judge.ts";
import { lockedWorkbook, officeWorkbook, workbookFile } from "../../../fixtures/workbooks.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import { verify } from "../../index.ts";
import { Workspace } from "../../verify/workspace.ts";

const [A, B] = ["a1".repeat(32), "b2".repeat(32)];
const HEADINGS = ["Case", "Root"];
const book = (sheets) => workbookFile("roots.xlsx", sheets);

async function read(file) {
  const { trust, report } = await new Workspace().evaluate(inputsOf([], [await file]));
  const messages = (all) => all.map(({ message }) => message);
  return { roots: trust.roots, errors: messages(report.errors), notes: messages(report.notes) };
}

async function edited(file, part, from, to) {
  const parts = unzipSync((await file).bytes);
  const xml = strFromU8(parts[part]);
  expect(xml).toContain(from);
  return { name: "roots.xlsx", bytes: zipSync({ ...parts, [part]: strToU8(xml.replaceAll(from, to)) }) };
}

test("an office's workbook anchors a case, and among the evidence it is only offered", async () => {
  const { bundle, root } = await sealed(longDraft(0, "chain", "c-1"));
  const list = await officeWorkbook([{ caseId: "c-1", root }]);
  const report = await verify([bundle], { files: [list] });
  expect(report.results[0]).toMatchObject({
    decision: "SUPPORTED",
    given_root: { source: "roots.xlsx, sheet “Roots”, row 4" },
  });
  expect(JSON.stringify(report)).not.toContain("Northside");
  const offered = await verify([bundle, list]);
  expect(offered.results[0].decision).toBe("UNANCHORED");
  expect(offered.notes).toContainEqual(expect.objectContaining({ input: "roots.xlsx", kind: "offered" }));
});

test.each([
  [new Date("2026-04-17"), "2026-04-17"],
  [new Date("2026-04-17T09:30Z"), "2026-04-17 09:30"],
  [0.1 + 0.2, "0.3"],
  [{ value: 12.5, format: "#,##0.00 [$€-407]" }, "12.50 €"],
  [{ value: -3, format: '"$"#,##0.00' }, "-$3.00"],
  [{ value: 7, format: '0.00 "CHF"' }, "7.00 CHF"],
  [{ value: new Date("2026-04-17"), format: "[$-409]d-mmm-yy" }, "2026-04-17"],
  [{ value: 123, format: "000000" }, "000123"],
  ["two\nlines & <b>", "two lines & <b>"],
])("the cell %j reads as %j", async (cell, text) => {
  const { roots } = await read(
    book({
      S: [
        [...HEADINGS, "Other"],
        [202604170001, A, cell],
      ],
    }),
  );
  expect(roots).toMatchObject([{ caseId: "202604170001", columns: [["Other", text]] }]);
});

test.each([
  [new Date("2026-04-17"), "a date"],
  [2 ** 60, "a rounded number"],
])("the case id %j is an error that names its sheet and row", async (caseId, damage) => {
  expect(await read(book({ May: [HEADINGS, [caseId, A], ["c-2", B]] }))).toMatchObject({
    roots: [{ caseId: "c-2" }],
    errors: [expect.stringMatching(`^Sheet “May”. Row 2: .* turned into ${damage}`)],
  });
});

test("every visible sheet is read, an empty month is no error, and a hidden sheet is not trusted", async () => {
  const months = book({ May: [HEADINGS, ["c-1", A]], June: [HEADINGS, ["c-2", B]], July: [HEADINGS] });
  expect(await read(months)).toMatchObject({ roots: [{ root: A }, { root: B }], errors: [] });
  expect(
    await read(edited(months, "xl/workbook.xml", 'name="May"', 'name="May" state="hidden"')),
  ).toMatchObject({
    roots: [{ root: B }],
    notes: ["Passed over 1 hidden sheet."],
  });
});

test.each(["xlsx-no-cell-refs", "xlsx-flat-package", "xlsx-solver-far-cells"])(
  "%s anchors its cases",
  async (name) => {
    const [list, ...cases] = ["roots.xlsx", "in/c-1.json", "in/c-2.json"].map((file) =>
      fixture(`field/workbooks/${name}/${file}`),
    );
    const { errors, results } = await verify(cases, { files: [list] });
    expect([errors, results.flatMap(({ advisory, decision }) => (advisory ? [] : decision))]).toEqual([
      [],
      ["SUPPORTED", "SUPPORTED"],
    ]);
  },
);

const APRIL_17 = "2026-04-17";
test.each([
  ["d1904true", [APRIL_17, "1234.50 €", "00123"]],
  ["prefixed", [APRIL_17, "1234.50 €", "00123"]],
  ["strict", [`${APRIL_17} 09:30`, "1234.50 €", "00123"]],
  [
    "formats",
    [
      ...[
        ...Array(5).fill(APRIL_17),
        "09:30",
        "36:00",
        "$1234.50",
        "$1234",
        "$1234.50",
        "1234.50 €",
        "1234.50 €",
      ],
      ...[
        "CHF 1234.50",
        "1234.50 kr",
        "1234.50 zł",
        "1234.50 kr",
        "₹ 1234.50",
        "R$ 1234.50",
        "R$ 1234.50",
        "R 1234.50",
      ],
      ...[
        "15%",
        "$33.3333333333333",
        "00123",
        "001-23-4567",
        "CLM-00123",
        "Acme Labs",
        "a b_x000D_",
        "$1.234",
        "0.0000001",
      ],
    ],
  ],
])("the other columns of %s.xlsx are read as the sheet means them", async (name, texts) => {
  const { roots } = await read(fixture(`field/workbooks/columns/${name}.xlsx`));
  expect(roots[0].columns.map(([, text]) => text)).toEqual(texts);
});

test("a list whose parts are named in other capitals is known as a workbook", async () => {
  const parts = Object.entries(unzipSync((await sound()).bytes)).map(([name, bytes]) => [
    name.toUpperCase(),
    bytes,
  ]);
  const file = { name: "roots.xlsx", bytes: zipSync(Object.fromEntries(parts)) };
  expect(await read(file)).toMatchObject({ roots: [{ root: A }], errors: [] });
});

test("a chart on a sheet of its own is passed over", async () => {
  const { bytes } = await edited(
    book({ S: [HEADINGS, ["c-1", A]], Chart: [] }),
    "xl/_rels/workbook.xml.rels",
    'worksheet" Target="worksheets/sheet2.xml"',
    'chartsheet" Target="chartsheets/sheet1.xml"',
  );
  const parts = { ...unzipSync(bytes), "xl/chartsheets/sheet1.xml": strToU8("<chartsheet/>") };
  expect(await read({ name: "roots.xlsx", bytes: zipSync(parts) })).toMatchObject({
    roots: [{ root: A }],
    errors: [],
  });
});

const sound = () => book({ S: [HEADINGS, ["c-1", A]] });
const SHEET = "xl/worksheets/sheet1.xml";

test.each([
  ["an invoice", () => book({ Invoice: [["Panel", 12]] })],
  ["a list of roots", sound],
  ["protected by a password", lockedWorkbook],
  ["unreadable", () => edited(sound(), SHEET, 'r="B2"', 'r="A1"')],
])("a workbook that is %s can be a case's document", async (_, write) => {
  const file = await write();
  const { bundle, manifest } = await sealed(
    committingDraft([{ name: file.name, sha256: sha256Hex(file.bytes) }]),
  );
  expect(await verify([bundle, file], { files: [manifest] })).toMatchObject({
    errors: [],
    results: [{ decision: "SUPPORTED", documents: [{ status: "matched" }] }, { advisory: true }],
  });
});

test.each([
  [
    "The sheets “Ours” and “Sent” give different roots",
    () => book({ Ours: [HEADINGS, ["c-1", A]], Sent: [HEADINGS, ["c-1", B], ["c-2", B]] }),
  ],
  [
    "a workbook with no list of roots",
    () =>
      book({
        Invoice: [
          ["Test", "Price"],
          ["Panel", 12],
        ],
      }),
  ],
  ["has headings but lists no case", () => book({ S: [HEADINGS] })],
  ["The workbook cannot be read", () => edited(sound(), SHEET, 'r="B2"', 'r="A1"')],
  [
    "the sheet “Lost” is missing",
    () =>
      edited(
        book({ S: [HEADINGS, ["c-1", A]], Lost: [HEADINGS, ["c-2", B]] }),
        "xl/_rels/workbook.xml.rels",
        'worksheet" Target="worksheets/sheet2.xml"',
        'other" Target="worksheets/sheet2.xml"',
      ),
  ],
  ["the sheet “S” is malformed", () => edited(sound(), SHEET, "sheetData", "other")],
  ["It is protected by a password", lockedWorkbook],
  ["Line 2 holds a zero byte", () => textFile("roots.csv", `Case,Root\nc-1\0,${A}\n`)],
])("no root is taken, with the message %j", async (message, file) => {
  expect(await read(file())).toMatchObject({ roots: [], errors: [expect.stringContaining(message)] });
});

test("hashes and passwords are not kept among the other columns, and a repeated heading is told apart", async () => {
  const rows = [
    [...HEADINGS, "Checksum", "Portal password", "Date", "Date"],
    ["c-1", A, B, "hunter22", "x", "y"],
  ];
  expect((await read(book({ S: rows }))).roots[0].columns).toEqual([
    ["Date", "x"],
    ["Date (2)", "y"],
  ]);
});
