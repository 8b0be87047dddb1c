import { pageOf } from "../../base/paging.ts";
import { fold } from "../../graph/fold.ts";
import { type Drawing, layOut } from "../../graph/layout.ts";
import type { Exhibit } from "../../result/exhibit.ts";

export const EXHIBIT_PAGE_SIZE = 100;

/** One page of an exhibit, with a graph laid out. */
export type ShownExhibit = { page: number; total: number } & (
  | Exclude<Exhibit, { kind: "graph" }>
  | (Omit<Extract<Exhibit, { kind: "graph" }>, "graph"> & { drawing: Drawing })
);

/** `at` is a page number, or the key of the element whose page is wanted. */
export function shownExhibit(exhibit: Exhibit, at: number | string): ShownExhibit {
  const holds = ({ key }: { key?: string }): boolean => key === at;
  if (exhibit.kind === "graph") {
    const { graph, ...rest } = exhibit;
    return { ...rest, page: 0, total: 0, drawing: layOut(fold(graph)) };
  }
  if (exhibit.kind === "table") {
    const { items, ...paging } = pageOf(exhibit.rows, at, EXHIBIT_PAGE_SIZE, holds);
    return { ...exhibit, ...paging, rows: items };
  }
  const { items, ...paging } = pageOf(exhibit.steps, at, EXHIBIT_PAGE_SIZE, holds);
  return { ...exhibit, ...paging, steps: items };
}
