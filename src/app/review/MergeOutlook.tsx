import { type ReactNode, useMemo } from "react";
import { unique } from "../../base/collections.ts";
import { count, formatNumber, listOf } from "../../base/text.ts";
import { previewOf } from "../../review/merge.ts";
import type { NotesOffer } from "../../review/notes.ts";
import { authorText, sidesText } from "../../review/reviewer.ts";
import type { Summary } from "../engine/summary.ts";
import { rowWithId, useStore } from "../store/store.ts";
import { Text } from "../ui/index.ts";

const LISTED = 3;

/** What a saved review's entries would bring, and where they meet what is here already. */
export function MergeOutlook({ offer, summary }: { offer: NotesOffer; summary: Summary }): ReactNode {
  const own = useStore((state) => state.reviewer);
  const { added, results, disagreements, revised } = useMemo(
    () => previewOf(own, offer.reviewer),
    [own, offer],
  );
  const subjectOf = (id: string): string => rowWithId(summary, id)?.subject ?? "a result that is not shown";
  const authors = unique(added.map(({ author }) => authorText(author)));
  const latest = added
    .map(({ date }) => date)
    .sort()
    .at(-1);
  return (
    <>
      <p>
        <Text as="strong">{offer.source}</Text>{" "}
        {added.length === 0 ? (
          "holds no entry that is new here."
        ) : (
          <Text>
            {`brings ${count(added.length, "entry", "entries")} on ${count(results.length, "result")}, by ${listOf(authors)}${latest ? `, up to ${latest}` : ""}.`}
          </Text>
        )}
      </p>
      {revised.length > 0 && (
        <Text as="p" className="toned open">
          {`It replaces or withdraws what now stands on ${listOf(revised.map(subjectOf))}. The history keeps both.`}
        </Text>
      )}
      {disagreements.length > 0 && (
        <div className="toned open">
          Reviewers disagree on {count(disagreements.length, "result")}. Both sides will stand until one of
          them settles it.
          <ul>
            {disagreements.slice(0, LISTED).map(({ resultId, positions }) => (
              <Text as="li" key={resultId}>{`${subjectOf(resultId)}: ${sidesText(positions)}`}</Text>
            ))}
            {disagreements.length > LISTED && <li>and {formatNumber(disagreements.length - LISTED)} more</li>}
          </ul>
        </div>
      )}
    </>
  );
}
