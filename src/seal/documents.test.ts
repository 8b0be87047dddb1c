import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { textFile, textOf } from "../../fixtures/cases.ts";
import { committingDraft } from "../../fixtures/documents.ts";
import { resultOf, sealed } from "../../fixtures/judge.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { createRecorder, seal } from "../index.ts";

const [invoice, other] = ["100", "900"].map((total) => textFile("invoice.pdf", `%PDF-1.4 total ${total}`));
const [scans, data] = [zipFile("scans.zip", [other]), textFile("data.json", '{"total": 1}')];
const sha256 = sha256Hex(invoice.bytes);
const byName = [{ name: "invoice.pdf" }];
const attach = (event, file = invoice) => ({ documents: [{ event, file }] });
const profile = "healthcare-claim";

test.each([
  ["an event's id", undefined, [], attach("evt-lab_result"), invoice],
  ["an event's type", undefined, [], attach("insurance_claim", scans), scans],
  ["both the draft and the option", byName, [], attach("insurance_claim"), invoice],
  ["the draft's name for it", byName, [invoice], {}, invoice],
  ["the draft's digest", [{ name: "../invoice.pdf", sha256 }], [zipFile("d.zip", [invoice])], {}, invoice],
  ["the name of a ZIP", [{ name: "scans.zip" }], [scans], {}, scans],
  ["the name of a JSON file", [{ name: "data.json" }], [data], {}, data],
])("a file is committed to by %s, and handed over", async (_, commitments, files, options, expected) => {
  const { bundle, manifest, documents, warnings } = await sealed([committingDraft(commitments), ...files], {
    ...options,
    profile,
  });
  expect([documents, warnings]).toEqual([[renamed(`documents/${expected.name}`, expected)], []]);
  const result = await resultOf([bundle, ...documents], { files: [manifest] });
  expect(result).toMatchObject({ decision: "SUPPORTED", documents: [{ status: "matched" }] });
});

test.each([
  [undefined, [invoice], [/^invoice.pdf was not used/]],
  [
    undefined,
    [scans, textFile("word.txt", "one-long-word")],
    [/^scans.zip\/invoice.pdf was not/, /^word.txt was not/],
  ],
  [byName, [], [/without a SHA-256 digest/]],
  [[{ name: "invoice.pdf", sha256 }], [], [/is not among the files/]],
  [[{ name: "invoice.pdf", sha256 }], [other], [/will reject the case/, /was not used/]],
])("what is not handed over is named: %j, %#", async (commitments, files, expected) => {
  const { documents, warnings } = await sealed([committingDraft(commitments), ...files], { profile });
  expect([documents, warnings]).toEqual([[], expected.map((pattern) => expect.stringMatching(pattern))]);
});

const hmacKey = textFile("audit.key", "5f".repeat(32));

test.each([
  ["audit.key", hmacKey],
  ["keys.zip", zipFile("keys.zip", [hmacKey, invoice])],
])("a secret is not handed over because an event names it: %s", async (name, file) => {
  const { bundle, documents, warnings } = await sealed([committingDraft([{ name }]), file], { profile });
  expect(documents).toEqual([]);
  expect(textOf(bundle)).not.toContain(sha256Hex(file.bytes));
  expect(warnings[0]).toMatch(/without a SHA-256 digest/);
});

const [ann, bo] = ["ann", "bo"].map((id) => committingDraft(byName, id, `${id}/draft.json`));

test("each case takes the file beside its draft, and namesakes are kept apart", async () => {
  const cases = await seal([ann, bo, renamed("ann/invoice.pdf", invoice), renamed("bo/invoice.pdf", other)], {
    documents: [{ event: "lab_result", caseId: "bo", file: invoice }],
  });
  expect(cases.map(({ documents }) => documents)).toEqual([
    [renamed("documents/invoice.pdf", invoice)],
    [renamed("documents/invoice.pdf", invoice), renamed("documents-2/invoice.pdf", other)],
  ]);
});

test.each([
  [/No event has the id or the type/, [ann], attach("nothing")],
  [/fits several events/, [ann, bo], attach("lab_result")],
  [/could be invoice.pdf and invoice.pdf/, [ann, invoice, other], {}],
  [/Two cases name this file/, [ann, bo, renamed("ann/invoice.pdf", invoice)], {}],
])("nothing is guessed: %s", async (message, files, options) => {
  await expect(seal(files, options)).rejects.toThrow(message);
});

test("a recorder logs a document's digest, and keeps the event if it cannot", () => {
  const [lines, errors] = [[], []];
  const recorder = createRecorder({
    write: (line) => lines.push(JSON.parse(line)),
    onError: (error) => errors.push(error.message),
  });
  const step = { case_id: "c", event_type: "invoice", document_commitments: [{ name: "a" }] };
  recorder.event(step, { documents: [invoice] });
  recorder.event(step, { documents: [{ name: "b", bytes: "text" }] });
  expect(lines.map((line) => line.document_commitments)).toEqual([
    [{ name: "a" }, { name: "invoice.pdf", sha256 }],
    [{ name: "a" }],
  ]);
  expect(errors).toEqual([expect.stringContaining("not a Uint8Array")]);
});
