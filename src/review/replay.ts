// A saved review that is given as trust: its evidence is verified again under its trust.

import { quote } from "../base/text.ts";
import type { GivenFile, VerificationInputs } from "../verify/inputs.ts";
import { offerIdOf } from "../verify/offers.ts";
import { isSavedReview } from "../verify/saved-review/read-review.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Evaluation } from "../verify/workspace.ts";
import { merged } from "./merge.ts";
import { openResultsIn, withOpenResults } from "./notes.ts";
import { givesSameResults, remarksOnReview, reopenedReviews } from "./reopened.ts";
import { NO_REVIEWER } from "./reviewer.ts";

export interface Replay {
  /** What the reviewers wrote, from all the reviews that were replayed. */
  reviewer: ReviewerPart;
  /** For each review: whether the results are the same, and then every difference. */
  lines: string[];
  differs: boolean;
}

/** Moves each saved review from the trust to the evidence, and adopts the trust that it was saved with. */
export async function withReviewsAdopted(inputs: VerificationInputs): Promise<VerificationInputs> {
  const reviews: VerificationInputs["trust"][number][] = [];
  for (const file of inputs.trust) if (await holdsReview(file)) reviews.push(file);
  return {
    ...inputs,
    evidence: [...inputs.evidence, ...reviews],
    trust: inputs.trust.filter((file) => !reviews.includes(file)),
    adopted: {
      ...inputs.adopted,
      ...Object.fromEntries(reviews.map(({ id, origin }) => [offerIdOf(id), origin])),
    },
  };
}

/** Only a file that was named by itself counts. One that cannot be read stays, and is reported as trust. */
async function holdsReview({ contained, readAs, read }: GivenFile): Promise<boolean> {
  if (contained || readAs) return false;
  return await read()
    .then(isSavedReview)
    .catch(() => false);
}

export function replayOf(evaluation: Evaluation, { adopted }: VerificationInputs): Replay {
  const { evidence, report } = evaluation;
  const isReplayed = (fileId: string): boolean => offerIdOf(fileId) in adopted;
  const replayed = reopenedReviews(evaluation).filter(({ fileId }) => isReplayed(fileId));
  const written = [...evidence.reviews].flatMap(([{ id }, { reviewer }]) => (isReplayed(id) ? reviewer : []));
  return {
    reviewer: withOpenResults(written.reduce(merged, NO_REVIEWER), openResultsIn(report)),
    lines: replayed.flatMap((review) => [
      `${quote(review.name)} was replayed, with the trust in it taken as your own. ${
        givesSameResults(review)
          ? "The results are the same as when it was saved."
          : review.hasOutcomes
            ? "The results differ from the saved ones:"
            : "It holds no saved results to compare with."
      }`,
      ...review.differences.map((difference) => `  ${difference}`),
      ...remarksOnReview(review),
      ...review.digests.slice(1).map(({ subject = "", digest }) => `  ${digest}  ${subject}`),
    ]),
    differs: replayed.some(
      ({ differences, signing }) => differences.length > 0 || signing.status === "changed",
    ),
  };
}
