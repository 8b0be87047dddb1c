// A run tells files, tables and columns apart by identity, which a copy in another thread does not have. So a verdict
// travels with a number in the place of each: its position in a list that both threads build in the same order.

import type { InputRecord } from "../../../core/public-types.ts";
import type { Rulebook } from "../../../core/rules/rulebook.ts";
import type { Verdict } from "../../../core/verdict.ts";

type Holder = Pick<Verdict, "checks" | "documents">;

/** The start of the list. The files that were looked up for the case follow. */
export function partsOf(rulebooks: readonly Rulebook[] = []): object[] {
  return rulebooks
    .flatMap(({ tables, references }) => [...tables, ...references])
    .flatMap((table) => [table, ...table.columns]);
}

/** Adds the files that a look-up found to the list, and returns them. */
export function noted(files: InputRecord[], known: object[]): InputRecord[] {
  for (const file of files) known.push(file);
  return files;
}

export function withNumbers({ checks, documents }: Holder, known: readonly object[]): Holder {
  const numbers = new Map(known.map((one, knownAs) => [one, { knownAs }]));
  return replaced({ checks, documents }, (one) => numbers.get(one));
}

export function withOriginals({ checks, documents }: Holder, known: readonly object[]): Holder {
  return replaced({ checks, documents }, (one) =>
    "knownAs" in one ? known[one.knownAs as number] : undefined,
  );
}

/** A copy. Checks and documents hold only plain objects and lists. */
function replaced<T>(value: T, replacementOf: (one: object) => object | undefined): T {
  if (typeof value !== "object" || value === null) return value;
  const inner = (item: unknown): unknown => replaced(item, replacementOf);
  if (Array.isArray(value)) return value.map(inner) as T;
  const copy = (): object =>
    Object.fromEntries(Object.entries(value).map(([name, item]) => [name, inner(item)]));
  return (replacementOf(value) ?? copy()) as T;
}
