import { History } from "lucide-react";
import type { ReactNode } from "react";
import { describeReopened, givesSameResults, type Reopened } from "../../review/reopened.ts";
import { Text } from "../ui/index.ts";

export function ReopenedNotice({ reopened }: { reopened: readonly Reopened[] }): ReactNode {
  return reopened.map((review) => (
    <div
      key={review.fileId}
      className={`strip ${givesSameResults(review) ? "good" : "open"}`}
      data-testid="reopened"
      role="status"
    >
      <History />
      <p>
        <Text as="strong">{review.name}</Text> <Text>{describeReopened(review)}</Text>
      </p>
    </div>
  ));
}
