import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import {
  bundleFile,
  jsonFile,
  manifestFile,
  parseKeepingFloats,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { errorsOf, resultOf } from "../../fixtures/judge.ts";
import { verify } from "../index.ts";

const VALID = "more/valid-bound";
const [bundle, manifest] = [bundleFile(VALID), manifestFile(VALID)];
const bytes = (content) => ({ name: "any name", bytes: new Uint8Array(content) });
const utf16 = (text) => Buffer.from(text, "utf16le");
const jsonLines = (records) =>
  records.map((record) => textOf(jsonFile("", record)).replace(/\n */g, "")).join("\r\n");

const SAVED_AS = {
  "a byte-order mark": (text) => bytes(Buffer.from(`\ufeff${text}`)),
  "Windows line endings": (text) => bytes(Buffer.from(text.replaceAll("\n", "\r\n"))),
  "UTF-16 text": (text) => bytes(utf16(`\ufeff${text}`)),
  "UTF-16 ": (text) => bytes(utf16(text).swap16()),
  gzip: (text) => bytes(gzipSync(text)),
};

test.each(Object.entries(SAVED_AS))(
  "evidence and trust saved with %s give the same result, and a note",
  async (note, save) => {
    const { results, notes } = await verify([save(textOf(bundle))], { files: [save(textOf(manifest))] });
    expect(results).toContainEqual(expect.objectContaining({ decision: "SUPPORTED" }));
    expect(notes).toMatchObject(
      [0, 1].map(() => ({ kind: "tolerated", message: expect.stringContaining(note) })),
    );
  },
);

test("JSON Lines of events, with the exchanges in the same file or a second", async () => {
  const { events, a2a_exchanges } = parseKeepingFloats(bundle);
  const together = [textFile("log", jsonLines([...events, ...a2a_exchanges]))];
  const apart = [
    textFile("events.jsonl", jsonLines(events)),
    textFile("exchanges.jsonl", jsonLines(a2a_exchanges)),
  ];
  for (const files of [together, apart])
    expect((await resultOf(files, { files: [manifest] })).decision).toBe("SUPPORTED");
  expect(await errorsOf(textFile("log", jsonLines([...events, { what: 1 }])))).toEqual([
    expect.stringContaining("line 5, column 1 is not an event"),
  ]);
});

test("an archive's letters, litter and keys are skipped, and its bad file stops nothing", async () => {
  const mail = zipFile("mail.zip", [
    zipFile("inner.zip", [renamed("a\\b.bin", bundle)]),
    zipFile("letter.docx", [textFile("[Content_Types].xml", "<x/>")]),
    textFile("letter.txt", "[External] Dear reviewer"),
    textFile("__MACOSX/._a", "x"),
    textFile("key.pem", "-----BEGIN PRIVATE KEY-----\nabc"),
    textFile("cut.json", '{"events": ['),
  ]);
  const report = await verify([mail], { files: [manifest] });
  expect(report.results[0]).toMatchObject({ decision: "SUPPORTED", inputs: ["mail.zip/inner.zip/a/b.bin"] });
  expect(report.errors).toMatchObject([{ input: "mail.zip/cut.json" }]);
  expect(report.notes.map(({ input }) => input.slice(9)).sort()).toEqual([
    "__MACOSX/._a",
    "key.pem",
    "letter.docx",
    "letter.txt",
  ]);
  expect(report.inputs.map(({ name }) => name)).not.toContain("mail.zip/key.pem");
});

test("ZIP64, and two entries with one name, as Python writes them", async () => {
  const script = `
import io, sys, warnings, zipfile
warnings.simplefilter("ignore")
zipfile.ZIP64_LIMIT = 1
out, data = io.BytesIO(), sys.stdin.buffer.read()
with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("b.json", data)
    archive.writestr("b.json", data.replace(b"LabAgent", b"Other"))
sys.stdout.buffer.write(out.getvalue())`;
  const { results } = await verify(
    [bytes(execFileSync("python3", ["-c", script], { input: bundle.bytes }))],
    { files: [manifest] },
  );
  expect(results.filter(({ advisory }) => !advisory).map(({ decision }) => decision)).toEqual([
    "SUPPORTED",
    "REJECTED",
  ]);
});

function patched(file, at, value) {
  const copy = file.bytes.slice();
  copy[at(Buffer.from(copy))] = value;
  return bytes(copy);
}

const stored = zipFile("a.zip", [bundle], { level: 0 });
const directory = (zip) => zip.indexOf("PK\x01\x02");

test.each([
  ["checksum is wrong", patched(stored, (zip) => zip.indexOf("LabAgent"), 0x4d)],
  [
    "checksum is wrong",
    patched(bytes(gzipSync(bundle.bytes, { level: 0 })), (zip) => zip.indexOf("LabAgent"), 0x4d),
  ],
  ["damaged or cut off", bytes(stored.bytes.subarray(0, 900))],
  ["damaged or cut off", bytes(gzipSync(bundle.bytes).subarray(0, 900))],
  ["password", patched(stored, (zip) => directory(zip) + 8, 1)],
  ["limit of 1 GB", patched(stored, (zip) => directory(zip) + 27, 0x7f)],
  ["more than its stated size", patched(zipFile("a.zip", [bundle]), (zip) => directory(zip) + 25, 0)],
  ["nested deeper", [1, 2, 3, 4, 5].reduce((inner) => zipFile("a.zip", [inner]), bundle)],
  ["no evidence", zipFile("a.zip", [textFile("letter.txt", "Hello")])],
  ["7-Zip", bytes(Buffer.from("7z\xbc\xaf", "latin1"))],
  ["not UTF-8 at line", bytes(Buffer.from(textOf(bundle), "latin1"))],
  ["middle of a character", bytes(utf16(`\ufeff${textOf(bundle)}`).subarray(0, 101))],
])("damage is an input error, never a rejection: %s", async (message, file) => {
  expect(await verify([file])).toMatchObject({
    results: [],
    errors: [{ message: expect.stringContaining(message) }],
  });
});
