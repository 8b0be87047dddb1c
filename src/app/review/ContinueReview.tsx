import { History } from "lucide-react";
import type { ReactNode } from "react";
import type { NotesOffer } from "../../review/notes.ts";
import type { Reopened } from "../../review/reopened.ts";
import { type Offer, offerIdOf } from "../../verify/offers.ts";
import type { Summary } from "../engine/summary.ts";
import { adopt } from "../store/inputs.ts";
import { answerNotes, offerSeparately } from "../store/review.ts";
import { useStore } from "../store/store.ts";
import { leavingWhatIf } from "../store/unsaved-work.ts";
import { Button, Text } from "../ui/index.ts";
import { MergeOutlook } from "./MergeOutlook.tsx";

/** A saved review whose trust is still unused, with its entries if they wait too. */
export interface WaitingReview extends Reopened {
  trust: Offer;
  notes: NotesOffer | undefined;
}

export function useWaitingReviews({ reopened, offers, notesOffers }: Summary): WaitingReview[] {
  const answered = useStore((state) => state.answered);
  const separately = useStore((state) => state.offeredSeparately);
  return reopened.flatMap((review) => {
    const { fileId } = review;
    const trust = offers.find(({ id, adoptedAs }) => id === offerIdOf(fileId) && !adoptedAs);
    const notes = notesOffers.find(({ id }) => id === fileId && !answered.includes(id));
    return trust && !separately.includes(fileId) ? { ...review, trust, notes } : [];
  });
}

interface Props {
  review: WaitingReview;
  summary: Summary;
}

/** One answer adopts a review's trust and its entries. Anyone can make such a file, so the answer names its origin. */
export function ContinueReview({ review, summary }: Props): ReactNode {
  const { fileId, name, trustInBrief, trust, notes } = review;
  const isMerge = useStore(({ reviewer }) => notes !== undefined && Object.keys(reviewer.results).length > 0);
  const proceed = (): void =>
    leavingWhatIf(() => {
      if (notes) answerNotes(notes, "merge");
      adopt(trust.id, "own-records");
    });
  return (
    <section className="continue" aria-label={`Saved review ${name}`} data-testid="continue">
      <History />
      <div className="stack tight">
        <h2>
          {isMerge ? "Merge" : "Continue"} this review, with its {trustInBrief}?
        </h2>
        {notes ? <MergeOutlook offer={notes} summary={summary} /> : <Text as="p">{name}</Text>}
        <p className="muted small">
          It was saved with <Text>{trust.description}</Text>. Nothing in it is used until you answer. Anyone
          can make such a file, and its names are stated, not signed.
        </p>
        <div className="row wrap">
          <Button className="primary" onClick={proceed}>
            {isMerge ? "Merge" : "Continue"}: it is from our own records
          </Button>
          <Button onClick={() => offerSeparately(fileId)}>It came from elsewhere…</Button>
        </div>
      </div>
    </section>
  );
}
