// Looks for the sums that give a total, without trying every three numbers on every case.
import { addTo } from "../../../base/collections.ts";
import type { Frame, Term } from "./frames.ts";

export interface Part {
  term: Term;
  sign: 1 | -1;
}

/**
 * Each probe is three rows. A sum is found if it holds in all three of any probe, which one that holds in
 * three rows of five fails to do once in a thousand queues.
 */
const PROBES = 28;
const MOST_FOUND = 200;

/**
 * The sums of two or three terms that give the total in some rows. Each term's values in those rows are folded into one
 * integer, which adds up as they do, so the last part is looked up and not searched for.
 */
export function probe({ caseOf }: Frame, total: Term, terms: readonly Term[]): Part[][] {
  const parts = terms.flatMap((term): Part[] => [
    { term, sign: 1 },
    { term, sign: -1 },
  ]);
  const found = new Map<string, Part[]>();
  for (let number = 0; number < PROBES; number++) {
    const rows = [0, 1, 2].map((step) => Math.floor(((number * 3 + step) * caseOf.length) / (PROBES * 3)));
    const folded = ({ at }: Term): number =>
      rows.reduce((sum, row) => sum * 7 + Math.round((at(row) || 0) * 1000), 0);
    const values = parts.map(({ term, sign }) => sign * folded(term));
    const byValue = new Map<number, number[]>();
    for (const [index, value] of values.entries()) if (value !== 0) addTo(byValue, value, index);
    const wanted = folded(total);
    // Parts come in pairs, and each must be of a later term than the one before.
    const extend = (chosen: number[], rest: number): void => {
      const next = chosen.length === 0 ? 0 : ((chosen.at(-1) as number) | 1) + 1;
      for (const last of chosen.length > 0 ? (byValue.get(rest) ?? []) : [])
        if (last >= next && found.size < MOST_FOUND)
          found.set(
            `${chosen} ${last}`,
            [...chosen, last].map((index) => parts[index] as Part),
          );
      for (let index = next; chosen.length < 2 && index < parts.length; index++)
        if (values[index] !== 0) extend([...chosen, index], rest - (values[index] as number));
    };
    if (wanted !== 0) extend([], wanted);
  }
  return [...found.values()].filter((some) => some.some(({ sign }) => sign > 0));
}
