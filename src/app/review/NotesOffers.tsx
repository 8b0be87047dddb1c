import { NotebookPen } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { groupBy } from "../../base/collections.ts";
import { count, listOf, quote } from "../../base/text.ts";
import type { ReviewerPart } from "../../intake/saved-review.ts";
import { clashOf, isBlank, type NotesOffer } from "../../review/notes.ts";
import { DISPOSITION_WORDS } from "../../review/reviewer.ts";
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
  const clash = useMemo(() => clashOf(own, offer.reviewer), [own, offer]);
  const replaced = [
    ...(clash.name ? ["your name"] : []),
    ...(clash.results > 0 ? [`your notes on ${count(clash.results, "result")}`] : []),
  ];
  return (
    <div className="strip" data-testid="notes-offer">
      <NotebookPen />
      <p>
        <Text as="strong">{offer.source}</Text> holds <Text>{describe(offer.reviewer)}</Text>. None of it is
        filed as yours until you adopt it.
        {replaced.length > 0 && ` It differs from ${listOf(replaced)}.`}
      </p>
      <Button onClick={() => answerNotes(offer, "saved")}>
        {replaced.length > 0 ? "Adopt, replacing mine" : "Adopt the notes"}
      </Button>
      {replaced.length > 0 && <Button onClick={() => answerNotes(offer, "own")}>Adopt only the rest</Button>}
      <Button className="quiet" onClick={() => answerNotes(offer, undefined)}>
        Set aside
      </Button>
    </div>
  );
}

function describe({ name, date, results }: ReviewerPart): string {
  const written = Object.values(results).filter((notes) => !isBlank(notes));
  const dispositions = [...groupBy(written, ({ disposition }) => disposition)].map(
    ([disposition, same]) => DISPOSITION_WORDS[disposition] + (written.length > 1 ? `: ${same.length}` : ""),
  );
  return [
    written.length > 0
      ? `notes on ${count(written.length, "result")} (${dispositions.join(", ")})`
      : "a blank review",
    name && `under the name ${quote(name)}`,
    date && `dated ${quote(date)}`,
  ]
    .filter(Boolean)
    .join(", ");
}
