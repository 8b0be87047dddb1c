import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { firstReviewSchema } from "../verify/saved-review/first-review.ts";
import { merged, previewOf } from "./merge.ts";
import {
  withClaimReference,
  withDisposition,
  withDispositionOnEach,
  withNote,
  withNoteWithdrawn,
} from "./record.ts";
import { entryHeading, NO_REVIEWER, standingText } from "./reviewer.ts";
import { claimReferenceOf, disagreementsIn, historyOf, notesOn, standingOf } from "./standing.ts";

const ID = "a".repeat(16);
const START = NO_REVIEWER;
const by = (author) => ({ author, date: "2026-01-05" });

/** A step is a name and a disposition, with "!" to overrule. */
const after = (steps, start = START) =>
  steps.reduce((reviewer, step) => {
    const [author, disposition, overrule] = step.split(" ");
    return withDisposition(reviewer, ID, by(author), { disposition, decision: "REJECTED", overrule });
  }, start);

test.each([
  [["Ann decline", "Ann decline"], "decline", "decide"],
  [["Ann decline", "ANN accept"], "accept", "decide decide"],
  [["Ann decline", "Ann undecided"], "undecided", "decide decide"],
  [["Ann decline", "Bo undecided"], "decline", "decide"],
  [["Ann decline", "Bo decline"], "decline", "decide countersign"],
  [["Ann decline", "Bo accept"], "disputed", "decide dissent"],
  [["Ann decline", "Bo decline", "Ann accept"], "disputed", "decide countersign dissent"],
  [["Ann decline", "Bo accept", "Cy accept"], "disputed", "decide dissent countersign"],
  [["Ann decline", "Bo accept", "Ann accept"], "accept", "decide dissent countersign"],
  [["Ann decline", "Bo accept", "Cy escalate !"], "escalate", "decide dissent overrule"],
  [["Ann decline", "Bo accept", "Bo accept !"], "accept", "decide dissent overrule"],
])("%j stands as %s", (steps, status, acts) => {
  const reviewer = after(steps);
  expect(standingOf(reviewer, ID).status).toBe(status);
  expect(historyOf(reviewer, ID).map(({ act }) => act)).toEqual(acts.split(" "));
});

test("a disposition says when the decision has changed under it", () => {
  const standing = standingOf(after(["Ann accept"]), ID);
  expect([standingText(standing, "REJECTED"), standingText(standing, "SUPPORTED")]).toEqual([
    "Accept the claim",
    "Accept the claim (chosen when the decision was REJECTED)",
  ]);
});

test("a merge keeps every entry, and gives the same standing in either order and when repeated", () => {
  const steps = fc.array(
    fc
      .tuple(
        fc.constantFrom("Ann", "Bo", "Cy"),
        fc.constantFrom("accept", "decline", "undecided"),
        fc.constantFrom("", "", " !"),
      )
      .map(([author, disposition, overrule]) => `${author} ${disposition}${overrule}`),
    { maxLength: 5 },
  );
  fc.assert(
    fc.property(steps, steps, steps, (shared, left, right) => {
      const [a, b] = [left, right].map((own) => after(own, after(shared)));
      const both = merged(a, b);
      expect(new Set(historyOf(both, ID).map(({ id }) => id))).toEqual(
        new Set([a, b].flatMap((one) => historyOf(one, ID).map(({ id }) => id))),
      );
      expect(standingOf(both, ID).status).toBe(standingOf(merged(b, a), ID).status);
      expect(merged(both, b)).toEqual(both);
    }),
  );
});

test("a merge says beforehand what it would dispute or replace, and takes no name", () => {
  const ann = { ...after(["Ann decline"]), name: "Ann" };
  const apart = { ...after(["Bo accept"]), name: "Bo" };
  expect(previewOf(ann, apart)).toMatchObject({ disagreements: [{ resultId: ID }], revised: [] });
  expect(previewOf(ann, after(["Bo accept !"], ann))).toMatchObject({ disagreements: [], revised: [ID] });
  expect([merged(ann, apart).name, merged(START, apart).name]).toEqual(["Ann", ""]);
});

test("other words under a known id change no entry", () => {
  const ann = after(["Ann decline"]);
  const edited = { ...ann, results: { [ID]: [{ ...ann.results[ID][0], disposition: "accept" }] } };
  expect(standingOf(merged(ann, edited), ID).status).toBe("disputed");
});

test("colleagues who worked apart disagree once their records are merged", () => {
  const both = merged(after(["Ann decline"]), after(["Bo accept"]));
  expect(disagreementsIn(both).map(({ resultId }) => resultId)).toEqual([ID]);
});

test("a withdrawn note stays withdrawn, and two claim references are both kept", () => {
  const noted = withNote(START, ID, by("Ann"), "First look");
  const withdrawn = withNoteWithdrawn(noted, ID, by("Ann"), notesOn(noted, ID)[0]);
  expect(notesOn(merged(withdrawn, noted), ID)).toEqual([]);
  expect(notesOn(withNote(withdrawn, ID, by("Ann"), "First look"), ID)).toHaveLength(1);
  const [a, b] = ["CL-1", "CL-2"].map((text) => withClaimReference(START, ID, by("Ann"), text));
  expect(claimReferenceOf(merged(a, b), ID)).toBe("CL-1 / CL-2");
});

test("all that the first format holds becomes entries under its one name and date", () => {
  const notes = {
    claim_reference: "CL-88",
    disposition: "decline",
    disposition_on: "REJECTED",
    notes: "Two\nlines",
    finding_notes: [{ code: "WRONG_ORDER", message: "Too early.", note: "Asked." }],
  };
  const { reviewer } = v.parse(firstReviewSchema, {
    format: "caseverify-review/1",
    evidence: [],
    trust: { roots: [] },
    reviewer: { name: "Ann", date: "2026-01-05", results: { [ID]: notes } },
    outcomes: [],
  });
  expect(historyOf(reviewer, ID)).toMatchObject(
    [{ text: "CL-88" }, { decision: "REJECTED" }, { text: "Two\nlines" }, { text: "Asked." }].map((part) => ({
      ...by("Ann"),
      ...part,
    })),
  );
  expect(historyOf(reviewer, ID).map(entryHeading)).toEqual([
    "Claim reference: CL-88",
    "Decided: Decline the claim",
    "Note",
    "Note on WRONG_ORDER: Too early.",
  ]);
});

test("one disposition on many results writes what it would write on each alone", () => {
  const results = ["REJECTED", "SUPPORTED", "REJECTED", "REJECTED", "REJECTED"].map((outcome, index) => ({
    id: String(index).repeat(16),
    outcome,
  }));
  const choice = { disposition: "accept", decision: "REJECTED" };
  const dissented = withDisposition(START, results[3].id, by("Bo"), { ...choice, disposition: "decline" });
  const before = withDisposition(dissented, results[4].id, by("Ann"), choice);
  const alone = results.reduce(
    (reviewer, { id, outcome }) =>
      withNote(
        withDisposition(reviewer, id, by("Ann"), { ...choice, decision: outcome }),
        id,
        by("Ann"),
        "Paid",
      ),
    before,
  );
  const together = withDispositionOnEach(before, results, by("Ann"), { disposition: "accept", note: "Paid" });
  expect(together).toEqual(alone);
  expect(results.map(({ id }) => standingOf(together, id).status).join()).toBe(
    "accept,accept,accept,disputed,accept",
  );
  expect(withDispositionOnEach(together, results, by("Ann"), { disposition: "accept", note: "" })).toBe(
    together,
  );
});
