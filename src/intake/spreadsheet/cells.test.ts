// Cells and packages as spreadsheet programs and libraries write them.
import { expect, test } from "vitest";
import { lockedWorkbook, packedWorkbook, workbookParts } from "../../../fixtures/workbooks.ts";
import { Runner } from "../../base/job.ts";
import { readWorkbook } from "./workbook.ts";

const rowsOf = async (parts) =>
  (await readWorkbook(packedWorkbook(parts).bytes, new Runner())).sheets[0].rows;
const textOf = async (cell, more = {}) =>
  (await rowsOf(workbookParts({ rows: `<row>${cell}</row>`, ...more })))[0]?.cells[0];
const number = (stored) => `<c s="1"><v>${stored}</v></c>`;
const inline = (text, at = "") => `<c ${at && `r="${at}"`} t="inlineStr"><is><t>${text}</t></is></c>`;

test.each([
  ["0.30000000000000004", 0, "0.3"],
  ["1.1000000000000001", 0, "1.1"],
  ["9.9999999999999995E-8", 0, "0.0000001"],
  ["999999999999999", 11, "999999999999999"],
  ["1234567890123456789", "00000", "1.23456789012346E+18"],
  ["-0", 0, "0"],
  ["1234.567", 3, "1234.567"],
  ["1234", "#,##0.00", "1234"],
  ["1234567", '0.0,,"M"', "1234567"],
  ["1.5", 12, "1.5"],
  ["7", ";;;", "7"],
  ["7", '"unclosed', "7"],
  ["7", '[>100]"A"0;"B"0', "7"],
  ["0.07", 9, "7%"],
  ["0.12345", 10, "12.345%"],
  ["1234.5", "#,##0.00\\ [$€-407]", "1234.50 €"],
  ["1234567.5", '#\\ ##0.00\\ "kr"', "1234567.50 kr"],
  ["-12.345", '"$"#,##0.00;[Red]"$"#,##0.00', "-$12.345"],
  ["0", 44, "$0.00"],
  ["12.5", "#,##0.\\-", "12.5"],
  ["12", 'General" kg"', "12 kg"],
  ["123", '"CLM-"00000', "CLM-00123"],
  ["1234567", '"CLM-"00000', "CLM-1234567"],
  ["123.5", "00000", "00123.5"],
  ["1234567", "000\\-00\\-0000", "001-23-4567"],
  ["NaN", 0, "NaN"],
  ["46129", 14, "2026-04-17"],
  ["46129", 31, "2026-04-17"],
  ["46129", "mmm", "2026-04-17"],
  ["46129.395833333328", 14, "2026-04-17 09:30"],
  ["46129.39600694444", 22, "2026-04-17 09:30:15"],
  ["46129.39600983796", "yyyy-mm-dd hh:mm:ss.000", "2026-04-17 09:30:15.250"],
  ["46129.9999999", 22, "2026-04-18"],
  ["46129.5", 20, "2026-04-17 12:00"],
  ["59", 14, "1900-02-28"],
  ["61", 14, "1900-03-01"],
  ["0.39583333333333331", 20, "09:30"],
  ["0", 21, "00:00"],
  ["100.5", 46, "2412:00"],
  ["-0.5", 46, "-12:00"],
  ["-1", 14, "###"],
  ["1E+300", 14, "###"],
])("%s in the format %j reads as %s", async (stored, format, text) => {
  expect(await textOf(number(stored), { format })).toBe(text);
});

test.each([
  ['<workbookPr date1904="1"/>', "44667", 14, "2026-04-17"],
  ['<workbookPr date1904="true"/>', "0", 14, "1904-01-01"],
  ['<workbookPr date1904="true"/>', "0.5", 20, "12:00"],
  ['<workbookPr date1904="false"/>', "46129", 14, "2026-04-17"],
  ['<workbookPr date1904="1"/><extLst><ext><x15:workbookPr/></ext></extLst>', "44667", 14, "2026-04-17"],
])("under %s, %s in format %i reads as %s", async (properties, stored, format, text) => {
  expect(await textOf(number(stored), { format, properties })).toBe(text);
});

test.each([
  ["2026-04-17", 0, "2026-04-17"],
  ["2026-04-17T09:30:00.000Z", 14, "2026-04-17 09:30"],
  ["2026-04-17T09:29:59.99999979045", 22, "2026-04-17 09:30"],
  ["1900-01-15", 14, "1900-01-15"],
  ["1850-06-01", 14, "1850-06-01"],
  ["09:30:00", 20, "09:30"],
  ["T09:30:15", 0, "09:30:15"],
  ["1899-12-30T09:30:00", 20, "09:30"],
])(
  "the ISO date %s in format %i reads as %s, whatever the workbook counts from",
  async (stored, format, text) => {
    const properties = '<workbookPr date1904="1"/>';
    expect(await textOf(`<c s="1" t="d"><v>${stored}</v></c>`, { format, properties })).toBe(text);
  },
);

test.each([
  [inline("&#128512; &amp;lt; <![CDATA[&amp;]]>"), "😀 &lt; &amp;"],
  [inline("a_x000A_b_x005F_x000D_ _xD800_"), "a\nb_x000D_ \ufffd"],
  [
    '<c t="inlineStr"><v>ignored</v><is><r><t>one</t></r><r><t> </t></r><r><t>two</t></r></is></c>',
    "one two",
  ],
  ['<c t="s"><v>1</v></c>', "東京"],
  ['<c t="s" s="1"><v>1</v></c>', "No. 東京"],
  ['<c t="s"><v>0</v></c>', undefined],
  ['<c t="s" s=""><v/></c>', undefined],
  ['<c t="b"><v>0</v></c>', "FALSE"],
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
  ["<c><f>1+1</f><v>2</v></c>", "2"],
  ['<c t="str"><f>""</f><v></v></c>', undefined],
  ["<c><f>1+1</f><v/></c>", "#UNCALCULATED!"],
])("%s reads as %j", async (cell, text) => {
  const strings = "<si/><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>";
  expect(await textOf(cell, { strings, format: '"No. "@' })).toBe(text);
});

test("a cell is where it says, or else after the one before", async () => {
  const rows = `<row r="7">${inline("c", "C7")}${inline("d")}${inline("a", "A7")}</row><row/><row><c/>${inline("b")}</row><row r="2">${number(1)}</row>`;
  expect(await rowsOf(workbookParts({ rows, format: 14 }))).toEqual([
    { number: 2, cells: ["1900-01-01"], dates: [0] },
    { number: 7, cells: ["a", "", "c", "d"] },
    { number: 9, cells: ["", "b"] },
  ]);
});

const SHEET = "xl/worksheets/sheet1.xml";
const PARTS = workbookParts({ rows: '<row><c t="s"><v>0</v></c></row>', strings: "<si><t>ä</t></si>" });
const mapped = (change) => Object.fromEntries(Object.entries(PARTS).map(change));
const withRows = (rows, strings = "") => workbookParts({ rows, strings });

test.each([
  ["other capitals", mapped(([name, xml]) => [name.toUpperCase(), xml])],
  ["backslashes", mapped(([name, xml]) => [name.replaceAll("/", "\\"), xml])],
  ["UTF-16", mapped(([name, xml]) => [name, Buffer.from(`\ufeff${xml}`, "utf16le")])],
  [
    "a byte-order mark and indents",
    mapped(([name, xml]) => [name, `\ufeff${xml.replaceAll("><", ">\r\n  <")}\n`]),
  ],
  ["a renamed workbook", mapped((part) => part.map((text) => text.replace("workbook.xml", "book2.xml")))],
  ["no styles", mapped(([name, xml]) => [name.replace("styles", "unused"), xml])],
])("parts with %s are read", async (_, parts) => {
  expect(await rowsOf(parts)).toEqual([{ number: 1, cells: ["ä"] }]);
});

test("a sheet is read whole, wherever its pieces are cut", async () => {
  const texts = Array.from({ length: 9000 }, (_, index) => `${"ä€😀".repeat(index % 9)}&${index}`);
  const rows = texts.map((text) => `<row>${inline(text.replace("&", "&amp;"))}</row>`).join("");
  expect((await rowsOf(withRows(rows))).map(({ cells }) => cells[0])).toEqual(texts);
});

test.each([
  ["“xl/worksheets/sheet1.xml” is there twice", { ...PARTS, [SHEET.toUpperCase()]: PARTS[SHEET] }],
  ["is malformed (unexpected end of file)", { ...PARTS, [SHEET]: PARTS[SHEET].split("</sheetData>")[0] }],
  ["is malformed (it is not UTF-8)", mapped(([name, xml]) => [name, Buffer.from(xml, "latin1")])],
  ["nested too deeply", withRows("<a>".repeat(300))],
  ["row 1 and column 1 refers to a text that is missing", withRows('<row><c t="s"><v>5</v></c></row>')],
  ["row 1 and column 2 is there twice", withRows(`<row>${inline("a", "B1")}${inline("b", "B1")}</row>`)],
  ["“1A” is no cell's address", withRows(`<row>${inline("a", "1A")}</row>`)],
  [
    "limit of 5,000,000 cells",
    withRows(Array.from({ length: 306 }, (_, row) => `<row>${inline("a", `XFD${row + 1}`)}</row>`).join("")),
  ],
  [
    "MB of text",
    withRows(`<row>${'<c t="s"><v>0</v></c>'.repeat(9000)}</row>`, `<si><t>${"a".repeat(32_000)}</t></si>`),
  ],
])("a workbook is refused with %j", async (message, parts) => {
  await expect(rowsOf(parts)).rejects.toThrow(message);
});

test("a workbook with a password is refused as one", async () => {
  await expect(readWorkbook(lockedWorkbook().bytes, new Runner())).rejects.toThrow("protected by a password");
});
