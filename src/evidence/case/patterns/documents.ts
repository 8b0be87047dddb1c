// A name and a digest that stand for a document.
import { digestIn } from "../../../core/checks/documents.ts";
import { shareOf } from "./shares.ts";
import { type Column, type Table, typed } from "./tables.ts";

const FILE_NAME = /\S\.[a-z][a-z\d]{1,4}$/i;

/** Each digest with the file name that lies nearest to it. Whether the files are there is for the trial to show. */
export function documentsIn(tables: readonly Table[]): { name: Column; sha256: Column }[] {
  return tables.flatMap((table) => {
    const holding = (fits: (text: string) => boolean): Column[] =>
      typed(table, "text").filter(
        ({ keys }) =>
          shareOf(keys.length, (row) => (keys[row] === undefined ? undefined : fits(keys[row]))) > 0.75,
      );
    const names = holding((text) => FILE_NAME.test(text) && !text.includes("@"));
    return holding((digest) => digestIn({ digest }) !== undefined).flatMap((sha256) => {
      const [name] = names.toSorted(
        (a, b) => sharedStart(b.path, sha256.path) - sharedStart(a.path, sha256.path),
      );
      return name ? { name, sha256 } : [];
    });
  });
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
