import { memoize } from "../../../base/collections.ts";
import { pageOf } from "../../../base/paging.ts";
import { fold } from "../../../graph/fold.ts";
import { type Drawing, layOut } from "../../../graph/layout.ts";
import type { DetailView } from "../../../views/detail-view.ts";
import type { ResultDetails } from "../../../views/details.ts";
import type { OpenResults } from "../open-results.ts";

const detailViewsOf: (details: ResultDetails) => DetailView[] = memoize(
  (details) => details.detailViews?.() ?? [],
);

/** One page of a view. A graph is not paged, and comes with its layout. */
export type ShownView = { page: number; total: number } & (
  | Exclude<DetailView, { kind: "graph" }>
  | (Omit<Extract<DetailView, { kind: "graph" }>, "graph"> & { drawing: Drawing })
);

/** `at` is a page number, or the key of the element whose page is wanted. */
function shownView(view: DetailView, at: number | string, size: number): ShownView {
  const holds = ({ key }: { key?: string }): boolean => key === at;
  if (view.kind === "graph") {
    const { graph, ...rest } = view;
    return { ...rest, page: 0, total: 0, drawing: layOut(fold(graph)) };
  }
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
