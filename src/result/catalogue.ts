/** One code of one kind of evidence. Page, terminal, reports and docs all read these entries. */
export interface CodeEntry<CheckId extends string = string> {
  check: CheckId;
  severity: "failure" | "notice";
  /** A word or two, for a label on the graph. */
  tag: string;
  meaning: string;
  /** What to ask for next. */
  ask: string;
}

export interface CheckEntry {
  layer: string;
  title: string;
}
