// Finds what is left of a known value where `truncate` has cut a text short.
import { lazy } from "./collections.ts";

/** The ellipsis that `truncate` leaves. One inside a word, as in a short hash, ends nothing. */
export const CUT: RegExp = /(?=…(?![\p{L}\p{N}]))/u;

/** A shorter start of a value ends a text by chance. */
const SHORTEST_START = 4;

/**
 * Gives a function that says how many of a text's last characters, up to `longest`, are the start of one of
 * the values.
 */
export function cutValueFinder(values: Iterable<string>, longest: number): (text: string) => number {
  const sorted = lazy(() => [...values].sort());
  return (text: string): number => {
    for (let length = Math.min(text.length, longest); length >= SHORTEST_START; length--) {
      const end = text.slice(-length);
      if (firstFrom(sorted(), end)?.startsWith(end)) return length;
    }
    return 0;
  };
}

/** The first value that does not sort before the text. */
function firstFrom(sorted: readonly string[], text: string): string | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as string) < text) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}
