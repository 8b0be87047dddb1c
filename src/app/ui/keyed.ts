import { counter } from "../../base/collections.ts";

/** Pairs each item with a React key that stays unique even when evidence repeats itself. */
export function keyed<T>(items: readonly T[], nameOf: (item: T) => string): [string, T][] {
  const copyNumber = counter<string>();
  return items.map((item) => [`${copyNumber(nameOf(item))} ${nameOf(item)}`, item]);
}
