import { leafAt, type TreeWindow, treeWindow } from "../../../evidence/case/views/tree.ts";
import type { OpenResults } from "../open-results.ts";

export function tree(open: OpenResults, id: string, at: number | string | undefined): TreeWindow {
  return treeWindow(open.case(id), at);
}

export function leafKey(open: OpenResults, id: string, index: number): string | undefined {
  return leafAt(open.case(id), index)?.key;
}
