import { type Context, createContext } from "react";
import { decimalsOf, isAmountLabel } from "../../base/amounts.ts";
import { groupBy } from "../../base/collections.ts";
import type { Fact } from "../../views/facts.ts";

/** By label, the decimals that amounts are shown with. The inspector gives none, and so shows the hashed spelling. */
export const Decimals: Context<Map<string, number>> = createContext(new Map());

export function decimalsByLabel(facts: readonly Fact[]): Map<string, number> {
  const leavesOf = (fact: Fact): Fact[] => fact.children?.flatMap(leavesOf) ?? [fact];
  const amounts = facts.flatMap(leavesOf).filter(({ label }) => isAmountLabel(label));
  // A whole limit is read beside the amounts that it limits.
  const least = Math.min(2, decimalsOf(amounts.map(({ value = "" }) => value)));
  return new Map(
    [...groupBy(amounts, ({ label }) => label)].flatMap(([label, all]): [string, number][] => {
      const decimals = decimalsOf(all.map(({ value = "" }) => value));
      // Digits in quotes, with no decimal among them, may be an id.
      return decimals > 0 || all.some(({ isString }) => !isString)
        ? [[label, Math.max(least, decimals)]]
        : [];
    }),
  );
}
