import type { ReactNode } from "react";

/** The checks are now beside the graph, in `ChecksPanel`. Delete this file with its last import. */
export function ChecksPane(_: { id: string; checks: unknown }): ReactNode {
  return null;
}
