// Texts that are not evidence: none spoils a result, none is quoted, and no secret in one is kept.
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { zipFile } from "../../fixtures/archives.ts";
import { fixture, textFile, textOf } from "../../fixtures/cases.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { PINNED_SIGNER } from "../../fixtures/receipts.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { verify } from "../index.ts";
import { exitStatus } from "../report/outcome.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "../verify/workspace.ts";

const letters = (name) => fixture(`field/deliveries/letters/${name}`);
const [bundle, manifest] = [letters("a/bundle.json"), letters("manifest.json")];
const HASH = "5f3c".repeat(16);

test.each([
  ["a cover letter", textOf(letters("a/cover.txt"))],
  ["portal settings", textOf(letters("g/portal.txt"))],
  ["an e-mail", `From: Tr0ub4dor\nSubject: case root\n\nRoot: ${HASH}\n`],
  ["a letter around one row", `Dear Tr0ub4dor,\n\ncase-A,${HASH}\n\nRegards`],
  ["a letter with commas", `Dear Tr0ub4dor, as promised, ${HASH}\n`],
  ["a README", `# Tr0ub4dor\n\nCheck the file against this\ncase, the root is below.\n\n    ${HASH}\n`],
  ["sha256sum's list", `${HASH}  Tr0ub4dor.json\n${HASH} *README\n`],
  ["BSD's list", `SHA256 (Tr0ub4dor.json) = ${HASH}\n`],
  ["PowerShell's list", `"Algorithm","Hash","Path"\n"SHA256","${HASH}","C:\\Tr0ub4dor"\n`],
  ["a headed list of files", `id,sha256\nTr0ub4dor.pdf,${HASH}\n`],
  ["git's log", `commit ${HASH.slice(0, 40)}\nAuthor: Tr0ub4dor\n`],
  ["a log in columns", `10:00,info,Tr0ub4dor,${HASH}\n`.repeat(3000)],
])("%s is skipped, and none of it is quoted", async (_, text) => {
  const report = await verify([bundle, textFile("x.txt", text)], { files: [manifest] });
  expect(exitStatus(report)).toBe(0);
  expect(report.notes).toMatchObject([{ input: "x.txt", kind: "skipped" }]);
  expect(JSON.stringify(report)).not.toMatch(/Tr0ub4dor|5f3c5f3c|Dear/);
  expect(report.notes[0].message).not.toContain("“");
});

test("a table with unclear columns is an error only when it is given as trust", async () => {
  const table = zipFile("t.zip", [textFile("t.csv", `7,c-1,${HASH}`)]);
  expect((await verify([bundle, table], { files: [manifest] })).errors).toEqual([]);
  expect((await verify([bundle], { files: [manifest, table] })).errors).toMatchObject([
    { message: expect.stringContaining("Add a heading row") },
  ]);
});

describe("a saved review", () => {
  const PEM = `-----BEGIN EC PRIVATE KEY-----\n${HASH}\n-----END EC PRIVATE KEY-----\n`;
  const CERTIFICATE = `-----BEGIN CERTIFICATE-----\n${`${"A".repeat(64)}\n`.repeat(30)}-----END CERTIFICATE-----\n`;

  async function saved(evidence) {
    const evaluation = await new Workspace().evaluate(inputsOf(evidence, [manifest]));
    expect(evaluation.report.results[0].decision).toBe("SUPPORTED");
    const entries = Object.values(unzipSync(await savedReview(evaluation, NO_REVIEWER)));
    return entries.map((bytes) => textOf({ bytes }).replaceAll("\0", "")).join();
  }

  test.each([
    ["a key after a certificate", textFile("server.pem", CERTIFICATE + PEM)],
    ["a key after a public key", textFile("pair.pem", textOf(PINNED_SIGNER) + PEM)],
    [
      "a key in UTF-16",
      { name: "k.txt", bytes: Buffer.from(`\ufeff[tls]\n${CERTIFICATE}${PEM}`, "utf16le") },
    ],
    ["a key far into a log", textFile("run.log", "started\n".repeat(131_070) + PEM)],
    ["a key in other JSON", textFile("account.json", JSON.stringify({ private_key: PEM }))],
    ["a key in broken JSON", textFile("account.json", JSON.stringify({ private_key: PEM }).slice(0, -2))],
    ["a key in a PDF", textFile("a.pdf", `%PDF-1.4\n${PEM}`)],
    ["a key below a list of roots", textFile("roots.csv", `case,root\nc-1,${"a1".repeat(32)}\n${PEM}`)],
    ["an HMAC key in a note", textFile("note.txt", `Use this for the receipts:\n${HASH}\n`)],
    ["an HMAC key beside a root", textFile("note.txt", `The root follows. Our key is\n${HASH}\n`)],
    ["an HMAC key as a row", textFile("note.txt", `HMAC key,${HASH}\n`)],
    [
      "an HMAC key among roots",
      textFile("note.csv", `case,root\nc-1,${"a1".repeat(32)}\naudit.key,${HASH}\n`),
    ],
    ["an HMAC key in settings", textFile(".env", "PORT=80\nAUDIT_KEY=own-5f3c5f3c\n")],
    ["an HMAC key in JSON", textFile("settings.json", `{"hmac_key": "${HASH}"}`)],
    ["an HMAC key of the operator's making", textFile("pasted text", "own-5f3c5f3c\n")],
  ])("keeps nothing of %s, loose or in a ZIP", async (_, file) => {
    for (const evidence of [[bundle, file], [zipFile("mail.zip", [bundle, file], { level: 0 })]]) {
      const text = await saved(evidence);
      expect(text).not.toContain("5f3c5f3c");
      expect(text).not.toContain(sha256Hex(file.bytes));
    }
  });

  test("keeps a letter that quotes a root, and a checksum list", async () => {
    const text = await saved([bundle, letters("a/cover.txt"), textFile("SUMS", `${HASH}  bundle.json\n`)]);
    expect(text).toContain("Dear reviewer");
    expect(text).toContain(HASH);
  });
});
