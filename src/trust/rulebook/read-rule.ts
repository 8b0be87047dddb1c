// Reads one rule, in any of its three forms.
import { unique } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import {
  type Column,
  type Condition,
  type EachRule,
  type Rule,
  readersOf,
  type Table,
  tableOf,
} from "../../core/rules/rulebook.ts";
import type { Place } from "./place.ts";
import { type Names, readCondition } from "./read-conditions.ts";

type Heading = Pick<Rule, "code" | "title" | "ask">;

const COMMON = ["code", "title"] as const;
const OF_EACH = ["when", "with", "without", "on", "where", "require"] as const;

export function readRule(place: Place, names: Names): Rule {
  const forms = place.entries().filter(([name]) => ["same", "unique", "each"].includes(name));
  const [form] = forms.map(([name]) => name);
  if (forms.length !== 1) {
    // A misspelt form is better named as an unknown member.
    place.members(COMMON, ["ask", "same", "unique", "across", "each", ...OF_EACH]);
    place.refuse("should have exactly one of same, unique and each");
  }
  if (form === "same") {
    const rule = place.members([...COMMON, "same"], ["ask"]);
    const columns = comparable(rule.same.items(1), names);
    return { form, ...headingOf(rule), ...naming(columns), columns };
  }
  if (form === "unique") {
    const rule = place.members([...COMMON, "unique"], ["ask", "across"]);
    const columns = rule.unique.items(1).map((item) => keyColumn(item, names));
    if (unique(columns.map(({ table }) => table)).length > 1)
      rule.unique.refuse("should name columns of one table");
    const acrossCases = rule.across?.oneOf(["cases"], "scope") !== undefined;
    return { form, ...headingOf(rule), ...naming(columns), columns, acrossCases };
  }
  return readEach(place, names);
}

function headingOf({ code, title, ask }: { code: Place; title: Place; ask?: Place }): Heading {
  if (!/^[A-Z0-9_]+$/.test(code.text())) code.refuse("should be made of A to Z, digits and _");
  return { code: code.text(), title: title.text(), ask: ask?.text() };
}

function naming(columns: readonly Column[], tables: readonly Table[] = []): Pick<Rule, "named" | "tables"> {
  return { named: unique(columns), tables: unique([...tables, ...columns.map(({ table }) => table)]) };
}

/** A time can equal a date that another time of that day does not, so times cannot be matched by an index. */
function keyColumn(place: Place, names: Names): Column {
  const column = names.column(place);
  return column.type === "time"
    ? place.refuse("is a time, and only text and number columns can be matched")
    : column;
}

function comparable(places: readonly Place[], names: Names): Column[] {
  const columns = places.map((place) => keyColumn(place, names));
  const unlike = columns.findIndex(({ type }) => type !== columns[0]?.type);
  places[unlike]?.refuse(`is a ${columns[unlike]?.type}, and is compared with a ${columns[0]?.type}`);
  return columns;
}

function readEach(place: Place, ofCase: Names): EachRule {
  const rule = place.members([...COMMON, "each"], ["ask", ...OF_EACH]);
  const table = ofCase.table(rule.each);
  if (rule.with) rule.without?.refuse("takes the place of with. Keep one of the two");
  const other = rule.with ?? rule.without?.sinceVersion2();
  const partners = other && ofCase.anyTable(other);
  if (partners === table) other?.refuse("should be another table than that of each");
  const names = ofCase.namesWith(partners);
  const isWithout = rule.without !== undefined;
  const tables = partners ? [table, partners] : [table];
  const { utcOffset } = table;

  const conditions = (list: Place | undefined, rowTables: readonly Table[], mayTotal: boolean): Condition[] =>
    (list?.items() ?? []).map((item) => {
      const condition = readCondition(item, { ...names, rowTables, utcOffset });
      const isTotal = (reader: ReturnType<typeof readersOf>[number]): boolean =>
        reader.kind !== "column" && tableOf(reader) === partners;
      if (!mayTotal && readersOf(condition).some(isTotal))
        item.refuse(
          rowTables.length > 1
            ? "may not sum or count the partners that it chooses"
            : `may not name the ${isWithout ? "without" : "with"} table`,
        );
      return condition;
    });

  const when = conditions(rule.when, [table], false);
  const on = (rule.on?.items() ?? []).map((item) => {
    if (!partners) return item.refuse("needs a with table");
    const [own, theirs] = comparable(item.pair(), names) as [Column, Column];
    if (own.table !== table || theirs.table !== partners)
      item.refuse(`should be a column of ${quote(table.name)}, then one of ${quote(partners.name)}`);
    return [own, theirs] as const;
  });
  if (!partners) rule.where?.refuse("needs a with table");
  const where = conditions(rule.where?.sinceVersion2(), tables, false);
  const require = conditions(rule.require, isWithout ? [table] : tables, !isWithout);
  if (!partners && require.length === 0) place.refuse("has neither with nor require, so it could never fail");

  const readers = [...when, ...where, ...require].flatMap(readersOf);
  const columns = [
    ...on.flat(),
    ...readers.flatMap((reader) => (reader.kind === "count" ? [] : reader.column)),
  ];
  return {
    form: "each",
    ...headingOf(rule),
    ...naming(columns, [...tables, ...readers.map(tableOf)]),
    table,
    when,
    partners,
    isWithout,
    on,
    where,
    require,
  };
}
