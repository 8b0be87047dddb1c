import { gzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { textFile } from "../../fixtures/cases.ts";
import { committingDraft } from "../../fixtures/documents.ts";
import { inputsOf, sealed } from "../../fixtures/judge.ts";
import { finish } from "../base/job.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { isCase } from "../evidence/case/details.ts";
import { compareCases } from "../evidence/case/views/compare.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "./workspace.ts";

const [invoice, forged] = ["100", "900"].map((total) => textFile("invoice.pdf", `%PDF-1.4 total ${total}`));
const entry = ({ name, bytes }) => ({ name, sha256: sha256Hex(bytes) });
const caseWith = (entries, caseId = "ann") => sealed(committingDraft(entries, caseId));
const ann = await caseWith([entry(invoice)]);
const bo = await caseWith([], "bo");
const cutOff = { name: "bundle.json", bytes: bo.bundle.bytes.slice(0, 2000) };

const inFolder = (folder, ...files) =>
  files.map((file) => ({ ...renamed(folder + file.name, file), contained: true }));

/** `trust` is a manifest or a bare root. Each further argument is one drop. */
function evaluate(trust, ...drops) {
  const files = drops.flatMap((drop, batch) => [drop].flat().map((file) => ({ ...file, batch })));
  const inputs = typeof trust === "string" ? inputsOf(files, [], { root: trust }) : inputsOf(files, [trust]);
  const evidence = inputs.evidence.map((source, index) => ({ ...source, ...files[index] }));
  return new Workspace().evaluate({ ...inputs, evidence });
}

const resultIn = ({ report }) =>
  report.results.find(({ kind, subject }) => kind === "case" && subject === "ann");
const statusIn = (evaluation) => resultIn(evaluation).documents.map(({ status }) => status);

async function expectSameWhenReopened(evaluation, manifest) {
  for (const onlyCase of [undefined, resultIn(evaluation).id]) {
    const bytes = await savedReview(evaluation, NO_REVIEWER, { onlyCase });
    expect(statusIn(await evaluate(manifest, { name: "review.zip", bytes }))).toEqual(statusIn(evaluation));
  }
}

const OUTCOMES = {
  matched: ["SUPPORTED", "PASS", []],
  differs: ["REJECTED", "FAIL", ["DOCUMENT_MISMATCH"]],
  absent: ["INCONCLUSIVE", "INCONCLUSIVE", ["DOCUMENT_NOT_SUPPLIED"]],
};

test.each([
  ["matched", "under another name, in a later drop", [ann.bundle, renamed("scan.bin", invoice)]],
  ["differs", "though the sealed one lies elsewhere", [inFolder("a/", ann.bundle, forged), invoice]],
  ["differs", "though the sealed one lies beside it", [[ann.bundle, forged, renamed("x.bin", invoice)]]],
  [
    "differs",
    "though the sealed one lies below",
    [[...inFolder("a/", ann.bundle, forged), ...inFolder("a/old/", invoice)]],
  ],
  ["differs", "both in a later drop", [ann.bundle, [forged, renamed("x.bin", invoice)]]],
  ...["Invoice.PDF", "invoice.pdf ", "invoice.pdf.", "in\u200bvoice.pdf"].map((name) => [
    "differs",
    `as “${name}”`,
    [[ann.bundle, renamed(name, forged), renamed("x.bin", invoice)]],
  ]),
  [
    "differs",
    "above a case that has its own",
    [[...inFolder("a/", ann.bundle, forged), ...inFolder("a/b/", bo.bundle, invoice)]],
  ],
  ["matched", "though a later drop has a namesake", [[ann.bundle, invoice], forged]],
  [
    "matched",
    "under another name, though a later drop has a namesake",
    [[ann.bundle, renamed("scan.bin", invoice)], forged],
  ],
  [
    "matched",
    "in a neighbour's folder",
    [[...inFolder("a/", ann.bundle), ...inFolder("b/", bo.bundle, invoice)]],
  ],
  [
    "differs",
    "though a neighbour holds the sealed one",
    [[...inFolder("a/", ann.bundle, forged), ...inFolder("b/", bo.bundle, invoice)]],
  ],
  ["absent", "with no file", [ann.bundle]],
  ["absent", "with only a file of another name", [[ann.bundle, renamed("other.pdf", forged)]]],
  ["differs", "loose, in a later drop", [ann.bundle, forged]],
  ["differs", "below the bundle's folder", [[...inFolder("a/", ann.bundle), ...inFolder("a/x/", forged)]]],
  ["differs", "in the current folder", [inFolder("", ann.bundle, forged)]],
  ["differs", "in the bundle's archive", [zipFile("d.zip", [ann.bundle, forged])]],
  ["differs", "in an archive beside it", [inFolder("a/", ann.bundle, zipFile("d.zip", [forged]))]],
  ["differs", "beside a neighbour's archive", [[ann.bundle, forged, zipFile("b.zip", [bo.bundle, forged])]]],
  [
    "differs",
    "when a folder of that name has the same file",
    [inFolder("d/", bo.bundle, forged), inFolder("d/", ann.bundle, forged)],
  ],
  ["absent", "above the bundle's folder", [[...inFolder("a/x/", ann.bundle), ...inFolder("a/", forged)]]],
  ["absent", "above the current folder", [[...inFolder("", ann.bundle), ...inFolder("../b/", forged)]]],
  [
    "absent",
    "in a neighbour's folder",
    [[...inFolder("a/", ann.bundle), ...inFolder("b/", bo.bundle, forged)]],
  ],
  [
    "absent",
    "in another folder of that name",
    [inFolder("d/", ann.bundle), inFolder("d/", bo.bundle, forged)],
  ],
  [
    "absent",
    "in another archive of that name",
    [[zipFile("d.zip", [ann.bundle]), zipFile("d.zip", [forged])]],
  ],
  ["absent", "loose, beside two cases", [[ann.bundle, bo.bundle, forged]]],
  [
    "absent",
    "loose, beside an archived case that lacks it",
    [ann.bundle, zipFile("b.zip", [bo.bundle]), forged],
  ],
  [
    "absent",
    "below, beside another case",
    [[...inFolder("a/", ann.bundle), ...inFolder("a/b/", bo.bundle, forged)]],
  ],
  [
    "absent",
    "below, beside a cut-off case",
    [[...inFolder("a/", ann.bundle), ...inFolder("a/b/", cutOff, forged)]],
  ],
])("%s: %s", async (status, _, drops) => {
  const evaluation = await evaluate(ann.manifest, ...drops);
  const { decision, checks } = resultIn(evaluation);
  const check = checks.find(({ id }) => id === "documents");
  expect(statusIn(evaluation)).toEqual([status]);
  expect([decision, check.status, check.findings.map(({ code }) => code)]).toEqual(OUTCOMES[status]);
  await expectSameWhenReopened(evaluation, ann.manifest);
});

test.each([
  ["a corrected version is no forgery", [entry(invoice), entry(forged)], ["absent", "matched"]],
  ["one document is not another", [entry(invoice), entry(renamed("b.pdf", forged))], ["differs", "matched"]],
  [
    "a digest may have a prefix and capitals",
    [{ sha256: `SHA256:${entry(forged).sha256.toUpperCase()}` }],
    ["matched"],
  ],
  ["a malformed digest accuses no file", [{ name: "invoice.pdf", sha256: "12" }], ["absent"]],
  ["a lone entry is checked", entry(invoice), ["differs"]],
])("%s", async (_, entries, statuses) => {
  const { bundle, manifest } = await caseWith(entries);
  expect(statusIn(await evaluate(manifest, [bundle, forged]))).toEqual(statuses);
});

test.each([
  ["another case", bo.bundle],
  ["a cut-off case", cutOff],
])("%s in the folder does not make a swapped invoice pass", async (_, decoy) => {
  const files = [ann.bundle, forged, renamed("x.bin", invoice), renamed("decoy.json", decoy)];
  const result = resultIn(await evaluate(ann.manifest, inFolder("a/", ...files)));
  expect(result).toMatchObject({
    decision: "INCONCLUSIVE",
    open_questions: [{ code: "DOCUMENT_NOT_SUPPLIED" }],
  });
});

test("two honest cases share a folder, though both call their document invoice.pdf", async () => {
  const cy = await caseWith([entry(forged)], "cy");
  const files = [ann.bundle, renamed("invoice (1).pdf", invoice), renamed("cy.json", cy.bundle), forged];
  const { report } = await new Workspace().evaluate(inputsOf(files, [ann.manifest, cy.manifest]));
  expect(report.results.filter(({ kind }) => kind === "case").map(({ decision }) => decision)).toEqual([
    "SUPPORTED",
    "SUPPORTED",
  ]);
});

test("sealing the forgery as a second version does not let it stand in for the first", async () => {
  const { bundle, manifest } = await caseWith([entry(invoice), entry(forged)]);
  expect(statusIn(await evaluate(manifest, [bundle, forged, renamed("x.bin", invoice)]))).toEqual([
    "absent",
    "matched",
  ]);
  const asSealed = [
    ...inFolder("", bundle),
    ...inFolder("documents/", invoice),
    ...inFolder("documents-2/", forged),
  ];
  expect(statusIn(await evaluate(manifest, asSealed))).toEqual(["matched", "matched"]);
});

describe.each([
  ["two folders", (file, folder) => inFolder(folder, ann.bundle, file)],
  ["two folders of one name", (file) => inFolder("delivery/", ann.bundle, file)],
  ["two archives", (file) => zipFile("delivery.zip", [ann.bundle, file])],
  ["two drops of loose files", (file) => [ann.bundle, file]],
])("a swapped invoice stays rejected beside the true submission, in %s", (_, submission) => {
  test.each([
    [
      [forged, invoice],
      ["REJECTED", "SUPPORTED"],
    ],
    [
      [invoice, forged],
      ["SUPPORTED", "REJECTED"],
    ],
  ])("order %#", async (files, decisions) => {
    const evaluation = await evaluate(
      ann.manifest,
      ...files.map((file, index) => submission(file, `${index}/`)),
    );
    const cases = [...evaluation.allDetails.values()].filter(isCase);
    expect(cases.map(({ result }) => result.decision)).toEqual(decisions);
    const { summary, after, documents } = finish(compareCases(cases[0].verified, cases[1].verified));
    expect([summary, after.standing]).toEqual(["1 document differs.", "differs"]);
    expect(documents).toMatchObject([
      { name: "invoice.pdf", before: { status: "matched" }, after: { status: "differs" } },
    ]);
    const bytes = await savedReview(evaluation, NO_REVIEWER);
    const { report } = await evaluate(ann.manifest, { name: "review.zip", bytes });
    expect(report.results.filter(({ kind }) => kind === "case").map(({ decision }) => decision)).toEqual(
      decisions,
    );
  });
});

describe("a document of any kind is matched, is not called skipped, and is saved", () => {
  const letter = textFile("letter.txt", "Dear reviewer, here it is.");
  const withHex = textFile("ledger.txt", `Entry ${"ab".repeat(32)} was booked.`);
  const scans = zipFile("scans.zip", [letter, textFile("broken.json", "{ nope")]);
  test.each([
    scans,
    zipFile("ledgers.zip", [letter, withHex]),
    renamed("cut.zip", { bytes: scans.bytes.slice(0, 60) }),
    { name: "invoice.docx", bytes: zipSync({ "[Content_Types].xml": letter.bytes }) },
    { name: "letter.txt.gz", bytes: gzipSync(letter.bytes) },
    textFile("scans.rar", "Rar!\x1a and more"),
    textFile("invoice.json", '{"total": 100}'),
    textFile("empty.txt", ""),
    withHex,
  ])("$name", async (file) => {
    const { bundle, manifest, root } = await caseWith([entry(file)]);
    // A root with no case id is held back while an unread file could be another case.
    for (const drops of [[bundle, file], [zipFile("delivery.zip", [bundle, file])]]) {
      const evaluation = await evaluate(root, ...drops);
      const { errors, notes, inputs } = evaluation.report;
      expect([resultIn(evaluation).decision, statusIn(evaluation), errors, notes]).toEqual([
        "SUPPORTED",
        ["matched"],
        [],
        [],
      ]);
      expect(inputs.map(({ sha256 }) => sha256)).toContain(entry(file).sha256);
      await expectSameWhenReopened(evaluation, manifest);
    }
  });

  test("a changed ZIP differs", async () => {
    const { bundle, manifest } = await caseWith([entry(scans)]);
    const evaluation = await evaluate(manifest, zipFile("d.zip", [bundle, zipFile("scans.zip", [letter])]));
    expect(statusIn(evaluation)).toEqual(["differs"]);
    await expectSameWhenReopened(evaluation, manifest);
  });

  test("but a secret is not reported for its name alone, nor a cut-off case excused", async () => {
    const { bundle, manifest } = await caseWith([entry(renamed(withHex.name, letter)), entry(cutOff)]);
    const evaluation = await evaluate(manifest, [bundle, withHex, renamed("cut.json", cutOff)]);
    expect(JSON.stringify(evaluation.report)).not.toContain(entry(withHex).sha256);
    expect(evaluation.report.errors.map(({ input }) => input)).toEqual(["cut.json"]);
  });
});
