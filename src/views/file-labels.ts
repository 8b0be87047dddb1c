import { digestMark, distinctNames } from "../base/distinct-names.ts";
import type { Result } from "../report/report.ts";

type Named = Pick<Result, "id" | "inputs">;

/** Names the file of any of these results, so that two files called `bundle.json` can be told apart. */
export function fileLabeller(results: readonly Named[]): (result: Named) => string {
  const files = new Map(results.map((result) => [fileOf(result), result]));
  const names = distinctNames(
    [...files.values()].map(({ id, inputs: [name = ""] }) => ({ name, mark: digestMark(id) })),
  );
  const labels = new Map([...files.keys()].map((file, index) => [file, names[index]]));
  return (result: Named): string => labels.get(fileOf(result)) ?? result.inputs[0] ?? "";
}

/** A result's id begins with that of its file, which begins with the file's digest. */
function fileOf({ id, inputs }: Named): string {
  return `${id.split("/")[0]} ${inputs[0]}`;
}
