import { pageOf } from "../../base/paging.ts";
import { fold } from "../../graph/fold.ts";
import { type Drawing, layOut } from "../../graph/layout.ts";
import type { DetailView } from "../../views/detail-view.ts";

export const VIEW_PAGE_SIZE = 100;

/** One page of an view, with a graph laid out. */
export type ShownView = { page: number; total: number } & (
  | Exclude<DetailView, { kind: "graph" }>
  | (Omit<Extract<DetailView, { kind: "graph" }>, "graph"> & { drawing: Drawing })
);

/** `at` is a page number, or the key of the element whose page is wanted. */
export function shownView(view: DetailView, at: number | string): ShownView {
  const holds = ({ key }: { key?: string }): boolean => key === at;
  if (view.kind === "graph") {
    const { graph, ...rest } = view;
    return { ...rest, page: 0, total: 0, drawing: layOut(fold(graph)) };
  }
  if (view.kind === "table") {
    const { items, ...paging } = pageOf(view.rows, at, VIEW_PAGE_SIZE, holds);
    return { ...view, ...paging, rows: items };
  }
  const { items, ...paging } = pageOf(view.steps, at, VIEW_PAGE_SIZE, holds);
  return { ...view, ...paging, steps: items };
}
