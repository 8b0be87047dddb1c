import type { ReactNode } from "react";
import { bylineText, entryHeading } from "../../review/reviewer.ts";
import { currentIn, isSameName } from "../../review/standing.ts";
import type { Entry } from "../../verify/saved-review/review-entries.ts";
import { withdrawNote } from "../store/review.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, Text, Texts } from "../ui/index.ts";

interface Props {
  resultId: string;
  entries: readonly Entry[];
  /** The place where they are shown already says what they are. */
  withoutHeadings?: boolean;
}

/** Entries with their authors, newest first. What was replaced stays, and is marked. */
export function History({ resultId, entries, withoutHeadings }: Props): ReactNode {
  const name = useStore((state) => activeReviewer(state).name);
  const current = new Set(currentIn(entries));
  return (
    <ol className="bare history" data-testid="history">
      {entries.toReversed().map((entry) => (
        <li key={entry.id} className={current.has(entry) ? undefined : "replaced"}>
          {!withoutHeadings && <Text as="strong">{entryHeading(entry)}</Text>}
          {entry.kind === "note" && <Texts as="p">{entry.text.split("\n")}</Texts>}
          <div className="row muted small">
            <Text>{bylineText(entry)}</Text>
            {!current.has(entry) && <span>· no longer stands</span>}
            {entry.kind === "note" && entry.text && current.has(entry) && isSameName(entry.author, name) && (
              <Button className="link" onClick={() => withdrawNote(resultId, entry)}>
                Withdraw
              </Button>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
