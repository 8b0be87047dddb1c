import { compareCodePoints } from "./text.ts";

/** Adds a value to the group under `key`, and returns the group's new size. */
export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): number {
  const group = groups.get(key);
  if (group) return group.push(value);
  groups.set(key, [value]);
  return 1;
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

/** The first of the items that share each key. */
export function uniqueBy<V>(items: Iterable<V>, keyOf: (item: V) => unknown): V[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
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

/** Caches a result for each object, for as long as that object lives. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key: K): V => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}

/** Computes on first use, and only once. */
export function lazy<V>(compute: () => V): () => V {
  let computed: { value: V } | undefined;
  return (): V => {
    computed ??= { value: compute() };
    return computed.value;
  };
}

const MOST_CACHED_WORDS = 1000;

/**
 * Caches results for short words, which evidence repeats often. The cache is bounded, since evidence may be
 * hostile.
 */
export function memoizeShortWords<V extends NonNullable<unknown>>(
  compute: (word: string) => V,
): (word: string) => V {
  const cache = new Map<string, V>();
  return (word: string): V => {
    const known = cache.get(word);
    if (known !== undefined) return known;
    const value = compute(word);
    if (cache.size < MOST_CACHED_WORDS && word.length < 100) cache.set(word, value);
    return value;
  };
}
