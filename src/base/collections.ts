import { compareCodePoints } from "./text.ts";

export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 and older browsers lack. */
export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, [V, ...V[]]> {
  const groups = new Map<K, [V, ...V[]]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function sortedUnique(items: Iterable<string>): string[] {
  return unique(items).sort(compareCodePoints);
}

export function isDefined<T>(value: T | undefined): value is T {
  return value !== undefined;
}

/** Counts how often each key has been seen, this time included. */
export function counter<K>(): (key: K) => number {
  const seen = new Map<K, number>();
  return (key: K): number => {
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    return times;
  };
}

/** Computes once for each object, and forgets along with it. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key: K): V => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}
