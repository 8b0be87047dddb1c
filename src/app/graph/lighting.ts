import type { FoldedGraph } from "../../graph/fold.ts";
import { type GraphElement, keysOf } from "../../graph/graph.ts";

/** Keys of boxes and edges. */
export interface Lighting {
  selected: ReadonlySet<string>;
  /** What the one selected box rests on, and what rests on it. */
  related: ReadonlySet<string>;
}

export function lightingOf({ nodes, edges }: FoldedGraph, keys: readonly string[]): Lighting {
  const wanted = new Set(keys);
  const isSelected = (element: GraphElement): boolean => keysOf(element).some((key) => wanted.has(key));
  const selected = new Set([...nodes, ...edges].filter(isSelected).map(({ key }) => key));
  const box = selected.size === 1 ? nodes.find(isSelected) : undefined;
  if (!box) return { selected, related: new Set() };
  const before = nodes.filter(({ leadsTo }) => leadsTo.includes(box.key)).map(({ key }) => key);
  const sides = [before, box.leadsTo].map((side) => new Set([...side, box.key]));
  const links = edges.filter(
    ({ from, to, ghost }) => !ghost && sides.some((side) => side.has(from) && side.has(to)),
  );
  return { selected, related: new Set([...before, ...box.leadsTo, ...links.map(({ key }) => key)]) };
}
