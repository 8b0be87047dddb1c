import { Layers } from "lucide-react";
import type { ReactNode } from "react";
import { editionSentence } from "../../report/editions.ts";
import { standingOf } from "../../review/standing.ts";
import type { Overview } from "../../views/overview.ts";
import { openResult, showTab } from "../store/selection.ts";
import { activeReviewer, summaryIn, useStore } from "../store/store.ts";
import { Link } from "../ui/index.ts";

/** Which edition this is, with the way to the others that are open. */
export function EditionLine({ result }: Pick<Overview, "result">): ReactNode {
  const innerRows = useStore((state) => summaryIn(state)?.innerRows);
  const { id, editions, later_edition: later } = result;
  const awaitsAnswer = useStore((state) => {
    const { status, unconfirmed } = standingOf(activeReviewer(state), id);
    return status === "undecided" && unconfirmed.length > 0;
  });
  if (!editions && !later) return null;
  return (
    <p className="edition-line row wrap" data-testid="edition">
      <Layers />
      <strong>{editionSentence(result) ?? "Edition 1."}</strong>
      {later && <Link onClick={() => openResult(later)}>A later edition is open, and that one counts.</Link>}
      {awaitsAnswer && (
        <Link onClick={() => showTab("review")}>Confirm or change the earlier conclusion</Link>
      )}
      {innerRows
        ?.filter(({ laterEdition }) => laterEdition === id)
        .map((earlier) => (
          <Link key={earlier.id} onClick={() => openResult(earlier.id)}>
            {`Open edition ${earlier.roots.length}`}
          </Link>
        ))}
    </p>
  );
}
