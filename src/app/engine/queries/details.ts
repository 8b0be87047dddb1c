import { memoize } from "../../../base/collections.ts";
import { type Page, pageOf } from "../../../base/paging.ts";
import { type FoldedGraph, fold } from "../../../graph/fold.ts";
import type { DetailView } from "../../../views/detail-view.ts";
import type { ResultDetails } from "../../../views/details.ts";
import type { OpenResults } from "../open-results.ts";

const detailViewsOf: (details: ResultDetails) => DetailView[] = memoize(
  (details) => details.detailViews?.() ?? [],
);

/** One page of a view. A graph is not paged, and comes folded. */
export type ShownView = Omit<Page<unknown>, "items"> &
  (
    | Exclude<DetailView, { kind: "graph" }>
    | (Omit<Extract<DetailView, { kind: "graph" }>, "graph"> & { graph: FoldedGraph })
  );

/** `at` is a page number, or the key of the element whose page is wanted. */
function shownView(view: DetailView, at: number | string, size: number): ShownView {
  const holds = ({ key }: { key?: string }): boolean => key === at;
  if (view.kind === "graph") return { ...view, page: 0, pageSize: size, total: 0, graph: fold(view.graph) };
  if (view.kind === "table") {
    const { items, ...paging } = pageOf(view.rows, at, size, holds);
    return { ...view, ...paging, rows: items };
  }
  const { items, ...paging } = pageOf(view.steps, at, size, holds);
  return { ...view, ...paging, steps: items };
}

/** `pages` holds the page number of each view. A view without one opens at the element `key`. */
export function detailViews(
  open: OpenResults,
  id: string,
  pages: Readonly<Record<string, number>>,
  key: string,
  size: number,
): ShownView[] {
  return detailViewsOf(open.details(id)).map((view) => shownView(view, pages[view.id] ?? key, size));
}
