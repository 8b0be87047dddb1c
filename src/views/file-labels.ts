import { digestMark, distinctNames } from "../base/distinct-names.ts";
import type { Judged } from "./basis.ts";

/** Names the file of any of these results, so that two files called `bundle.json` can be told apart. */
export function fileLabeller(all: readonly Judged[]): (details: Judged) => string {
  const files = new Map(all.map((details) => [fileKey(details), details]));
  const names = distinctNames(
    [...files.values()].map(({ result, basis }) => ({
      name: result.inputs[0] ?? "",
      mark: digestMark(basis.itemId),
    })),
  );
  const labels = new Map([...files.keys()].map((file, index) => [file, names[index]]));
  return (details: Judged): string => labels.get(fileKey(details)) ?? details.result.inputs[0] ?? "";
}

function fileKey({ result, basis }: Judged): string {
  return `${basis.itemId} ${result.inputs[0]}`;
}
