import fc from "fast-check";
import { expect, test } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { longDraft } from "../../fixtures/cases.ts";
import { sealed } from "../../fixtures/judge.ts";
import { sddFiles } from "../../fixtures/receipts.ts";
import { NO_INPUTS } from "../verify/inputs.ts";
import { sourceOf } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { merged } from "./merge.ts";
import { afterRun, openResultsIn, savedNotesIn } from "./notes.ts";
import { withNote } from "./record.ts";
import { NO_REVIEWER } from "./reviewer.ts";
import { savedReview } from "./save.ts";

const [one, two] = await Promise.all(
  ["case-1", "case-2"].map(async (id) => (await sealed(longDraft(0, "chain", id))).bundle),
);
const zip = (name, ...files) => zipFile(name, files, { mtime: "2026-01-01" });

/** The same bytes under several names, and the same name on several bytes, loose and in archives. */
const DELIVERIES = [
  [one],
  [two],
  [renamed("copy.json", one)],
  [renamed("third.json", one)],
  [zip("d.zip", one, renamed("other/bundle.json", two))],
  [zip("d.zip", one, renamed("again.json", one))],
  sddFiles("normal"),
];

/** By every id that was ever given. */
const SUBJECTS = new Map();

/** Takes the steps that the page takes. Each run has a new workspace, as after the worker has restarted. */
class Session {
  notebook = { reviewer: NO_REVIEWER, answered: [] };
  batches = [];
  opened = 0;

  async run() {
    const desk = { ...NO_INPUTS, evidence: this.batches.flat() };
    this.evaluation = await new Workspace().evaluate(desk);
    const { evidence, report } = this.evaluation;
    this.results = report.results.filter(({ advisory }) => !advisory);
    for (const { id, kind, subject } of this.results) SUBJECTS.set(id, `${kind} ${subject}`);
    this.notebook = afterRun(this.notebook, openResultsIn(report), savedNotesIn(evidence));
  }

  open(files) {
    const batch = ++this.opened;
    this.batches.push(files.map((file, index) => ({ ...sourceOf(file), batch, id: `${batch}.${index}` })));
    return this.run();
  }

  get waiting() {
    return savedNotesIn(this.evaluation.evidence).filter(({ id }) => !this.notebook.answered.includes(id));
  }

  /** What a result is of, in the test's own terms. Each case has one bundle, under whatever names. */
  placeOf(id) {
    return SUBJECTS.get(id);
  }

  /** The notes by place. */
  written(reviewer = this.notebook.reviewer) {
    return Object.fromEntries(
      Object.entries(reviewer.results).map(([id, history]) => [
        this.placeOf(id),
        history.map(({ text }) => text).sort(),
      ]),
    );
  }
}

const pick = (list, number) => list[number % list.length];
const together = (own, added) => ({
  ...own,
  ...Object.fromEntries(
    Object.entries(added).map(([place, notes]) => [
      place,
      [...new Set([...(own[place] ?? []), ...notes])].sort(),
    ]),
  ),
});
const STEPS = [
  "open",
  "open",
  "note",
  "note",
  "close",
  "save",
  "save-case",
  "reopen",
  "reopen",
  "adopt",
  "reload",
];

test("opening, annotating, closing, saving and reopening in any order never loses, moves or invents a note", async () => {
  const done = new Set();
  const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(50)), { minLength: 25, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(steps, async (plan) => {
      let session = new Session();
      await session.run();
      // The model: notes by place, and for each saved file the sets of notes that it must offer.
      let expected = {};
      const saves = [];
      for (const [turn, [step, number]] of plan.entries()) {
        const idsBefore = new Map(session.results.map(({ id }) => [session.placeOf(id), id]));
        const { reviewer, answered } = session.notebook;
        const result = pick(session.results, number);
        const offer = pick(session.waiting, number);
        if (step === "open") await session.open(pick(DELIVERIES, number));
        else if (step === "note" && result) {
          const notes = `note ${turn}`;
          session.notebook.reviewer = withNote(reviewer, result.id, { author: "Ann", date: "" }, notes);
          expected = together(expected, { [session.placeOf(result.id)]: [notes] });
        } else if (step === "close" && session.batches.length > 0) {
          session.batches.splice(number % session.batches.length, 1);
          await session.run();
        } else if (step === "save" || (step === "save-case" && result?.kind === "case")) {
          const onlyCase = step === "save" ? undefined : result.id;
          const kept = session.results.filter(({ subject }) => !onlyCase || subject === result.subject);
          const places = kept.map(({ id }) => session.placeOf(id));
          const limited = (notes) =>
            Object.fromEntries(
              Object.entries(notes).filter(([place]) => !onlyCase || places.includes(place)),
            );
          saves.push({
            file: {
              name: "review.zip",
              bytes: await savedReview(session.evaluation, reviewer, { onlyCase, answered }),
            },
            ids: kept.map(({ id }) => id),
            places,
            own: limited(expected),
            waiting: session.waiting.map((other) => limited(session.written(other.reviewer))),
          });
        } else if ((step === "reopen" || step === "reload") && saves.length > 0) {
          const save = pick(saves, number);
          if (step === "reload") [session, expected] = [new Session(), {}];
          if (step === "reload") idsBefore.clear();
          await session.open([save.file]);
          const [own, ...earlier] = savedNotesIn(session.evaluation.evidence)
            .filter(({ id }) => id.startsWith(`${session.opened}.`))
            .map((other) => session.written(other.reviewer));
          const distinct = (sets) =>
            new Set(sets.map((set) => JSON.stringify(set)).filter((set) => set !== "{}"));
          expect([own, distinct(earlier)]).toEqual([save.own, distinct(save.waiting)]);
          expect(session.results.map(({ id }) => session.placeOf(id))).toEqual(
            expect.arrayContaining(save.places),
          );
          if (step === "reload") expect(session.results.map(({ id }) => id)).toEqual(save.ids);
        } else if (step === "adopt" && offer) {
          expected = together(expected, session.written(offer.reviewer));
          session.notebook = {
            reviewer: merged(reviewer, offer.reviewer),
            answered: [...answered, offer.id],
          };
        } else continue;
        done.add(step);
        expect(session.written()).toEqual(expected);
        expect(new Set(session.results.map(({ id }) => session.placeOf(id))).size).toBe(
          session.results.length,
        );
        for (const { id } of session.results) expect(id).toBe(idsBefore.get(session.placeOf(id)) ?? id);
      }
    }),
    // Shrinking a plan takes minutes, so a failure is shown as it was found.
    { numRuns: 40, endOnFailure: true },
  );
  expect(done).toEqual(new Set(STEPS));
}, 120_000);
