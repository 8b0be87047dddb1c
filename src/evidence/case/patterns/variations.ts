// Cases that differ from the rest in a way of their own, such as a credit note or a discount. If the cases that break
// a pattern are those cases, they are another kind of sound case.
import { groupBy } from "../../../base/collections.ts";
import type { Cases } from "./shares.ts";
import { type Column, type Table, typed } from "./tables.ts";

/** Something that only some cases have: a type of record, items in a list, or a value. */
export interface Variation {
  eventType: string;
  each: string | undefined;
  path: string | undefined;
  cases: Cases;
  /** They depart from a number that is nearly always the same, such as a quantity of 1. */
  isOfNumber?: boolean;
}

export function unusualNumbersIn(tables: readonly Table[]): Variation[] {
  return tables
    .flatMap((table) => typed(table, "number"))
    .flatMap(({ table: { eventType, each, caseOf }, path, numbers }): Variation[] => {
      const [usual = []] = [...groupBy(numbers, Number).values()].sort((a, b) => b.length - a.length);
      const cases = new Set(caseOf.filter((_, row) => numbers[row] !== usual[0]));
      return usual.length > numbers.length * 0.8 ? [{ eventType, each, path, cases, isOfNumber: true }] : [];
    });
}

/** What a rule itself reads is no excuse for breaking it. */
export function variationBehind(
  variations: readonly Variation[],
  breaks: Cases,
  judged: Cases,
  columns: readonly Column[],
): Variation | undefined {
  const isRead = ({ eventType, each, path }: Variation): boolean =>
    columns.some(
      ({ table, path: read }) =>
        table.eventType === eventType &&
        (path === undefined
          ? each === undefined || each === table.each
          : each === table.each && path === read),
    );
  // A number that was raised is often copied to other records, where it would look like an excuse.
  const readsUsualNumber = variations.some((one) => one.isOfNumber && isRead(one));
  return variations.find((variation) => {
    if (isRead(variation) || (variation.isOfNumber && readsUsualNumber)) return false;
    const cases = [...variation.cases].filter((at) => judged.has(at));
    const broken = cases.filter((at) => breaks.has(at)).length;
    return broken >= 2 && (broken === cases.length || (broken >= 3 && broken >= cases.length * 0.4));
  });
}
