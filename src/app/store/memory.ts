// What the reader has typed, chosen or paged to in a pane. A pane is rebuilt on each change of tab, so it is kept here.
import { useEffect } from "react";
import { useStore } from "./store.ts";
import { createViewStore } from "./view-store.ts";

const useMemory = createViewStore<Record<string, unknown>>({});

/** Like `useState`, with a value of its own for each result. */
export function useRemembered<T>(resultId: string, name: string, initial: T): [T, (value: T) => void] {
  const key = `${name} of ${resultId}`;
  const value = useMemory((memory) => memory[key] as T | undefined);
  return [value ?? initial, (next: T): void => useMemory.setState({ [key]: next })];
}

/** The page that the reader turned to or, if they have selected an element since, that element's key. */
export function usePage(resultId: string, list: string): [number | string, (page: number) => void] {
  const selected = useStore(({ selection }) => selection.key);
  const [last, remember] = useRemembered<{ at: number | string; selected?: string }>(
    resultId,
    `page of ${list}`,
    { at: 0 },
  );
  const at = selected !== undefined && selected !== last.selected ? selected : last.at;
  useEffect(() => {
    if (selected !== last.selected) remember({ at, selected });
  });
  return [at, (page: number): void => remember({ at: page, selected })];
}
