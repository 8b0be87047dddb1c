import type { ReactNode } from "react";
import { describeDrafts } from "../store/drafts.ts";
import { useStore } from "../store/store.ts";
import { Text } from "../ui/index.ts";

/** For the dialog of an export, which holds only the entries that were saved. */
export function DraftsWarning({ onlyId }: { onlyId: string | undefined }): ReactNode {
  const drafts = useStore((state) => describeDrafts(state, onlyId));
  return (
    drafts && (
      <p className="callout open" role="alert">
        <Text>{`This file will lack ${drafts}. To include it, go back and press Save under Review.`}</Text>
      </p>
    )
  );
}
