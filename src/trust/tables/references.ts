// Gives each reference table of each rulebook its rows, from the tables that the reviewer gave.

import { memoize, uniqueBy } from "../../base/collections.ts";
import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import { type Reference, ReferenceRow, type References } from "../../core/rules/reference.ts";
import type { Rulebook, Table } from "../../core/rules/rulebook.ts";
import { valueOfText } from "../../core/rules/values.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import { rivalsIn } from "../versions.ts";
import { type Excerpt, type GivenTable, isWhole, type WholeTable } from "./given.ts";
import { readReference } from "./read.ts";

type NotedReference = Reference & { notes: string[] };

/**
 * Undefined if one of them cannot be had, or if it is open which version of a rulebook or a table counts. A rule without
 * its table is a rule passed, so no case may then be judged.
 */
export function referencesOf(
  rulebooks: Rulebook[],
  given: GivenTable[],
  diagnostics: Diagnostics,
): References | undefined {
  const rivals = rivalsIn({ rulebooks, tables: given });
  for (const { subject, versions } of rivals)
    diagnostics.error(
      versions.at(-1)?.source ?? "",
      `There are ${versions.length} versions of ${subject}: ${listOf(versions.map(({ source }) => source))}. No case is judged until only one is used.`,
    );
  if (rivals.length > 0) return undefined;
  const references = new Map<Table, Reference>();
  const wanted = rulebooks.flatMap((rulebook) => rulebook.references.map((table) => ({ rulebook, table })));
  for (const { rulebook, table } of wanted) {
    try {
      const { notes, ...reference } = readFor(rulebook, table, given);
      references.set(table, reference);
      for (const note of notes) diagnostics.note(reference.source, "tolerated", note);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      diagnostics.error(error.input ?? rulebook.source, `${error.message} Until then no case is judged.`);
    }
  }
  for (const { name, source } of given)
    if (!wanted.some(({ table }) => table.reference === name))
      diagnostics.note(source, "skipped", `No rulebook reads a table named ${quote(name)}.`);
  return references.size === wanted.length ? references : undefined;
}

export function tableIsNeeded(name: string): string {
  return `This rulebook needs the table ${quote(name)}. Add it under Trust, or with --table ${name}=FILE.`;
}

/** Throws an input error that says what to mend. */
function readFor(rulebook: Rulebook, table: Table, given: readonly GivenTable[]): NotedReference {
  const name = table.reference ?? "";
  const namesakes = given.filter((one) => one.name === name);
  const whole = namesakes.find(isWhole);
  if (whole) return readWhole(whole)(rulebook)(table);
  const [excerpt, ...others] = namesakes.filter(
    (one): one is Excerpt => !isWhole(one) && one.rulebook === rulebook.digest && one.table === table.name,
  );
  if (excerpt) return readExcerpts([excerpt, ...others], table);
  throw new InputError(
    namesakes.length > 0
      ? `A review of one case kept only the rows of ${quote(name)} that its own rulebook needs. Add the whole table.`
      : tableIsNeeded(name),
  );
}

/** A table is read once, however often the cases are judged. */
const readWhole: (whole: WholeTable) => (rulebook: Rulebook) => (table: Table) => NotedReference = memoize(
  (whole) =>
    memoize(({ rules }) =>
      memoize((table) => {
        const { source, sha256 } = whole;
        const named = new Set(rules.flatMap((rule) => rule.named));
        try {
          return { source, sha256, ...readReference(whole, table, named) };
        } catch (error) {
          throw error instanceof InputError ? new InputError(error.message, source) : error;
        }
      }),
    ),
);

function readExcerpts(excerpts: [Excerpt, ...Excerpt[]], table: Table): NotedReference {
  const [{ name, source, sha256 }] = excerpts;
  // A row that two cases need is in both of their excerpts.
  const kept = excerpts.flatMap((one) => one.rows);
  const rows = uniqueBy(kept, (row) => JSON.stringify(row)).map(({ sheet, number, values: texts }) => {
    const values = table.columns.map(({ index, type }) => {
      const text = texts[index];
      if (text === null) return undefined;
      const value = text === undefined ? undefined : valueOfText(text, type, table.utcOffset);
      if (!value)
        throw new InputError(
          `Row ${number} of the table ${quote(name)} is damaged. Add the whole table.`,
          source,
        );
      return value;
    });
    return new ReferenceRow(table, { source, sheet, number }, values);
  });
  const notes = ["Only the rows that one case needs were kept in its review."];
  return { source, sha256, rows, notes, onlyFor: new Set(excerpts.flatMap((one) => one.case_roots)) };
}
