// Which nodes and edges the reader has taken out of their stacks. It is kept while they look at other tabs.
import { type ComponentProps, useEffect } from "react";
import type { Box, FoldedGraph } from "../../graph/fold.ts";
import { type GraphElement, keysOf } from "../../graph/graph.ts";
import { impliedEdges } from "../../graph/implied.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { createViewStore } from "../store/view-store.ts";
import type { GraphView } from "./GraphView.tsx";

const MOST_PINNED = 60;
const NONE: string[] = [];

const usePinStore = createViewStore<Record<string, string[]>>({});

export function usePins(graphId: string): string[] {
  return usePinStore((pins) => pins[graphId] ?? NONE);
}

/** Returns the props of a `GraphView` that follows the selection. What is selected is taken out of its stack. */
export function useSelectable(
  graphId: string,
  graph: FoldedGraph | undefined,
): Omit<ComponentProps<typeof GraphView>, "graph"> {
  const { key: selected, keys: lit } = useStore(({ selection }) => selection);
  const isHidden =
    graph !== undefined &&
    selected !== undefined &&
    !graph.pinned.includes(selected) &&
    !isDrawn(graph, selected);
  useEffect(() => {
    if (isHidden) pin(graphId, [selected]);
  }, [graphId, isHidden, selected]);
  return {
    lit,
    onPick: selectElement,
    onOpen: ({ opens = [] }: Box): void => pin(graphId, opens),
    onClose: ({ closes = [] }: Box): void => {
      if (closes.includes(selected ?? "")) selectElement(undefined);
      usePinStore.setState((pins) => ({
        [graphId]: pins[graphId]?.filter((key) => !closes.includes(key)) ?? [],
      }));
    },
  };
}

/** The stacks that were opened in a case's preview stay open in its result, which has another id. */
export function copyPins(fromGraphId: string, toGraphId: string): void {
  pin(toGraphId, usePinStore.getState()[fromGraphId] ?? NONE);
}

function isDrawn(graph: FoldedGraph, key: string): boolean {
  const isIt = (element: GraphElement): boolean => keysOf(element).includes(key);
  const edge = graph.edges.find(isIt);
  return edge ? !impliedEdges(graph).has(edge) : graph.nodes.some(isIt);
}

function pin(graphId: string, keys: readonly string[]): void {
  usePinStore.setState((pins) => ({ [graphId]: [...(pins[graphId] ?? []), ...keys].slice(-MOST_PINNED) }));
}
