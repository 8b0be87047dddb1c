import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { fixture, jsonFile, longDraft, parseKeepingFloats, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { findingsOf, inputsOf, sealed } from "../../fixtures/judge.ts";
import { produce } from "../../fixtures/task-producer.ts";
import { overview } from "../app/engine/queries/findings.ts";
import { verify } from "../index.ts";
import { exitStatus } from "../report/outcome.ts";
import { Workspace } from "../verify/workspace.ts";
import { merged, previewOf } from "./merge.ts";
import { savedNotesIn } from "./notes.ts";
import { withDisposition, withNote } from "./record.ts";
import { describeReopened, remarksOnReview, reopenedReviews } from "./reopened.ts";
import { NO_REVIEWER } from "./reviewer.ts";
import { savedReview } from "./save.ts";

const [ann, bo] = await Promise.all(["case-ann", "case-bo"].map((id) => sealed(longDraft(0, "chain", id))));
const evaluate = (evidence, trust = [], adopted = {}) =>
  new Workspace().evaluate({ ...inputsOf(evidence, trust), adopted });
const save = async (evaluation, reviewer = NO_REVIEWER, options = {}) => ({
  name: "review.zip",
  bytes: await savedReview(evaluation, reviewer, options),
});
const OWN = { "review:evidence:0": "own-records" };
const binding = ({ report }) => report.results.filter(({ advisory }) => !advisory);
const decisionsOf = (evaluation) => binding(evaluation).map(({ decision }) => decision);
const sentenceOf = (evaluation) => describeReopened(reopenedReviews(evaluation)[0]);
const ANN = { author: "Ann", date: "2026-01-05" };
const notingAll = (evaluation) =>
  binding(evaluation).reduce(
    (reviewer, { id, inputs, subject }) => withNote(reviewer, id, ANN, `${subject} in ${inputs[0]}`),
    NO_REVIEWER,
  );

function withEdited(review, name, edit) {
  const entries = unzipSync(review.bytes);
  const content = JSON.parse(textOf({ bytes: entries[name] }));
  edit(content);
  return { ...review, bytes: zipSync({ ...entries, [name]: strToU8(JSON.stringify(content)) }) };
}

const inFirstFormat = (review) =>
  withEdited(review, "review.json", (index) => {
    Object.assign(index, { format: "caseverify-review/1", unadopted: undefined });
    index.reviewer.subjects = undefined;
    const { results } = index.reviewer;
    for (const [id, [{ text }]] of Object.entries(results)) results[id] = { notes: text };
    for (const outcome of index.outcomes) outcome.checks = undefined;
  });

describe("files that the index does not list", () => {
  test("are evidence, under their own names", async () => {
    const [zip, manifest] = ["delivery.zip", "manifest.json"].map((name) =>
      renamed(name, fixture(`field/deliveries/hidden-entry/${name}`)),
    );
    const report = await verify([zip], { files: [manifest] });
    expect(exitStatus(report)).toBe(1);
    expect(binding({ report })).toMatchObject([
      { decision: "SUPPORTED" },
      { decision: "REJECTED", inputs: ["delivery.zip/bundle.json"] },
    ]);
    expect(JSON.stringify(report)).not.toContain("chief-reviewer");
  });

  test.each(["bundle.json", "evidence/2-bundle.json", "report.json"])("are found as %s", async (name) => {
    const entries = unzipSync((await save(await evaluate(ann.bundle))).bytes);
    const reopened = await evaluate({
      name: "r.zip",
      bytes: zipSync({ ...entries, [name]: bo.bundle.bytes }),
    });
    expect(sentenceOf(reopened)).toMatch(/case-bo.* has a result that was not saved/);
  });

  test("spoil nothing when they are letters or system files", async () => {
    const entries = unzipSync((await save(await evaluate(ann.bundle))).bytes);
    const bytes = zipSync({
      ...entries,
      "letter.txt": strToU8("Dear reviewer"),
      "__MACOSX/._x": strToU8("x"),
    });
    const reopened = await evaluate({ name: "r.zip", bytes });
    expect(reopened.report.errors).toEqual([]);
    expect(sentenceOf(reopened)).toContain("are the same");
  });
});

describe("“the results are the same”", () => {
  test("is said whatever the order of the members in the review and its report", async () => {
    const formatLast = (content) => {
      const { format } = content;
      delete content.format;
      content.format = format;
    };
    const saved = await save(await evaluate(ann.bundle));
    const review = withEdited(withEdited(saved, "review.json", formatLast), "report.json", formatLast);
    const reopened = await evaluate(review);
    expect(sentenceOf(reopened)).toContain("are the same");
    expect(reopened.report.inputs.map(({ name }) => name)).toEqual(["review.zip", "bundle.json"]);
    expect(reopened.report.results).toEqual((await evaluate(saved)).report.results);
  });

  test("is not said of a review with no outcomes", async () => {
    const review = withEdited(await save(await evaluate(ann.bundle)), "review.json", (index) =>
      index.outcomes.splice(0),
    );
    expect(sentenceOf(await evaluate(review))).toBe(
      "was verified. It holds no saved results to compare with.",
    );
  });

  test("is not said when the rules that held were not run again", async () => {
    const { files, manifest, profile, rulebook } = dispute("lab/clean");
    const review = await save(await evaluate(files, [manifest, profile, rulebook]));
    expect(sentenceOf(await evaluate(review, [], OWN))).toContain("are the same");
    expect(sentenceOf(await evaluate(review, [manifest, profile]))).toContain("rule:DIFFERENT_MEMBERS");
  });

  test.each([
    ["today's format", (review) => review],
    ["the first format", inFirstFormat],
  ])("is not said of a Task that has stopped failing, in %s", async (_, inFormat) => {
    const [task, trust] = [
      jsonFile("task.json", produce().final),
      fixture("task-evidence/generated/trust.json"),
    ];
    const failing = await new Workspace().evaluate(
      inputsOf(task, [trust], { expectedAuthority: "another.example" }),
    );
    const review = inFormat(await save(failing));
    expect(sentenceOf(await evaluate(review, [], OWN))).toContain("are the same");
    const passing = await evaluate(review, [trust]);
    expect([exitStatus(failing.report), exitStatus(passing.report)]).toEqual([1, 0]);
    expect(sentenceOf(passing)).toContain("differs in");
  });
});

test("trust that was not adopted is saved again, and is still offered by itself", async () => {
  const first = await save(await evaluate(ann.bundle, [ann.manifest]));
  const second = await save(await evaluate([first, bo.bundle], [bo.manifest]));
  expect(decisionsOf(await evaluate(second, [], OWN))).toEqual(["UNANCHORED", "SUPPORTED"]);
  const both = { ...OWN, "review:evidence:0/0": "own-records" };
  expect(decisionsOf(await evaluate(second, [], both))).toEqual(["SUPPORTED", "SUPPORTED"]);
});

test("the notes of a first-format review find their case under another name", async () => {
  const saved = await evaluate([renamed("a.json", ann.bundle)]);
  const review = inFirstFormat(await save(saved, notingAll(saved)));
  const now = await evaluate([renamed("c.json", ann.bundle), review]);
  const { results } = savedNotesIn(now.evidence)[0].reviewer;
  expect(binding(now).map(({ id }) => results[id]?.[0].text)).toEqual(["case-ann in a.json"]);
  expect(sentenceOf(now)).toContain("are the same");
});

describe("the review of one case", () => {
  const inParts = (folder, { bundle, manifest }) => {
    const { a2a_exchanges, ...rest } = parseKeepingFloats(bundle);
    return [
      jsonFile(`${folder}/bundle.json`, rest),
      jsonFile(`${folder}/exchanges.json`, { a2a_exchanges }),
      renamed(`${folder}/manifest.json`, manifest),
    ];
  };
  const files = [
    ...inParts("from-ann", ann),
    ...inParts("from-bo", bo),
    textFile("letter.txt", "About case-bo"),
  ];
  const sheet = textFile(
    "roots.csv",
    `case,root\ncase-ann,${ann.root}\ncase-bo,${bo.root}\ncase-absent,${"1".repeat(64)}`,
  );

  test.each([
    ["a folder", () => files],
    ["a ZIP", () => zipFile("q.zip", files)],
    ["a ZIP in a ZIP", () => zipFile("mail.zip", [zipFile("q.zip", files)])],
    [
      "a review that has not been adopted",
      async () => {
        const all = await evaluate(zipFile("q.zip", files), [sheet]);
        return await save(all, notingAll(all));
      },
    ],
  ])("holds nothing of the other cases in %s", async (_, delivery) => {
    const all = await evaluate(await delivery(), [sheet, bo.manifest]);
    const [own, other] = binding(all);
    const review = await save(all, notingAll(all), { onlyCase: own.id });
    const written = Object.values(unzipSync(review.bytes))
      .map((bytes) => textOf({ bytes }))
      .join();
    for (const trace of ["case-bo", "case-absent", bo.root, other.id, "from-bo", "letter"])
      expect(written).not.toContain(trace);
    const reopened = await evaluate(review, [], OWN);
    expect(reopened.report.errors).toEqual([]);
    expect(reopened.report.inputs.map(({ name }) => name.split("/").at(-1))).toEqual([
      "review.zip",
      "bundle.json",
      "exchanges.json",
      "manifest.json",
    ]);
    expect(binding(reopened)).toMatchObject([{ id: own.id, decision: "SUPPORTED" }]);
    expect(Object.keys(savedNotesIn(reopened.evidence)[0].reviewer.results)).toEqual([own.id]);
  });

  test("does not name a case that shares a value with it, and says why that is not found again", async () => {
    const [clean, again] = ["lab/clean", "lab/billed-again"].map(dispute);
    const trust = [clean.manifest, again.manifest, clean.profile, clean.rulebook];
    const all = await evaluate([...clean.files, ...again.files], trust);
    const [own, other] = binding(all);
    expect(findingsOf(own, "RESULT_BILLED_ELSEWHERE")[0].message).toContain(other.subject);
    const quotable = overview({ details: (id) => all.allDetails.get(id) }, own.id);
    const { code, message } = quotable.qualifiers[0].findings[0];
    const reviewer = withNote(NO_REVIEWER, own.id, ANN, "Ask the lab", { kind: "finding", code, message });
    const review = await save(all, reviewer, { onlyCase: own.id });
    const entries = unzipSync(review.bytes);
    for (const name of ["report.json", "review.json"]) {
      const written = textOf({ bytes: entries[name] });
      expect(written).toContain("which is also in another case.");
      for (const trace of [other.subject, other.id]) expect(written).not.toContain(trace);
    }
    const [reopened] = reopenedReviews(await evaluate(review, [], OWN));
    expect(reopened.differences).toEqual([]);
    expect(remarksOnReview(reopened).join()).toContain(
      "RESULT_BILLED_ELSEWHERE, which was raised by comparing it with others, could not be repeated",
    );
  });
});

test("entries under an id that every object has as a member are merged like any others", async () => {
  const evaluation = await evaluate(ann.bundle);
  const review = withEdited(await save(evaluation, notingAll(evaluation)), "review.json", ({ reviewer }) => {
    reviewer.results = { toString: Object.values(reviewer.results)[0] };
  });
  const [{ reviewer }] = savedNotesIn((await evaluate(review)).evidence);
  expect(previewOf(NO_REVIEWER, reviewer).added).toHaveLength(1);
  expect(Object.keys(merged(NO_REVIEWER, reviewer).results)).toEqual(["toString"]);
});

test("a disposition is flagged when only the reason codes have changed under it", async () => {
  const { files, manifest, profile, rulebook } = dispute("lab/denied");
  const evaluation = await evaluate(files, [manifest, profile, rulebook]);
  const [{ id, subject }] = binding(evaluation);
  const decided = withDisposition(NO_REVIEWER, id, ANN, { disposition: "decline", decision: "REJECTED" });
  const flags = async (reviewer, trust, adopted) =>
    remarksOnReview(
      reopenedReviews(await evaluate(await save(evaluation, reviewer), trust, adopted))[0],
    ).filter((remark) => remark.startsWith("Check the disposition"));
  const recoded = textFile("rulebook.json", textOf(rulebook).replace("NOT_AUTHORIZED", "NO_APPROVAL"));
  expect(await flags(decided, [manifest, profile, recoded])).toEqual([
    `Check the disposition on “${subject}” again: the decision is the same, but its reason codes have changed.`,
  ]);
  expect(await flags(notingAll(evaluation), [manifest, profile, recoded])).toEqual([]);
  expect(await flags(decided, [], OWN)).toEqual([]);
  // Without the rulebook the decision changes, which the disposition itself shows.
  expect(await flags(decided, [manifest, profile])).toEqual([]);
});
