import { NotebookPen } from "lucide-react";
import type { ReactNode } from "react";
import type { NotesOffer } from "../../review/notes.ts";
import type { Summary } from "../engine/summary.ts";
import { answerNotes } from "../store/review.ts";
import { useStore } from "../store/store.ts";
import { Button, Scroller } from "../ui/index.ts";
import { MergeOutlook } from "./MergeOutlook.tsx";

const OFFERS_SHOWN = 20;

/** Anyone can make a saved review, so its dispositions and notes are used only once the reviewer adopts them. */
export function NotesOffers({ offers, summary }: { offers: NotesOffer[]; summary: Summary }): ReactNode {
  const answered = useStore((state) => state.answered);
  const waiting = offers.filter(({ id }) => !answered.includes(id)).slice(0, OFFERS_SHOWN);
  if (waiting.length === 0) return null;
  return (
    <Scroller label="Notes on offer" className="problems">
      {waiting.map((offer) => (
        <div key={offer.id} className="strip" data-testid="notes-offer">
          <NotebookPen />
          <div className="grow">
            <MergeOutlook offer={offer} summary={summary} />
            <p className="muted small">
              None of it is used until you adopt it. Names are stated, not signed.
            </p>
          </div>
          <Button onClick={() => answerNotes(offer, "merge")}>Adopt the notes</Button>
          <Button className="quiet" onClick={() => answerNotes(offer, "set-aside")}>
            Set aside
          </Button>
        </div>
      ))}
    </Scroller>
  );
}
