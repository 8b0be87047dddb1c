import fc from "fast-check";
import { gunzipSync, gzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { renamed, zipFile } from "../../../fixtures/archives.ts";
import { jsonFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { errorsOf, findingsOf, inputsOf, resultOf } from "../../../fixtures/judge.ts";
import {
  cardTrustFile,
  HMAC_KEY,
  PINNED_SIGNER,
  receiptFixture,
  receiptVectors,
  sddFiles,
  statesOf,
  WRITER_KEY,
  writeSdd,
} from "../../../fixtures/receipts.ts";
import { finish } from "../../base/job.ts";
import { htmlReport } from "../../export/html-report.ts";
import { verify } from "../../index.ts";
import { listZip } from "../../intake/zip.ts";
import { exitStatus } from "../../report/outcome.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { savedReview } from "../../review/save.ts";
import { Workspace } from "../../verify/workspace.ts";

const NORMAL = sddFiles("normal");
const TRUST = { files: [PINNED_SIGNER], hmacKeys: [{ key: HMAC_KEY }] };
const SECRET = textOf(HMAC_KEY).trim();

const changed = (files, ending, change) =>
  files.map((file) => (file.name.endsWith(ending) ? textFile(file.name, change(textOf(file))) : file));
const without = (files, ...parts) => files.filter(({ name }) => !parts.some((part) => name.includes(part)));
const decisions = async (files, trust = {}) =>
  (await verify(files, trust)).results.map(({ subject, decision, reason_codes }) => [
    subject,
    decision,
    ...reason_codes,
  ]);
const statusOf = ({ checks }, wanted) => checks.find(({ id }) => id === wanted).status;

describe("listing threads", () => {
  test("every thread of a folder gets a result", async () => {
    expect(await decisions(sddFiles("interleaved"), TRUST)).toEqual([
      ["lane-north_01", "VERIFIED"],
      ["lane-south_02", "VERIFIED"],
    ]);
  });

  test.each([
    ["its mirrors", [], "task-b"],
    ["its journal", ["audit/"], "task-b"],
    ["the spine alone", ["audit/", "-task-b/"], "task-b (task id unknown)"],
  ])("a thread that was removed whole is found by %s", async (_, alsoGone, subject) => {
    const folder = writeSdd([
      ["task-a", statesOf(2)],
      ["task-b", statesOf(3)],
    ]);
    expect(await decisions(without(folder, "a2a-messages/task-b/", ...alsoGone))).toEqual([
      ["task-a", "UNANCHORED"],
      [subject, "REJECTED", "receipt_missing"],
    ]);
  });

  test("a task whose receipts another task overwrote is listed", async () => {
    expect(await decisions(sddFiles("slug-collision"))).toEqual([
      ["tenant-harbour-logistics-0002", "UNANCHORED"],
      ["tenant-harbour-logistics (task id unknown)", "REJECTED", "receipt_missing"],
    ]);
  });

  test("a chosen thread needs a folder, and a folder needs a thread", async () => {
    expect(await errorsOf(receiptFixture("cards/valid.json"), { thread: "x" })).toEqual([
      expect.stringContaining("No .sdd folder"),
    ]);
    const other = textFile(".sdd/audit/2026-01-01.jsonl", "");
    expect(await errorsOf(other)).toEqual([expect.stringContaining("holds no message receipts")]);
    expect(await errorsOf(renamed("0000.json", NORMAL[0]))).toEqual([
      expect.stringContaining("Open its .sdd folder"),
    ]);
  });
});

describe("folders as they arrive", () => {
  const moved = (prefix) => NORMAL.map((file) => renamed(file.name.replace(".sdd/", prefix), file));
  const resaved = (save) => NORMAL.map((file) => ({ name: file.name, bytes: save(textOf(file)) }));

  test.each([
    ["in its parent", moved("project/.sdd/")],
    ["renamed", moved("evidence/")],
    ["zipped", [zipFile("mail.zip", NORMAL)]],
    ["zipped from inside", [zipFile("mail.zip", moved(""))]],
    ["with Windows line endings", resaved((text) => Buffer.from(text.replaceAll("\n", "\r\n")))],
    ["with byte-order marks", resaved((text) => Buffer.from(`\ufeff${text}`))],
    ["as UTF-16", resaved((text) => Buffer.from(`\ufeff${text}`, "utf16le"))],
    [
      "with lock files and other runs",
      [...NORMAL, textFile(".sdd/runs/other/journal.jsonl", "{"), textFile(".sdd/x.lock", "")],
    ],
    [
      "with the audit log archived",
      NORMAL.map((file) =>
        file.name.includes("audit/")
          ? { name: ".sdd/audit/archive/2026-09-21.jsonl.gz", bytes: gzipSync(file.bytes) }
          : file,
      ),
    ],
  ])("%s", async (_, files) => {
    const result = await resultOf(files, TRUST);
    expect(result).toMatchObject({ decision: "VERIFIED", notices: [] });
    expect(statusOf(result, "audit-tags")).toBe("PASS");
  });

  test("with its names decomposed, as macOS stores them", async () => {
    const folder = without(writeSdd([["caf\u00e9", statesOf(2)]]), "audit/");
    const files = folder.map((file) => renamed(file.name.normalize("NFD"), file));
    expect(files).not.toEqual(folder);
    expect(await resultOf(files, { hmacKeys: [{ key: HMAC_KEY }] })).toMatchObject({
      decision: "VERIFIED",
      notices: [],
    });
  });

  test("with an archive unpacked beside itself, and a stray copy of a day", async () => {
    const files = sddFiles("input-required");
    const archive = files.find(({ name }) => name.endsWith(".gz"));
    const copies = [archive.name.slice(0, -3), ".sdd/audit/2026-09-21 - Copy.jsonl"].map((name) => ({
      name,
      bytes: gunzipSync(archive.bytes),
    }));
    expect((await resultOf([...files, ...copies], TRUST)).decision).toBe("VERIFIED");
  });

  test("its receipts alone are an input error", async () => {
    expect(await errorsOf(NORMAL.slice(0, 3))).toEqual([
      expect.stringContaining("Open the whole .sdd folder"),
    ]);
  });

  test("two folders of one name keep the files that they have in common", async () => {
    const inputs = inputsOf([...NORMAL, ...sddFiles("receipt-extra-member")]);
    const evidence = inputs.evidence.map((file, index) => ({
      ...file,
      batch: Number(index >= NORMAL.length),
    }));
    const { report } = await new Workspace().evaluate({ ...inputs, evidence });
    expect(report.results.map(({ reason_codes, notices }) => [...reason_codes, ...notices])).toEqual([
      [],
      ["unsigned_members"],
    ]);
    expect((await new Workspace().evaluate(inputs)).report).toMatchObject({
      results: [],
      errors: [{ message: expect.stringContaining("one at a time") }],
    });
  });

  test("a file that we cannot read is our trouble, and rejects nothing", async () => {
    const inputs = inputsOf(NORMAL);
    inputs.evidence[1].read = () => Promise.reject(new Error("locked"));
    const { report } = await new Workspace().evaluate(inputs);
    expect(report.results).toEqual([]);
    expect(report.errors.at(-1).message).toBe("Not verified: one of its files could not be read.");
  });
});

describe("secrets", () => {
  const identity = textFile(".sdd/a2a-identity/a2a-message-identity-key.pem", "not even a PEM: hunter2");

  test("the private key is never read", async () => {
    const inputs = inputsOf([...NORMAL, identity]);
    inputs.evidence.at(-1).read = () => expect.unreachable();
    const { report } = await new Workspace().evaluate(inputs);
    expect(report).toMatchObject({
      errors: [],
      results: [{ decision: "UNANCHORED" }],
      notes: [{ input: identity.name }],
    });
  });

  test("neither key reaches a report or a saved review, which opens whole", async () => {
    const zip = zipFile(
      "mail.zip",
      [...NORMAL, identity, renamed("audit.key", HMAC_KEY), renamed("notes (1).txt", HMAC_KEY)],
      { level: 0 },
    );
    const bodies = { 0: receiptFixture("cases/normal/bodies/a-0000.json") };
    const evaluation = await new Workspace().evaluate(
      inputsOf(zip, [PINNED_SIGNER], { hmacKeys: [{ key: HMAC_KEY }], bodies }),
    );
    const review = await savedReview(evaluation, NO_REVIEWER);
    const written = [
      JSON.stringify(evaluation.report),
      htmlReport(evaluation.report, [...evaluation.allDetails.values()], {
        reviewer: NO_REVIEWER,
        withPayloads: true,
      }),
      ...listZip(review).map((entry) => textOf({ bytes: finish(entry.read()) })),
    ].join();
    for (const secret of [SECRET, "hunter2", receiptVectors.worked_example.lineage_key_hex])
      expect(written).not.toContain(secret);
    const reopened = await new Workspace().evaluate({
      ...inputsOf({ name: "review.zip", bytes: review }),
      adopted: { "review:evidence:0": "own-records" },
    });
    expect(reopened.report.results).toMatchObject([
      { id: evaluation.report.results[0].id, decision: "VERIFIED" },
    ]);
    expect(statusOf(reopened.report.results[0], "bodies")).toBe("INCONCLUSIVE");
  });

  test("a wrong tag never comes with the right one", async () => {
    const findings = findingsOf(await resultOf(sddFiles("spine-hmac-edited"), TRUST));
    expect(findings.map(({ code, recomputed }) => [code, recomputed])).toEqual([["spine_hmac", undefined]]);
  });
});

describe("trust", () => {
  test("each input alone anchors, and what it would add is said without it", async () => {
    const [pinned, keyed] = [
      await resultOf(NORMAL, { files: [PINNED_SIGNER] }),
      await resultOf(NORMAL, { hmacKeys: [{ key: HMAC_KEY }] }),
    ];
    expect([pinned.decision, keyed.decision]).toEqual(["VERIFIED", "VERIFIED"]);
    const unchecked = ({ checks }) =>
      checks
        .filter(({ status, summary }) => status === "NOT_CHECKED" && summary.includes("would show"))
        .map(({ id }) => id);
    expect(unchecked(pinned)).toEqual(["bodies", "spine-tags", "audit-tags"]);
    expect(unchecked(keyed)).toEqual(["signer", "bodies"]);
  });

  test("keys that come with the evidence anchor nothing", async () => {
    const report = await verify([...NORMAL, PINNED_SIGNER, HMAC_KEY]);
    expect(report.results[0].decision).toBe("UNANCHORED");
    expect(report.notes.map(({ kind }) => kind).sort()).toEqual(["offered", "skipped"]);
  });

  test("a key of another role, or one that has lapsed, neither anchors nor accuses", async () => {
    const jwk = { kty: "OKP", crv: "Ed25519", x: "mYKqbdBV-adnDJuOtWO3TIB9ZcFPyKx_-1I61iGAcwQ" };
    const trusting = (key) => ({
      asOf: "2026-10-01T00:00:00Z",
      files: [jsonFile("t.json", { format: "caseverify-trust/1", keys: [{ jwk, ...key }] })],
    });
    expect((await resultOf(NORMAL, trusting({ role: "receipt-signer" }))).decision).toBe("VERIFIED");
    expect((await resultOf(NORMAL, trusting({ role: "witness" }))).decision).toBe("UNANCHORED");
    expect(
      (await resultOf(NORMAL, trusting({ role: "receipt-signer", not_after: "2026-01-01T00:00:00Z" })))
        .decision,
    ).toBe("UNANCHORED");
  });

  test.each([
    ["a byte-order mark", Buffer.from(`\ufeff${SECRET}\r\n`)],
    ["UTF-16", Buffer.from(`\ufeff${SECRET}\r\n`, "utf16le")],
  ])("an HMAC key saved with %s is the same key", async (_, bytes) => {
    expect((await resultOf(NORMAL, { hmacKeys: [{ key: { name: "k", bytes } }] })).decision).toBe("VERIFIED");
  });

  test("a wrong key is named as a possible cause, and an empty one is an input error", async () => {
    expect(
      (await resultOf(NORMAL, { hmacKeys: [{ key: receiptFixture("keys/other-hmac-key.txt") }] })).summary,
    ).toContain("another installation's key");
    expect(await errorsOf(NORMAL, { hmacKeys: [{ key: textFile("k", "\n") }] })).toEqual([
      "k: The HMAC key file is empty.",
    ]);
    expect(await errorsOf(NORMAL, { hmacKeys: [{ key: PINNED_SIGNER }] })).toEqual([
      expect.stringContaining("not an HMAC key"),
    ]);
  });

  test("a body is never compared with a thread that it may not belong to", async () => {
    const report = await verify(sddFiles("interleaved"), { bodies: { 0: textFile("body", "x") } });
    expect(report.errors[0].message).toContain("needs exactly one thread");
    expect(report.results.flatMap(({ reason_codes }) => reason_codes)).toEqual([]);
  });
});

describe("a pinned key and the evidence of others", () => {
  const OTHERS = writeSdd([["theirs", statesOf(2)]]).map((file) => renamed(`other/${file.name}`, file));
  const PIN = { files: [PINNED_SIGNER] };

  test("another signer's thread is not rejected", async () => {
    const report = await verify([...NORMAL, ...OTHERS], PIN);
    expect(report.results.map(({ decision }) => decision).sort()).toEqual(["UNANCHORED", "VERIFIED"]);
    expect(await resultOf(OTHERS, PIN)).toMatchObject({
      decision: "UNANCHORED",
      summary: expect.stringContaining("no key that you pinned"),
    });
  });

  test("a thread that was signed anew never passes, even if its HMAC tags hold", async () => {
    const report = await verify(sddFiles("resigned-all"), TRUST);
    expect([report.results[0].decision, exitStatus(report)]).toEqual(["UNANCHORED", 3]);
  });

  test.each([
    ["the reviewer named it", OTHERS, { thread: "theirs" }],
    ["the pinned key signed part of it", sddFiles("resigned-one"), {}],
  ])("another key fails a thread if %s", async (_, files, more) => {
    expect((await resultOf(files, { ...PIN, ...more })).reason_codes).toEqual(["signer_untrusted"]);
  });

  test("a card fails for its key only if the reviewer has said something of its issuer or key", async () => {
    const trust = JSON.parse(textOf(cardTrustFile()));
    const ofAnother = trust.keys.map((key) => ({ ...key, for: "another.example" }));
    const decisionOn = async (name, keys, more = {}) => {
      const files = [jsonFile("trust.json", { ...trust, keys })];
      return (await resultOf(receiptFixture(`cards/${name}.json`), { files, ...more })).decision;
    };
    expect(await decisionOn("untrusted", ofAnother)).toBe("UNANCHORED");
    expect(await decisionOn("untrusted", ofAnother, { expectedCardIssuer: "freight.example" })).toBe(
      "REJECTED",
    );
    expect(await decisionOn("untrusted", trust.keys)).toBe("REJECTED");
    expect(await decisionOn("valid", ofAnother)).toBe("REJECTED");
  });
});

describe("rules that have no vector", () => {
  const OWN = { files: [WRITER_KEY], hmacKeys: [{ key: HMAC_KEY }] };

  test("trace fields are part of a row's hash", async () => {
    const folder = writeSdd([["t", statesOf(2)]], { traceparent: "00-ab-cd-01" });
    expect((await resultOf(folder, OWN)).decision).toBe("VERIFIED");
    expect(
      (await resultOf(changed(folder, "spine.jsonl", (text) => text.replace("00-ab", "00-ff")))).reason_codes,
    ).toEqual(["spine_broken"]);
  });

  test("a head that is behind the spine is a warning", async () => {
    const earlier = writeSdd([["t", ["submitted"]]]).find(({ name }) => name.endsWith(".head"));
    const folder = [...without(writeSdd([["t", statesOf(3)]]), ".head"), earlier];
    expect(await resultOf(folder, OWN)).toMatchObject({ decision: "VERIFIED", notices: ["head_stale"] });
  });

  test.each([
    [
      "a repeated name",
      "0001.json",
      (text) => text.replace("{", '{"seq":1,'),
      ["receipt_malformed", "receipt_missing"],
    ],
    [
      "a padded signature",
      "0001.json",
      (text) => text.replace(/("signature":"[^"]+)/, "$1=="),
      ["signature_invalid"],
    ],
    [
      "a second spelling of a signature",
      "0000.json",
      (text) => text.replace('TsdDw"', 'TsdDx"'),
      ["signature_invalid"],
    ],
    ["a space inside a key", "0001.json", (text) => text.replace("MCow", "MC ow"), ["signature_invalid"]],
    ["a blank line in the spine", "spine.jsonl", (text) => `\n${text}`, ["head_mismatch", "spine_broken"]],
    ["an unreadable head", "spine.head", () => "", ["head_mismatch"]],
    ["an emptied journal", "journal.jsonl", () => "", ["journal_mismatch"]],
    ["a respelled audit line", "21.jsonl", (text) => text.replace('": ', '":'), ["audit_broken"]],
    [
      "an unknown audit scheme",
      "21.jsonl",
      (text) => text.replace('"scheme": 2', '"scheme": 3'),
      ["audit_broken"],
    ],
    ["an audit log without its last line ending", "21.jsonl", (text) => text.trimEnd(), ["audit_broken"]],
  ])("%s", async (_, ending, change, codes) => {
    expect((await resultOf(changed(NORMAL, ending, change))).reason_codes).toEqual(codes);
  });

  test("a member that is added to the head is pointed out", async () => {
    const folder = changed(NORMAL, "spine.head", (text) => text.replace("{", '{"approved":true,'));
    expect(findingsOf(await resultOf(folder, TRUST), "unsigned_members")).toMatchObject([
      { nodes: ["head"], path: "/approved" },
    ]);
  });

  test("a last receipt cannot be hidden under another task's id", async () => {
    const { task_uuid: thread } = receiptVectors.threads[0];
    const folder = changed(without(NORMAL, "runs/", "audit/"), "0002.json", (text) =>
      text.replace(`"task_uuid":"${thread}`, "$&x"),
    );
    expect((await resultOf(folder, { ...TRUST, thread })).reason_codes).toEqual(["receipt_missing"]);
  });

  test("findings on a shared log stay bounded for each thread", async () => {
    const folder = writeSdd(Array.from({ length: 50 }, (_, task) => [`task-${task}`, statesOf(2)]));
    const { results } = await verify(folder, { hmacKeys: [{ key: textFile("k", "wrong") }] });
    // Its own two rows, one for all the others, and the head.
    expect(results.map((result) => findingsOf(result, "spine_hmac").length)).toEqual(Array(50).fill(4));
  });

  test("no change to a signed, hashed or tagged byte leaves the thread clean", async () => {
    const edit = fc.record({
      file: fc.nat(NORMAL.length - 1),
      at: fc.nat(),
      character: fc.constantFrom(...'0a9Z"{,'),
    });
    await fc.assert(
      fc.asyncProperty(edit, async ({ file, at, character }) => {
        const text = textOf(NORMAL[file]);
        const position = at % text.length;
        const isClock = /"(ts|elapsed_s)": ?[\d.]*$/.test(text.slice(0, position));
        fc.pre(text[position] !== character && !isClock);
        const folder = NORMAL.with(
          file,
          textFile(NORMAL[file].name, text.slice(0, position) + character + text.slice(position + 1)),
        );
        expect((await verify(folder, TRUST)).results.map(({ decision }) => decision)).toContain("REJECTED");
      }),
      { numRuns: 400 },
    );
  });
});

describe("views", () => {
  const open = async (files, trustFiles = []) => [
    ...(await new Workspace().evaluate(inputsOf(files, trustFiles))).allDetails.values(),
  ];

  test.each(receiptVectors.threads)("every element that $name blames is drawn and opens", async ({ dir }) => {
    for (const details of await open(sddFiles(dir.slice("cases/".length)), [PINNED_SIGNER, HMAC_KEY])) {
      const { nodes, edges } = details.graph();
      const keys = [...nodes, ...edges].map(({ key }) => key);
      const blamed = [...details.findings.values()]
        .flat()
        .flatMap((finding) => [...finding.nodes, ...finding.edges]);
      expect(keys).toEqual(expect.arrayContaining(blamed));
      expect(keys.filter((key) => !details.inspect(key))).toEqual([]);
    }
  });

  test("the inspector gives the signed bytes, and covers them only under trust", async () => {
    const [[anchored], [bare]] = [await open(NORMAL, [PINNED_SIGNER]), await open(NORMAL)];
    expect(textOf(anchored.preimage("receipt:0", "content_hash"))).toBe(
      receiptVectors.worked_example.binding,
    );
    const uncovered = (details) =>
      details
        .inspect("receipt:0")
        .sections[0].fields.filter(({ coverage }) => coverage === "none")
        .map(({ path }) => path[0]);
    expect(uncovered(anchored)).toEqual(["journal_entry_hash", "signature", "signer_public_key_pem"]);
    expect(uncovered(bare)).toHaveLength(16);
  });

  test("every check of a sound card can be inspected", async () => {
    const [card] = await open([receiptFixture("cards/valid.json")], [cardTrustFile()]);
    const { checks } = card.result;
    expect(checks.map(({ id }) => id)).toContain("trust");
    expect(checks.filter(({ id }) => !card.inspect(id))).toEqual([]);
    expect(card.inspect("no check")).toBeUndefined();
  });

  test("a card and its thread lead to each other", async () => {
    const [thread, card, stranger] = await open(
      [...NORMAL, receiptFixture("cards/valid.json"), receiptFixture("cards/untrusted.json")],
      [cardTrustFile()],
    );
    const links = (details) => details.detailViews()[1].rows.flatMap(({ resultId }) => resultId ?? []);
    expect([links(thread), links(card), links(stranger)]).toEqual([[card.result.id], [thread.result.id], []]);
    expect(card.result.summary).toContain("Not checked: expected issuer and validity period");
  });

  test("a card is unanchored without trusted issuers, and its expiry unjudged without a time", async () => {
    const result = await resultOf(receiptFixture("cards/expired.json"));
    expect([result.decision, statusOf(result, "expiry")]).toEqual(["UNANCHORED", "NOT_CHECKED"]);
  });
});
