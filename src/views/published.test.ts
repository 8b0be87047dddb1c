import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { jsonFile, parseKeepingFloats, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { draftOf, sealDraft } from "../../fixtures/resealed.ts";
import "../../fixtures/seed.ts";
import { InputError } from "../base/input-error.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { fieldList } from "../export/field-list.ts";
import { htmlReport } from "../export/html-report.ts";
import { reportOn } from "../export/one-result.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { queueSummary } from "../export/queue-summary.ts";
import { lettersText } from "../export/request.ts";
import { terminalErrors, terminalReport } from "../export/terminal.ts";
import { OFFICE, SCREEN } from "../report/audience.ts";
import { maskOf } from "../report/mask.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "./published.ts";

const evaluate = (evidence, trust) => new Workspace().evaluate(inputsOf(evidence, trust));

async function exportsOf(evidence, trust) {
  const evaluation = await evaluate(evidence, trust);
  const all = [...evaluation.allDetails.values()];
  const printed = published(evaluation.report, all, OFFICE);
  return {
    json: JSON.stringify(printed.report),
    terminal: terminalReport(printed) + terminalErrors(printed.report),
    html: htmlReport(evaluation.report, all, { reviewer: NO_REVIEWER }),
    csv: queueCsv(evaluation.report, all, NO_REVIEWER),
    summary: queueSummary(evaluation.report, all, NO_REVIEWER, []),
    letters: lettersText(all),
    fields: fieldList(all),
    review: textOf({ bytes: unzipSync(await savedReview(evaluation, NO_REVIEWER))["report.json"] }),
  };
}

function placesHolding(pattern, texts) {
  return Object.entries(texts).flatMap(([name, text]) => {
    const at = text.replace(/[\da-f]{64}/g, (digest) => "#".repeat(digest.length)).search(pattern);
    return at < 0 ? [] : `${name}: ${text.slice(Math.max(0, at - 100), at + 40)}`;
  });
}

const IDS = ["event_id", "case_id", "predecessor_event_ids", "derived_evidence_event_id"];

/** Each member and item, at any depth, as its parent and its key. */
const slotsIn = (value) =>
  Object.entries(value).flatMap(([key, inner]) =>
    IDS.includes(key)
      ? []
      : [[value, key], ...(inner && [Object, Array].includes(inner.constructor) ? slotsIn(inner) : [])],
  );

const plantingsIn = (draft, secret) => ({
  field(records, pick) {
    const slots = slotsIn(records).filter(([parent, key]) => typeof parent[key] === "string");
    // By name first, so that a rare field is planted as often as a common one.
    const names = [...new Set(slots.map(([, key]) => key))];
    const name = names[pick % names.length];
    // The claim keeps its member id and its type, by which the rulebook knows what is private.
    const isKept = (parent) => name === "member_id" || (name === "event_type" && parent.event_id === "claim");
    for (const [parent, key] of slots) if (key === name && !isKept(parent)) parent[key] = secret;
  },
  key(records, pick) {
    const objects = slotsIn(records).filter(([parent]) => !Array.isArray(parent));
    objects[pick % objects.length][0][secret] = pick;
  },
  document(records, pick) {
    const file = textFile(`delivery/${secret}.pdf`, "%PDF-1.7");
    const sha256 = sha256Hex(pick % 3 === 0 ? file.bytes : new Uint8Array());
    records[pick % 20].document_commitments = [{ name: `${secret}.pdf`, sha256 }];
    if (pick % 3 < 2) draft.documents.push(file);
  },
  file(_, pick) {
    draft.documents.push(
      textFile(`delivery/${secret}.${pick % 2 ? "txt" : "json"}`, pick % 2 ? "Hello" : '{"events": ['),
    );
  },
});

test("a private value that is planted in any field, file name or document name is in no default export", async () => {
  const spellings = [(id) => id, (id) => `re ${id} (2)`, (id) => id.toLowerCase().replace("-", "_")];
  const planting = fc.record({
    name: fc.constantFrom("lab/clean", "lab/denied", "lab/other-member"),
    where: fc.constantFrom("field", "field", "field", "field", "key", "document", "file"),
    pick: fc.noBias(fc.nat(9999)),
    spelling: fc.constantFrom(...spellings),
    afterSealing: fc.boolean(),
  });
  const property = fc.asyncProperty(planting, async ({ name, where, pick, spelling, afterSealing }) => {
    const draft = draftOf(name);
    const { member_id: id } = draft.data("claim");
    const plant = plantingsIn(draft, spelling(id))[where];
    if (!afterSealing) plant([...draft.events, ...draft.exchanges], pick);
    const sealed = await sealDraft(draft).catch((error) => fc.pre(!(error instanceof InputError)));
    const bundle = parseKeepingFloats(sealed.bundle);
    if (afterSealing) plant([...bundle.events, ...bundle.a2a_exchanges], pick);
    const evidence = [jsonFile(`delivery/${spelling(id)} bundle.json`, bundle), ...draft.documents];
    const texts = await exportsOf(evidence, [
      { ...sealed.manifest, name: `${id}.json` },
      draft.profile,
      draft.rulebook,
    ]);
    // What is private is known only of a case that could be read.
    fc.pre(texts.json.includes('"kind":"case"'));
    expect(placesHolding(new RegExp(id.slice(2)), texts)).toEqual([]);
    expect(texts.html).toContain(draft.events[0].case_id);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 80), endOnFailure: true });
}, 600_000);

test("the report and the letters on one case name no other, and the screen does", async () => {
  const [clean, again] = ["lab/clean", "lab/billed-again"].map(dispute);
  const { report, allDetails } = await evaluate(
    [...clean.files, ...again.files],
    [clean.manifest, again.manifest, clean.profile, clean.rulebook],
  );
  const [own, other] = [...allDetails.values()].filter(({ result }) => result.kind === "case");
  const html = htmlReport(reportOn(report, [own]), [own], { reviewer: NO_REVIEWER });
  expect(html).toContain("which is also in another case");
  expect(html + lettersText([own])).not.toContain(other.result.subject);
  expect(JSON.stringify(own.wordedFor(SCREEN).result)).toContain(other.result.subject);
});

test("the private documents of an altered case are not named among the skipped files", async () => {
  const draft = draftOf("lab/clean");
  const scan = textFile("delivery/biopsy-of-jane.pdf", "%PDF-1.7");
  Object.assign(draft.data("auth-decision"), {
    scan: "biopsy-of-jane.pdf",
    scan_sha256: sha256Hex(scan.bytes),
  });
  const rulebook = parseKeepingFloats(draft.rulebook);
  const columns = { name: { path: "/data/scan", private: true }, digest: { path: "/data/scan_sha256" } };
  rulebook.tables.scan = { type: draft.event("auth-decision").event_type, columns };
  rulebook.documents = [{ name: "scan.name", sha256: "scan.digest" }];
  const { bundle, manifest } = await sealDraft(draft);
  const altered = textFile("delivery/bundle.json", textOf(bundle).replace("APPROVED", "DENIED"));
  const texts = await exportsOf(
    [altered, scan],
    [manifest, draft.profile, jsonFile("rulebook.json", rulebook)],
  );
  expect(texts.terminal).toMatch(/REJECTED.*Skipped: delivery\/\(private\)/s);
  expect(placesHolding(/biopsy/, texts)).toEqual([]);
});

test("the report says how many key values it leaves out", async () => {
  const { files, manifest, profile, rulebook } = dispute("lab/clean");
  const edited = parseKeepingFloats(rulebook);
  const names = Array.from({ length: 10 }, (_, index) => `copy_${index}`);
  for (const name of names) edited.tables.claim.columns[name] = { path: "/event/event_type" };
  edited.summary = names.map((name) => `claim.${name}`);
  const { html } = await exportsOf(files, [manifest, profile, jsonFile("rulebook.json", edited)]);
  expect(html).toMatch(/Not listed here.{1,40}2 more key values/);
});

describe("a mask", () => {
  const mask = maskOf(["Jane Doe", "1200", "7.0", `Fell from a ladder ${"and rolled ".repeat(9)}away`]);

  test.each([
    ["scan of JANE_DOE.pdf", "scan of (private).pdf"],
    ["Jane Doe, Jane Doe", "(private), (private)"],
    ["paid 1,200 of 812009", "paid (private) of 812009"],
    ["7.0 is too short to trace", "7.0 is too short to trace"],
    [`“Fell from a ladder ${"and rolled ".repeat(4)}an…”`, "“(private)…”"],
    ["😀 𝒜 Jane Doe 😀", "😀 𝒜 (private) 😀"],
  ])("turns %s into %s", (text, masked) => expect(mask(text)).toBe(masked));
});
