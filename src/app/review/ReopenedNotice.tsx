import { History, X } from "lucide-react";
import type { ReactNode } from "react";
import { describeReopened, givesSameResults, type Reopened, remarksOnReview } from "../../review/reopened.ts";
import { createViewStore } from "../store/view-store.ts";
import { IconButton, Text } from "../ui/index.ts";

/** "The results are the same" is read once, and need not take room all day. A difference cannot be put away. */
const useDismissed = createViewStore<{ fileIds: readonly string[] }>({ fileIds: [] });

function isSound(review: Reopened): boolean {
  return givesSameResults(review) && review.signing.status !== "changed";
}

export function ReopenedNotice({ reopened }: { reopened: readonly Reopened[] }): ReactNode {
  const { fileIds } = useDismissed();
  const shown = reopened.filter((review) => !(isSound(review) && fileIds.includes(review.fileId)));
  return shown.map((review) => (
    <div
      key={review.fileId}
      className={`strip ${review.signing.status === "changed" ? "bad" : isSound(review) ? "good" : "open"}`}
      data-testid="reopened"
      role="status"
    >
      <History />
      <p>
        <Text as="strong">{review.name}</Text>{" "}
        <Text>{[describeReopened(review), ...remarksOnReview(review)].join(" ")}</Text>
      </p>
      {isSound(review) && (
        <IconButton
          icon={X}
          label="Dismiss"
          onClick={() => useDismissed.setState({ fileIds: [...fileIds, review.fileId] })}
        />
      )}
    </div>
  ));
}
