// What every reader is told of a case's editions.

import { count } from "../base/text.ts";
import type { Result } from "./report.ts";

/** The rebuilt root of a result, and those of its earlier editions. */
export function editionRoots({
  editions,
  computed_root,
}: Pick<Result, "editions" | "computed_root">): string[] {
  return editions?.map(({ root }) => root) ?? (computed_root === undefined ? [] : [computed_root]);
}

/** Such as "Edition 2: one record added, none changed." */
export function editionSentence({ editions = [] }: Pick<Result, "editions">): string | undefined {
  const [last] = editions.slice(-1);
  if (!last) return undefined;
  const added = last.added === 1 ? "one record" : count(last.added, "record");
  const sinceFirst = editions.slice(1).reduce((sum, edition) => sum + edition.added, 0);
  return `Edition ${editions.length}: ${added} added${editions.length > 2 ? ` (${sinceFirst} since edition 1)` : ""}, none changed.`;
}
