import { expect, test } from "vitest";
import { draft, jsonFile, textFile, textOf } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { detailsOf, sealed } from "../../../../fixtures/judge.ts";
import { safeFileName } from "../../../base/file-name.ts";
import { documentsSection } from "../../../export/documents.ts";
import { terminalReport } from "../../../export/terminal.ts";
import { verify } from "../../../index.ts";
import { SCREEN } from "../../../report/audience.ts";
import { embeddedFiles } from "./documents.ts";

test("embedded files are read in each dialect, and one that was changed is not covered", async () => {
  const { bundle, manifest } = await sealed(
    draft("more/valid-bound", ({ a2a_exchanges: [exchange] }) =>
      exchange.a2a_task_response.artifacts[0].parts.push(
        { raw: "Pz8_Pw", filename: "a.txt" },
        { kind: "file", file: { bytes: "aGk=", name: "b.txt" } },
        { raw: "not base64!" },
        { url: "https://lab.example/c.pdf" },
      ),
    ),
  );
  const filesIn = async (file) => embeddedFiles((await detailsOf(file, [manifest])).verified);
  expect(
    (await filesIn(bundle)).map(({ name, read, coverage }) => [
      name,
      read() && textOf({ bytes: read() }),
      coverage,
    ]),
  ).toEqual([
    ["a.txt", "????", "root"],
    ["b.txt", "hi", "root"],
    [expect.stringMatching(/^file-1-\d$/), undefined, "root"],
  ]);
  const changed = textFile("bundle.json", textOf(bundle).replace("aGk=", "aG8="));
  expect((await filesIn(changed)).map(({ coverage }) => coverage)).toEqual(["none", "none", "none"]);
});

test("a private document's name and digest stay out of exports unless they are chosen", async () => {
  const { files, manifest, profile, rulebook } = dispute("lab/document-absent");
  const book = JSON.parse(textOf(rulebook));
  book.tables.invoice.columns.file.private = true;
  const trust = [manifest, profile, jsonFile("rulebook.json", book)];
  const details = await detailsOf(files, trust);
  const { digest } = details.verified.documents[0];
  const printed = terminalReport(
    { report: await verify(files, { files: trust }), allDetails: [details] },
    true,
  );
  const exported = JSON.stringify([details.result, printed, documentsSection(details)]);
  expect(exported).toContain("(private) (Invoice, event “invoice”): not supplied");
  for (const value of ["invoice.pdf", digest]) {
    expect(exported).not.toContain(value);
    expect(documentsSection(details.wordedFor(SCREEN)).text).toContain(value);
  }
});

test.each([
  ["Rechnung März (2).pdf", "Rechnung März (2).pdf"],
  ["..\\..\\a:b.pdf", "a_b.pdf"],
  ["invoice\u202efdp.exe", "invoice_fdp.exe"],
  ["nul.txt", "_nul.txt"],
  ["..", "document"],
])("the file %j is saved as %j", (name, expected) => {
  expect(safeFileName(name)).toBe(expected);
});
