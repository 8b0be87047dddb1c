import { counter, groupBy } from "./collections.ts";

/**
 * A name for each item that no other has. A shared name is followed by the item's mark, such as the start
 * of its digest, and is numbered where the mark is missing or shared too.
 */
export function distinctNames(items: readonly { name: string; mark?: string }[]): string[] {
  const byName = groupBy(items, ({ name }) => name);
  const marked = items.map(({ name, mark }) =>
    mark && byName.get(name)?.length !== 1 ? `${name} (${mark})` : name,
  );
  const byMarkedName = groupBy(marked, String);
  const copyNumber = counter<string>();
  return marked.map((name) =>
    byMarkedName.get(name)?.length === 1 ? name : `${name}, copy ${copyNumber(name)}`,
  );
}

/** Enough of a digest to tell the things on one screen apart. */
export function digestMark(digest: string): string {
  return digest.slice(0, 8);
}
