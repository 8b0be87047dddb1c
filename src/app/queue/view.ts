import { useMemo } from "react";
import { memoize } from "../../base/collections.ts";
import { isUndecided } from "../../review/queue/attention.ts";
import type { Queue } from "../../review/queue/queue.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import type { Summary } from "../engine/summary.ts";
import { useQuery } from "../engine/use-query.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { createViewStore } from "../store/view-store.ts";
import { type Filter, isSet, passes } from "./filters.ts";
import { type Column, columnsOf, type Line, linesOf, sortedBy } from "./lines.ts";

export interface View {
  text: string;
  outcome: string | undefined;
  onlyUndecided: boolean;
  /** By column key, like `shown`. */
  filters: Record<string, Filter>;
  /** The columns that the reviewer has switched on or off. */
  shown: Record<string, boolean>;
  sortKey: string;
  descending: boolean;
  page: number;
}

export const NO_FILTERS: Pick<View, "text" | "outcome" | "onlyUndecided" | "filters"> = {
  text: "",
  outcome: undefined,
  onlyUndecided: false,
  filters: {},
};

/** Kept outside the component, so that the queue looks the same when the reviewer returns from a case. */
export const useView = createViewStore<View>({
  ...NO_FILTERS,
  shown: {},
  sortKey: "outcome",
  descending: false,
  page: 0,
});

export function changeView(change: Partial<View>): void {
  useView.setState({ page: 0, ...change });
}

export function changeFilter(key: string, change: Filter): void {
  const { filters } = useView.getState();
  changeView({ filters: { ...filters, [key]: { ...filters[key], ...change } } });
}

export function needsDeciding({ entry, status }: Line): boolean {
  return entry.id !== undefined && isUndecided(status);
}

export interface QueueLines {
  lines: Line[];
  columns: Column[];
  /** Those that the filters leave, in the order in which they are shown. */
  found: Line[];
  /** The outcome that is filtered for, if any line still has it. */
  outcome: string | undefined;
  /** By result, the value in which the search text was found. Undefined until the worker has searched. */
  values: ReadonlyMap<string, string> | undefined;
}

interface Table {
  columns: Column[];
  sorted: (key: string, descending: boolean) => Line[];
  searchTextOf: (line: Line) => string;
}

/** Kept outside the components, because the queue and each case's header ask for it, and it may have 10,000 lines. */
const tableOf: (queue: Queue) => (reviewer: ReviewerPart) => Table = memoize((queue) =>
  memoize((reviewer) => {
    const lines = linesOf(queue, reviewer);
    const columns = columnsOf(queue, lines);
    const [up, down] = [false, true].map((descending) =>
      memoize((column: Column) => sortedBy(column, descending, lines)),
    );
    return {
      columns,
      sorted(sortKey, descending): Line[] {
        const column =
          columns.find(({ key }) => key === sortKey) ?? columns.find(({ key }) => key === "outcome");
        return (column && (descending ? down : up)?.(column)) ?? lines;
      },
      searchTextOf: memoize((line) =>
        [...columns.map(({ textOf }) => textOf(line)), ...Object.values(line.entry.values)]
          .join("\n")
          .toLowerCase(),
      ),
    };
  }),
);

export function useQueueLines({ queue }: Summary): QueueLines {
  const reviewer = useStore(activeReviewer);
  const { sortKey, descending, filters, onlyUndecided, ...view } = useView();
  const { columns, sorted, searchTextOf } = tableOf(queue)(reviewer);
  const lines = sorted(sortKey, descending);
  const outcome = lines.some(({ entry }) => entry.outcome === view.outcome) ? view.outcome : undefined;
  const wanted = view.text.trim().toLowerCase();
  const values = useQuery("valuesHolding", wanted);
  const found = useMemo(() => {
    const filtered = columns.filter(({ key }) => isSet(filters[key]));
    const holdsWanted = (line: Line): boolean =>
      wanted === "" || values?.has(line.entry.id ?? "") || searchTextOf(line).includes(wanted);
    return lines.filter(
      (line) =>
        (outcome ?? line.entry.outcome) === line.entry.outcome &&
        (!onlyUndecided || needsDeciding(line)) &&
        filtered.every((column) => passes(line, column, filters[column.key] ?? {})) &&
        holdsWanted(line),
    );
  }, [lines, columns, outcome, onlyUndecided, filters, values, wanted, searchTextOf]);
  return { lines, columns, found, outcome, values };
}

/** The ids of the results that the filters leave, in the order in which they are shown. */
export function useQueueIds(summary: Summary): string[] {
  return useQueueLines(summary).found.flatMap(({ entry }) => entry.id ?? []);
}
