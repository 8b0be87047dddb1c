// Finds a row's partners in a reference table, through an index that is made once for all cases.

import { groupBy, memoize } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { quote } from "../../base/text.ts";
import { type AnyRow, keyIn } from "./conditions.ts";
import type { Reference, ReferenceRow } from "./reference.ts";
import type { Row } from "./rows.ts";
import type { Column, EachRule } from "./rulebook.ts";
import { keyOf } from "./values.ts";

export type PartnerFinder = (row: Row) => readonly AnyRow[] | undefined;

/** A row with a blank in an optional column takes no part in the rules that name it. */
export const referenceFinder: (reference: Reference) => (rule: EachRule) => PartnerFinder = memoize(
  ({ rows }) =>
    memoize((rule) => {
      const [own, theirs] = [rule.on.map(([column]) => column), rule.on.map(([, column]) => column)];
      const named = rule.named.filter(({ table }) => table === rule.partners);
      const usable = rows.filter(({ values }) => named.every(({ index }) => values[index]));
      const index = groupBy(usable, (row) => looseKeyIn(row, theirs));
      const exactly = memoize((alike: readonly ReferenceRow[]) =>
        groupBy(alike, (row) => keyIn(row, theirs)),
      );
      return (row: Row): readonly AnyRow[] | undefined => {
        const alike = index.get(looseKeyIn(row, own));
        return alike && (exactly(alike).get(keyIn(row, own)) ?? refuseReformatted(alike[0], row, rule));
      };
    }),
);

const WHOLE_NUMBER = /^(\d+|\d{1,3}([,.'\s]\d{3})+)$/;

/** The same for a code of digits, and for what a spreadsheet makes of it: 00100, 100 and 100.0, or 83036 and 83,036. */
function looseKeyIn(row: AnyRow, columns: readonly Column[]): string {
  const keys = columns.map((column) => {
    const key = keyOf(row.value(column));
    const whole = key.replace(/[.,]00?$/, "");
    return column.type === "text" && WHOLE_NUMBER.test(whole)
      ? whole.replace(/\D/g, "").replace(/^0+/, "")
      : key;
  });
  return JSON.stringify(keys);
}

/** To take them for two codes would pass a claim that was paid, and to take them for one would be a guess. */
function refuseReformatted({ inFile }: ReferenceRow, { event }: Row, { code }: EachRule): never {
  throw new InputError(
    `Not verified: for the rule ${code}, row ${inFile.number} of ${inFile.source} differs from the event ${quote(event.id)} only in how a code's digits are written, as when a spreadsheet drops leading zeros or adds “.0”. If they are one code, write it in the table as the case does.`,
  );
}
