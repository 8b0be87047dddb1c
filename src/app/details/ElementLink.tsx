import type { ReactNode } from "react";
import type { LinkTarget } from "../../views/inspection.ts";
import { followLink } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Link, Text } from "../ui/index.ts";

/** Text that selects an element when clicked. Without an element, it is plain text. */
export function ElementLink({ target, children }: { target: LinkTarget; children: string }): ReactNode {
  const selected = useStore(({ selection }) => target.key !== undefined && selection.key === target.key);
  if ((target.key ?? target.resultId) === undefined) return <Text>{children}</Text>;
  return (
    <Link aria-pressed={selected} onClick={() => followLink(target)}>
      {children}
    </Link>
  );
}
