// Stores for how the reviewer looks at what is open: searches, filters, pages and opened stacks.
import { create, type StoreApi, type UseBoundStore } from "zustand";

const resets: (() => void)[] = [];

export function createViewStore<T extends object>(initial: T): UseBoundStore<StoreApi<T>> {
  const store = create<T>(() => initial);
  resets.push(() => store.setState(initial, true));
  return store;
}

/** A search or a filter that outlived its cases would hide some of the next ones. */
export function resetViews(): void {
  for (const reset of resets) reset();
}
