// Deliveries with several things open at once, as they really arrive.
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { fixture, jsonFile, parseKeepingFloats, textFile, textOf } from "../../fixtures/cases.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import {
  HMAC_KEY,
  PINNED_SIGNER,
  sddFiles,
  statesOf,
  WRITER_KEY,
  writeSdd,
} from "../../fixtures/receipts.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { htmlReport } from "../export/html-report.ts";
import { reportOn } from "../export/one-result.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { verify } from "../index.ts";
import { exitStatus } from "../report/outcome.ts";
import { totalsOf } from "../report/totals.ts";
import { withNote } from "../review/record.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { Workspace } from "./workspace.ts";

const inFolder = (folder) => (names) =>
  names.split(" ").flatMap((name) => filesAt(`field/deliveries/${folder}`, name));

/** The decisions, the discrepancies and the exit status. */
async function outcome(evidence, trust) {
  const report = await verify(evidence, trust);
  const decided = report.results.filter(({ advisory, decision }) => !advisory && decision);
  return [
    decided.map(({ decision }) => decision).join(" "),
    report.reconciliation.map(({ kind }) => kind).join(" "),
    exitStatus(report),
  ];
}

async function opened(evidence, trustFiles, settings) {
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(evidence, trustFiles, settings));
  const all = [...allDetails.values()];
  return {
    all,
    rows: (reviewer = NO_REVIEWER) =>
      Papa.parse(queueCsv(report, all, reviewer), { header: true, skipEmptyLines: true }).data,
    htmlOf: (details) =>
      htmlReport(reportOn(report, [details]), [details], { reviewer: NO_REVIEWER, withPayloads: false }),
  };
}

test.each([
  ["stand-in", "task", "trust.json", { caseId: "case-A" }, ["", "no-bundle", 2]],
  ["stand-in", "task", "manifest.json trust.json", {}, ["", "no-bundle", 2]],
  ["stand-in", "task", "trust.json manifest.json", {}, ["", "no-bundle", 2]],
  ["stand-in", "task", "trust.json", { caseId: "case-Z" }, ["", "no-bundle", 2]],
  ["receipts-in-second-file", "in", "manifest.json", {}, ["SUPPORTED", "", 0]],
  ["stray-exchanges", "in", "manifest.json", {}, ["SUPPORTED", "", 2]],
  ["lone-root", "A-cut.json B.json", "manifest-A.json", {}, ["UNANCHORED", "not-listed unread-bundle", 2]],
  [
    "lone-root",
    "A-cut.json B.json",
    "manifest-A.json",
    { caseId: "case-A" },
    ["UNANCHORED", "not-listed unread-bundle", 2],
  ],
  ["lone-root", "A.json B-disclosure.json", "manifest-A.json", {}, ["SUPPORTED UNANCHORED", "not-listed", 2]],
  [
    "lone-root",
    "A.json B-disclosure.json",
    "manifest-A.json",
    { caseId: "case-A" },
    ["SUPPORTED UNANCHORED", "not-listed", 2],
  ],
  [
    "lone-root",
    "A-cut.json B-disclosure.json",
    "manifest-A.json",
    {},
    ["UNANCHORED", "not-listed unread-bundle", 2],
  ],
  ["lone-root", "B.json", "manifest-A.json", {}, ["REJECTED", "", 1]],
])("%s: %s with %s %j", async (folder, evidence, trust, settings, expected) => {
  const files = inFolder(folder);
  expect(await outcome(files(evidence), { files: files(trust), ...settings })).toEqual(expected);
});

test("a root without a case id finds its own bundle among others, and no other", async () => {
  const files = inFolder("lone-root");
  const root = JSON.parse(textOf(files("manifest-A.json")[0])).case_merkle_root;
  expect((await outcome(files("B.json A.json"), { root }))[0]).toBe("UNANCHORED SUPPORTED");
  expect((await outcome(files("A-cut.json B.json"), { root }))[0]).toBe("UNANCHORED");
});

test("disclosures alone decide no case", async () => {
  const files = inFolder("stand-in");
  expect(totalsOf(await verify(files("q"), { files: files("roots.csv") }))).toMatchObject({
    tone: "plain",
    sentence: "No case was decided: 2 disclosures included.",
  });
});

describe("the expected issuer", () => {
  const files = inFolder("card-beside-task");
  const decisionsFor = async (evidence, names) => {
    const { results } = await verify(files(evidence), {
      files: files("manifest.json te-trust.json keys.json"),
      ...names,
    });
    const card = results.find(({ kind }) => kind === "capability-card");
    return [results[0].decision, card?.reason_codes.includes("issuer_mismatch")];
  };
  const { issuer } = JSON.parse(textOf(files("card.json")[0])).card;

  test.each([
    ["in", { expectedAuthority: "freight.example" }, ["REJECTED", undefined]],
    [
      "in card.json",
      { expectedCardIssuer: "freight.example", expectedAuthority: "freight.example" },
      ["REJECTED", issuer !== "freight.example"],
    ],
    ["in card.json", { expectedCardIssuer: issuer }, ["SUPPORTED", false]],
    ["in card.json", { expectedCardIssuer: "someone.else" }, ["SUPPORTED", true]],
    ["in card.json", { expectedCardIssuer: issuer, expectedAuthority: "someone.else" }, ["REJECTED", false]],
  ])("%s with %j", async (evidence, names, expected) => {
    expect(await decisionsFor(evidence, names)).toEqual(expected);
  });
});

describe("a second file", () => {
  const files = inFolder("receipts-in-second-file");
  const trust = { files: files("manifest.json") };
  const [events] = files("in/events.json");
  const { a2a_exchanges, receipts } = parseKeepingFloats(files("in/exchanges.json")[0]);

  test("may hold only receipts", async () => {
    const parts = [jsonFile("in/r.json", { receipts }), events, jsonFile("in/x.json", { a2a_exchanges })];
    expect(await outcome(parts, trust)).toEqual(["SUPPORTED", "", 0]);
  });

  test("in another folder joins by its hashes", async () => {
    const apart = jsonFile("exchanges/x.json", { a2a_exchanges, receipts });
    expect(await outcome([events, apart], trust)).toEqual(["SUPPORTED", "", 0]);
  });

  test("that was altered is not displaced by a sound one elsewhere", async () => {
    const altered = a2a_exchanges.map((exchange) => ({ ...exchange, agent: "Other" }));
    const parts = [
      jsonFile("other/x.json", { a2a_exchanges, receipts }),
      events,
      jsonFile("in/x.json", { a2a_exchanges: altered, receipts }),
    ];
    expect((await outcome(parts, trust))[0]).toBe("REJECTED");
  });
});

describe("the folders of two installations", () => {
  const OTHER_KEY = textFile("other.key", "f".repeat(64));
  const under = (folder, files) => files.map((file) => renamed(`${folder}/${file.name}`, file));
  const both = [
    ...under("ours", sddFiles("normal")),
    ...under("theirs", writeSdd([["task-9", statesOf(3)]], {}, textOf(OTHER_KEY))),
  ];

  test.each([
    ["both keys", [{ key: OTHER_KEY }, { key: HMAC_KEY }], ["VERIFIED VERIFIED", "", 0]],
    ["a key for one folder", [{ key: HMAC_KEY, folder: "./ours/" }], ["VERIFIED UNANCHORED", "", 3]],
    ["a key that fits one folder", [{ key: HMAC_KEY }], ["VERIFIED UNANCHORED", "", 2]],
    [
      "the wrong key for a folder",
      [{ key: HMAC_KEY, folder: "theirs/.sdd" }],
      ["UNANCHORED REJECTED", "", 1],
    ],
    ["a key for no open folder", [{ key: HMAC_KEY, folder: "our" }], ["UNANCHORED UNANCHORED", "", 2]],
  ])("with %s", async (_, hmacKeys, expected) => {
    expect(await outcome(both, { hmacKeys })).toEqual(expected);
  });

  test("a folder that no key fits is not verified by its signer alone", async () => {
    const trust = { files: [PINNED_SIGNER, WRITER_KEY], hmacKeys: [{ key: HMAC_KEY }] };
    expect(await outcome(both, trust)).toEqual(["VERIFIED UNANCHORED", "", 2]);
  });
});

describe("what is filed", () => {
  const lone = inFolder("lone-root");

  test("two files of one name each have their own digest", async () => {
    const files = inFolder("same-name");
    const { all, rows, htmlOf } = await opened(files("d.zip"), files("manifest.json"));
    const cases = all.filter(({ result }) => result.kind === "case");
    const digests = cases.map(({ verified }) => verified.result.input_sha256[0]);
    expect(new Set(digests).size).toBe(2);
    expect(cases.map(({ result }) => result.id)).toEqual(digests.map((digest) => digest.slice(0, 16)));
    expect(rows().map((row) => row.file_sha256)).toEqual(digests.map((digest) => `sha256:${digest}`));
    expect(digests.map((digest) => htmlOf(cases[0]).includes(digest))).toEqual([true, false]);
  });

  test("only the bundle that is not listed is flagged, whatever it is called", async () => {
    const bundles = lone("A.json B.json").map((file) => renamed("bundle.json", file));
    const { rows } = await opened(bundles, lone("manifest-A.json"));
    expect(rows().map((row) => [row.subject, row.reconciliation, row.file_sha256])).toEqual([
      ["case-A", "", `sha256:${sha256Hex(bundles[0].bytes)}`],
      ["case-B", "not-listed", `sha256:${sha256Hex(bundles[1].bytes)}`],
    ]);
  });

  test("a report says that roots conflict, and not that none was given", async () => {
    const rival = textFile("roots.csv", `case,root\ncase-A,${"ab".repeat(32)}`);
    const { all, rows, htmlOf } = await opened(lone("A.json B.json"), [...lone("manifest-A.json"), rival]);
    expect(htmlOf(all[0])).toMatch(/None was used\..*give different roots/s);
    expect(htmlOf(all[0])).not.toContain("case-B");
    expect(rows()[0].reconciliation).toBe("conflicting-roots");
  });

  test("a report lists only the trust that bears on its result", async () => {
    const trust = [PINNED_SIGNER, fixture("a2a/flow-keys.jwks.json"), ...lone("manifest-A.json")];
    const { all, htmlOf } = await opened([zipFile("r.zip", sddFiles("normal")), ...lone("A.json")], trust);
    const [ofCase, ofThread] = ["case", "receipts"].map((kind) =>
      htmlOf(all.find(({ result }) => result.kind === kind)),
    );
    expect(ofThread).toContain("receipt-signer-key");
    expect(ofThread).not.toMatch(/agent-card-key|manifest-A/);
    expect(ofCase).not.toMatch(/-key|r\.zip/);
  });

  test("a cut-off bundle and a bad row are told from a missing one", async () => {
    const list = textFile(
      "roots.csv",
      `case,root\ncase-A,${"ab".repeat(32)}\ncase-B,abc\ncase-C,${"cd".repeat(32)}`,
    );
    const { rows } = await opened(lone("A-cut.json B.json"), [list]);
    expect(
      rows().flatMap((row) => (row.subject ? [[row.subject, row.decision, row.reconciliation]] : [])),
    ).toEqual([
      ["case-B", "UNANCHORED", "unread-root"],
      ["case-A", "INPUT_ERROR", "unread-bundle"],
      ["case-C", "NO_BUNDLE", "no-bundle"],
    ]);
  });

  test.each([
    ["lab; -120 EUR", "lab; -120 EUR"],
    ["lab;-120.50 EUR, +3 days, @Sam (billing)", "lab;-120.50 EUR, +3 days, @Sam (billing)"],
    ["lab;-1+cmd|x", "lab;'-1+cmd|x"],
    ["lab;=A1", "lab;'=A1"],
    ["-120 EUR", "'-120 EUR"],
  ])("the note %s is in the CSV as %s", async (notes, expected) => {
    const { all, rows } = await opened(lone("A.json"), []);
    const reviewer = withNote(NO_REVIEWER, all[0].result.id, { author: "Ann", date: "2026-01-05" }, notes);
    expect(rows(reviewer)[0].notes).toBe(expected);
  });
});
