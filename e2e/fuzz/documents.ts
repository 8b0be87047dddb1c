// A document may hold any bytes. The sealed one always matches, and a changed one never does.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { fixture, textFile } from "../../fixtures/cases.ts";
import { committingDraft } from "../../fixtures/documents.ts";
import { sealed } from "../../fixtures/judge.ts";
import { workbookFile } from "../../fixtures/workbooks.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick, UNDATED } from "./mutate.ts";

const digestOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
const letter = textFile("letter.txt", "Dear reviewer,\r\nthe invoice is enclosed.\r\n");

const DOCUMENTS = [
  renamed("invoice.pdf", fixture("disputes/purchase/clean/delivery/invoice.pdf")),
  letter,
  textFile("invoice.json", '{"number": "INV-1", "lines": [{"sku": "SWAB", "net": 0.3}]}'),
  textFile("Rechnung März.csv", "Artikel;Betrag\r\nSWAB;0,30\r\n"),
  zipFile("scans.zip", [letter], UNDATED),
  { name: "scan.txt.gz", bytes: gzipSync(letter.bytes) },
  await workbookFile("lines.xlsx", { Lines: [["SWAB", 0.3]] }),
];

const DELIVERIES = [
  (files) => files,
  (files) => files.map((file) => ({ ...renamed(`mail/${file.name}`, file), contained: true })),
  (files) => [zipFile("mail.zip", files, UNDATED)],
];

export const documents = {
  share: 10,
  batch: 100,
  make(random) {
    const { name, bytes } = pick(random, DOCUMENTS);
    const sent = mutated(bytes, random, name.endsWith(".json"));
    const committed = digestOf(pick(random, [bytes, sent]));
    return { name, sent, committed, deliver: pick(random, DELIVERIES), withViews: random(8) === 0 };
  },
  async check({ name, sent, committed, deliver, withViews }) {
    const { bundle, manifest } = await sealed(committingDraft([{ name, sha256: committed }]));
    const evidence = deliver([bundle, { name, bytes: sent }]);
    const { report } = await evaluated({ evidence, trust: [manifest], withViews });
    const [{ decision, documents }] = report.results;
    const { status } = documents[0];
    if (digestOf(sent) === committed)
      assert.deepEqual([decision, status, report.errors], ["SUPPORTED", "matched", []]);
    // A file that cannot be read, or that may be a secret, accuses no one.
    else if (report.errors.length > 0 || report.notes.some(({ message }) => message.includes("was dropped")))
      assert.notEqual(status, "matched");
    else assert.deepEqual([decision, status], ["REJECTED", "differs"]);
    return endingOf(report);
  },
};
