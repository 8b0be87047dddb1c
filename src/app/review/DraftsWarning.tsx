import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import { useStore } from "../store/store.ts";

/** For the dialog of an export, which holds only the entries that were saved. */
export function DraftsWarning(): ReactNode {
  const drafts = useStore((state) => Object.keys(state.drafts).length);
  return (
    drafts > 0 && (
      <p className="callout open" role="alert">
        This file will lack {count(drafts, "entry", "entries")} that you began and did not save. To include{" "}
        {drafts > 1 ? "them" : "it"}, go back and press Save under Review.
      </p>
    )
  );
}
