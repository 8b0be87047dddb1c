import { NotebookPen } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { count, listOf } from "../../base/text.ts";
import { previewOf } from "../../review/merge.ts";
import type { NotesOffer } from "../../review/notes.ts";
import { authorText } from "../../review/reviewer.ts";
import { authorsIn } from "../../review/standing.ts";
import { answerNotes } from "../store/review.ts";
import { useStore } from "../store/store.ts";
import { Button, Scroller, Text } from "../ui/index.ts";

const OFFERS_SHOWN = 20;

/** Anyone can make a saved review, so its name, dispositions and notes are used only once the reviewer adopts them. */
export function NotesOffers({ offers }: { offers: readonly NotesOffer[] }): ReactNode {
  const answered = useStore((state) => state.answered);
  const waiting = offers.filter(({ id }) => !answered.includes(id)).slice(0, OFFERS_SHOWN);
  if (waiting.length === 0) return null;
  return (
    <Scroller label="Notes on offer" className="problems">
      {waiting.map((offer) => (
        <Strip key={offer.id} offer={offer} />
      ))}
    </Scroller>
  );
}

function Strip({ offer }: { offer: NotesOffer }): ReactNode {
  const own = useStore((state) => state.reviewer);
  const { results, disputed } = useMemo(() => previewOf(own, offer.reviewer), [own, offer]);
  return (
    <div className="strip" data-testid="notes-offer">
      <NotebookPen />
      <p>
        <Text as="strong">{offer.source}</Text> holds entries on {count(results.length, "result")}, by{" "}
        <Text>{listOf(authorsIn(offer.reviewer).map(authorText))}</Text>. None of it is used until you adopt
        it.
        {disputed.length > 0 && ` Reviewers disagree on ${count(disputed.length, "result")}.`}
      </p>
      <Button onClick={() => answerNotes(offer, "merge")}>Adopt the notes</Button>
      <Button className="quiet" onClick={() => answerNotes(offer, "set-aside")}>
        Set aside
      </Button>
    </div>
  );
}
