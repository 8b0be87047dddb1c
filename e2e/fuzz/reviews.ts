// A saved review is damaged inside, so that its checksums hold. Its trust counts only once adopted, and
// whatever opens can be merged, exported, saved again and reopened with the same results and notes.
import assert from "node:assert/strict";
import { fixture } from "../../fixtures/cases.ts";
import { merged, previewOf } from "../../src/review/merge.ts";
import { savedNotesIn } from "../../src/review/notes.ts";
import { describeReopened, reopenedReviews } from "../../src/review/reopened.ts";
import { NO_REVIEWER } from "../../src/review/reviewer.ts";
import { savedReview } from "../../src/review/save.ts";
import { endingOf, evaluated, makeViews } from "./evaluate.ts";
import { mutated, pick, withEntryChanged, withStringSwapped } from "./mutate.ts";

const REVIEWS = ["1", "2", "2", "2-rulebook"].map((version) => fixture(`formats/review-${version}.zip`));
const ADOPTED = { "review:evidence:0": "own-records" };

function adoptingNotes({ evidence }) {
  return savedNotesIn(evidence).reduce((all, { reviewer }) => merged(all, reviewer), NO_REVIEWER);
}

export const reviews = {
  share: 10,
  batch: 100,
  make(random) {
    const damage = (bytes) => pick(random, [mutated, withStringSwapped])(bytes, random);
    const entry = random(8) > 0 ? "review.json" : "report.json";
    return { file: withEntryChanged(pick(random, REVIEWS), entry, damage), adopts: random(4) > 0 };
  },
  async check({ file, adopts }) {
    const evaluation = await evaluated({ evidence: [file], adopted: adopts ? ADOPTED : {} });
    const { report, evidence } = evaluation;
    if (!adopts) assert(!report.results.some(({ anchored }) => anchored), "Its trust was used unasked.");
    if (evidence.reviews.size === 0) return endingOf(report);

    reopenedReviews(evaluation).map(describeReopened);
    const reviewer = adoptingNotes(evaluation);
    for (const offer of savedNotesIn(evidence))
      assert.deepEqual(previewOf(reviewer, offer.reviewer).added, []);
    makeViews(evaluation, reviewer);
    const answered = savedNotesIn(evidence).map(({ id }) => id);
    const saved = { name: "again.zip", bytes: await savedReview(evaluation, reviewer, { answered }) };
    const again = await evaluated({ evidence: [saved], adopted: adopts ? ADOPTED : {} });
    assert.deepEqual(
      reopenedReviews(again).map(({ differences }) => differences),
      [[]],
    );
    assert.deepEqual(Object.values(adoptingNotes(again).results), Object.values(reviewer.results));
    return endingOf(report);
  },
};
