import { useMemo } from "react";
import { create } from "zustand";
import type { Summary } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { type Column, compareBy, type Line, linesOf } from "./lines.ts";

export const HEADINGS: Record<Column, string> = {
  subject: "Case",
  outcome: "Decision",
  codes: "Reason codes",
  qualifiers: "Qualifying notices",
  flags: "Reconciliation",
  input: "File",
  disposition: "Disposition",
};

export const COLUMNS = Object.keys(HEADINGS) as Column[];

export interface View {
  text: string;
  outcome: string | undefined;
  column: Column;
  descending: boolean;
  page: number;
}

/** Kept outside the component, so that the queue looks the same when the reviewer returns from a case. */
export const useView = create<View>(() => ({
  text: "",
  outcome: undefined,
  column: "outcome",
  descending: false,
  page: 0,
}));

export function changeView(change: Partial<View>): void {
  useView.setState({ page: 0, ...change });
}

export interface QueueLines {
  lines: Line[];
  /** Those that the filters leave, in the order in which they are shown. */
  found: Line[];
  /** The outcome that is filtered for, if any line still has it. */
  outcome: string | undefined;
  /** By result, the value in which the search text was found. Undefined until the worker has searched. */
  values: ReadonlyMap<string, string> | undefined;
}

export function useQueueLines(summary: Summary): QueueLines {
  const reviewer = useStore(activeReviewer);
  const view = useView();
  const lines = useMemo(
    () => linesOf(summary, reviewer).sort(compareBy(view.column)),
    [summary, reviewer, view.column],
  );
  const outcome = lines.some((line) => line.outcome === view.outcome) ? view.outcome : undefined;
  const wanted = view.text.trim().toLowerCase();
  const values = useQuery("valuesHolding", wanted);
  const found = lines.filter(
    (line) =>
      (outcome ?? line.outcome) === line.outcome &&
      (values?.has(line.id ?? "") || COLUMNS.some((column) => line[column].toLowerCase().includes(wanted))),
  );
  return { lines, found: view.descending ? found.reverse() : found, outcome, values };
}
