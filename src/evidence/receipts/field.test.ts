// Honest folders after retention, a crash or a ZIP tool, each beside its altered relatives.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { fixture, textFile, textOf } from "../../../fixtures/cases.ts";
import { filesAt } from "../../../fixtures/folders.ts";
import { findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { HMAC_KEY, PINNED_SIGNER } from "../../../fixtures/receipts.ts";
import { listZip } from "../../intake/zip.ts";

const TRUST = { files: [PINNED_SIGNER], hmacKeys: [{ key: HMAC_KEY }] };
const [PRUNED, TORN] = ["journal-pruned", "audit-torn"].map((name) =>
  filesAt(`field/receipts/${name}`, ".sdd"),
);
const changed = (files, part, change) =>
  files.map((file) => (file.name.includes(part) ? textFile(file.name, change(textOf(file))) : file));
const keeping =
  (...numbers) =>
  (text) =>
    numbers.map((number) => `${text.split("\n")[number]}\n`).join("");
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test.each([
  ["a journal that was begun again", PRUNED, "journal_absent"],
  ["a torn audit line", TORN, "audit_torn"],
  ["the same with CRLF", changed(TORN, "audit/", (text) => text.replaceAll("\n", "\r\n")), "audit_torn"],
])("%s is a notice", async (_, files, notice) => {
  expect(await resultOf(files, TRUST)).toMatchObject({ decision: "VERIFIED", notices: [notice] });
});

test("without the HMAC key, the notice says that the tear's entries are not vouched for", async () => {
  expect(findingsOf(await resultOf(TORN), "audit_torn")[0].message).toContain("only the HMAC key");
});

test.each([
  ["a middle row removed", keeping(0, 2)],
  ["the last row removed", keeping(0, 1)],
  ["only a middle row left", keeping(1)],
  ["the first row edited", (text) => text.replace("received", "refused")],
  ["the first row replaced", (text) => `{"event": "other"}\n${keeping(1, 2)(text)}`],
  ["the remaining row edited", (text) => keeping(2)(text).replace("success", "error")],
  ["no row left", () => ""],
])("a journal with %s fails", async (_, change) => {
  expect((await resultOf(changed(TORN, "journal.jsonl", change), TRUST)).reason_codes).toEqual([
    "journal_mismatch",
  ]);
});

const FRAGMENT = '{"actor": "orchestrator", "details": {"ru';
const OTHER = FRAGMENT.replace("ru", "xx");

test.each([
  ["other torn bytes", (text) => text.replace(FRAGMENT, OTHER)],
  ["more torn bytes", (text) => text.replace(FRAGMENT, `${FRAGMENT}\nmore`)],
  [
    "a digest to match other bytes",
    (text) => text.replace(FRAGMENT, OTHER).replace(sha256(FRAGMENT), sha256(OTHER)),
  ],
  ["no acknowledgement", keeping(0, 1, 2, 3, 4)],
  ["an edited acknowledgement", (text) => text.replace("power cut", "hard luck")],
  ["no record", keeping(0, 1, 2, 3, 5)],
  ["a line removed before it", keeping(0, 1, 3, 4, 5)],
  ["a second torn line", keeping(0, 1, 2, 3, 4, 5, 3)],
])("a tear with %s fails", async (_, change) => {
  expect((await resultOf(changed(TORN, "audit/", change), TRUST)).reason_codes).toContain("audit_broken");
});

test("a name in a ZIP comes from its Unicode Path field while that is current, and else from code page 437", async () => {
  const zip = fixture("field/receipts/sdd-unicode-path.zip");
  expect((await resultOf(zip, TRUST)).decision).toBe("VERIFIED");
  const renamed = Buffer.from(Buffer.from(zip.bytes).toString("latin1").replaceAll("/?", "/_"), "latin1");
  expect(listZip(renamed).filter(({ name }) => name.startsWith(".sdd/a2a-messages/_"))).toHaveLength(3);
  expect(listZip(fixture("field/receipts/cp437.zip").bytes).map(({ name }) => name)).toEqual([
    "Müller-résumé.json",
  ]);
});
