import type { ReactNode } from "react";
import {
  ACT_WORDS,
  bylineText,
  entryHeading,
  outdatedDecisions,
  STANDING_WORDS,
} from "../../review/reviewer.ts";
import { isSameName, type Standing } from "../../review/standing.ts";
import type { Disposition } from "../../verify/saved-review/review-entries.ts";
import type { Row } from "../engine/summary.ts";
import { changeDraft, draftKey } from "../store/drafts.ts";
import { recordDisposition } from "../store/review.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, Text } from "../ui/index.ts";

/** Where the case stands, and who put it there. */
export function StandingCard({ row, standing }: { row: Row; standing: Standing }): ReactNode {
  const name = useStore((state) => activeReviewer(state).name);
  const { status, positions, unconfirmed } = standing;
  if (status === "undecided")
    return (
      unconfirmed.length > 0 && (
        <div className="stack tight callout open" data-testid="standing">
          <Text as="strong">{`This case was decided on ${unconfirmed[0]?.written_on}. Does that still hold?`}</Text>
          {unconfirmed.map((position) => (
            <div key={position.id} className="row spread">
              <div>
                {STANDING_WORDS[position.disposition]}
                <Text as="div" className="small">
                  {`${bylineText(position)}, when the decision was ${position.decision}`}
                </Text>
              </div>
              <Button onClick={() => recordDisposition([row], position.disposition)}>Confirm</Button>
            </div>
          ))}
        </div>
      )
    );
  const own = positions.filter(({ author }) => isSameName(author, name));
  const earlier = outdatedDecisions(positions, row.outcome);
  const record = (disposition: Disposition): void =>
    recordDisposition([row], disposition, {
      onRecorded: () => changeDraft(draftKey(row.id), { disposition: undefined }),
    });
  return (
    <div className={`stack tight ${status === "disputed" ? "callout open" : "card"}`} data-testid="standing">
      <strong>{STANDING_WORDS[status]}</strong>
      {positions.map((position) => (
        <div key={position.id} className="row spread">
          <div>
            {status === "disputed" ? entryHeading(position) : ACT_WORDS[position.act]}
            <Text as="div" className="small">
              {bylineText(position)}
            </Text>
          </div>
          {own.includes(position) ? (
            <Button className="link" onClick={() => record("undecided")}>
              Withdraw
            </Button>
          ) : (
            !own.some(({ disposition }) => disposition === position.disposition) && (
              <Button onClick={() => record(position.disposition)}>Countersign</Button>
            )
          )}
        </div>
      ))}
      {earlier.length > 0 && (
        <p className="toned open">
          Chosen when the decision was <Text>{earlier.join(" or ")}</Text>. It is now {row.outcome}.
        </p>
      )}
    </div>
  );
}
