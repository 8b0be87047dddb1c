import { uniqueBy } from "../../base/collections.ts";
import type { Fact } from "../../views/facts.ts";

const MOST_COLUMNS = 10;

export function isList({ children }: Pick<Fact, "children">): boolean {
  return typeof children?.[0]?.path.at(-1) === "number";
}

export function isNumber({ value = "", isString }: Fact): boolean {
  return !isString && /^-?\d/.test(value);
}

/** One member for each name that the objects have. Undefined if a table could not show all of them whole. */
export function columnsFor(objects: readonly Fact[]): Fact[] | undefined {
  if (objects.some((fact) => !fact.children || isList(fact) || fact.more)) return undefined;
  const members = objects.flatMap(({ children = [] }) => children);
  const columns = uniqueBy(members, ({ path }) => path.at(-1));
  return columns.length <= MOST_COLUMNS ? columns : undefined;
}
