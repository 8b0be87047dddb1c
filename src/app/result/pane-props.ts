import type { Overview } from "../../views/overview.ts";
import type { Row, Summary } from "../engine/summary.ts";

export interface PaneProps {
  /** The id to use in queries: that of the result itself, or of its what-if copy. */
  id: string;
  overview: Overview;
  row: Row;
  summary: Summary;
}
