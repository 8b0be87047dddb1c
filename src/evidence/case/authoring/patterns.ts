// The kinds of rule that are suggested. Each yields its best first, and leaves out what those already imply.
import type { RequiredEdge } from "../../../core/rules/profile/profile.ts";
import type { ValueType } from "../../../core/rules/values.ts";
import { type DraftCondition, type DraftOperand, type DraftRule, newCondition, newRule } from "./draft.ts";
import type { Field, SurveyedTable } from "./survey.ts";

type Column = Field & { name: string };
type Table = SurveyedTable & { name: string; columns: Column[] };

export interface Candidates {
  /** In the order of the profile, which lists its steps as they happen. */
  tables: readonly Table[];
  edges: readonly RequiredEdge[];
  holds: (rule: DraftRule) => boolean;
}

/** Products are looked for among this many columns of a table, since every three of them are tried. */
const MOST_FACTORS = 6;
/** These are compared one by one. Other amounts may arrive in parts, and are compared with a sum. */
const PER_UNIT = /price|rate|unit|percent/i;

const of = ({ name }: Column): DraftOperand => ({ kind: "column", name });
const sumOf = ({ name }: Column): DraftOperand => ({ kind: "sum", name });

function typed({ columns }: Table, wanted: ValueType): Column[] {
  return columns.filter(({ type }) => type === wanted);
}

/** Zeros and ones satisfy too many equations. */
function amountsIn(table: Table): Column[] {
  return typed(table, "number").filter(({ samples }) =>
    samples.some((text) => ![0, 1].includes(Number(text))),
  );
}

/** Two columns of one name, or with a value in common that is too particular to be chance. */
function areAkin(a: Column, b: Column): boolean {
  return (
    a.label === b.label ||
    a.samples.some((text) => /\d/.test(text) && text.length > 3 && b.samples.includes(text))
  );
}

function each(table: Table, ...require: DraftCondition[]): DraftRule {
  return newRule("each", { table: table.name, require });
}

/** A step that the profile does not require may be absent from a sound case, so no rule may depend on it. */
function required(tables: readonly Table[]): Table[] {
  return tables.filter(({ isRequired }) => isRequired);
}

export function oneValue({ tables, holds }: Candidates): DraftRule[] {
  const same = (columns: readonly Column[]): DraftRule =>
    newRule("same", { columns: columns.map(({ name }) => name) });
  const texts = required(tables).flatMap((table) => typed(table, "text"));
  const keys = texts.filter((column) => !holds(same([column])));
  const groups: [Column, ...Column[]][] = [];
  for (const column of texts.filter((one) => !keys.includes(one))) {
    const group = groups.find(([first]) => areAkin(first, column) && holds(same([first, column])));
    if (group) group.push(column);
    else groups.push([column]);
  }
  return groups
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .map(same)
    .filter(holds);
}

/** The rule that every row of `later` has a partner in `earlier`, if one or two codes join them. */
function joined({ holds }: Candidates, later: Table, earlier: Table): DraftRule | undefined {
  const join = (on: DraftRule["on"]): DraftRule => ({ ...each(later), partners: earlier.name, on });
  const isKey = (table: Table, column: Column): boolean =>
    table.each !== undefined || !holds(newRule("same", { columns: [column.name] }));
  let on: DraftRule["on"] = [];
  for (const own of typed(later, "text")) {
    const theirs = typed(earlier, "text").find(
      (one) => areAkin(own, one) && isKey(earlier, one) && holds(join([...on, [own.name, one.name]])),
    );
    if (theirs) on = [...on, [own.name, theirs.name]];
    if (on.length === 2) break;
  }
  return on.length > 0 ? join(on) : undefined;
}

/** From the claim backwards, each table is joined to the nearest before it, and to others only for a further amount. */
export function* codesThatMatch(candidates: Candidates): Iterable<DraftRule> {
  const tables = required(candidates.tables).toReversed();
  for (const [index, later] of tables.entries()) {
    if (later.each === undefined && later.rows === 1) continue;
    let isJoined = false;
    const compared = new Set<Column>();
    for (const earlier of tables.slice(index + 1)) {
      const rule = earlier.eventType === later.eventType ? undefined : joined(candidates, later, earlier);
      if (!rule) continue;
      const require = typed(later, "number").flatMap((own) => {
        const theirs = typed(earlier, "number").find(({ label }) => label === own.label);
        if (!theirs || compared.has(own)) return [];
        const limit = newCondition(of(own), "<=", PER_UNIT.test(own.label) ? of(theirs) : sumOf(theirs));
        if (!candidates.holds({ ...rule, require: [limit] })) return [];
        compared.add(own);
        return limit;
      });
      if (!isJoined || require.length > 0) yield { ...rule, require };
      isJoined = true;
    }
  }
}

export function* amountsThatAddUp({ tables: all, holds }: Candidates): Iterable<DraftRule> {
  const tables = required(all).toReversed();
  for (const [index, table] of tables.entries()) {
    const product = productsIn(table).find(holds);
    if (product) yield product;
    if (table.each !== undefined) continue;
    const earlier = tables.slice(index + 1);
    const ownLists = tables.filter((other) => other.each && other.eventType === table.eventType);
    const lines = [...ownLists, ...earlier.filter((other) => other.each)].flatMap(amountsIn);
    const totals = earlier.filter((other) => !other.each).flatMap(amountsIn);
    for (const total of amountsIn(table)) {
      const equals = (other: Column): DraftRule => each(table, newCondition(of(total), "=", sumOf(other)));
      const ofLines = lines.map(equals).find(holds);
      if (ofLines) yield ofLines;
      const limit = totals.find((other) => holds(equals(other)));
      if (limit) yield each(table, newCondition(of(total), "<=", sumOf(limit)));
    }
  }
}

function productsIn(table: Table): DraftRule[] {
  const columns = amountsIn(table).slice(0, MOST_FACTORS);
  return columns.toReversed().flatMap((product) => {
    const factors = columns.filter((column) => column !== product);
    return factors.flatMap((a, index) =>
      factors
        .slice(index + 1)
        .map((b) => each(table, newCondition(of(product), "=", { kind: "times", operands: [of(a), of(b)] }))),
    );
  });
}

/** Along the links that the profile requires. Where a code joins the two steps, only partners are compared. */
export function* timesThatRise(candidates: Candidates): Iterable<DraftRule> {
  const tableOf = (type: string): Table | undefined =>
    candidates.tables.find(({ eventType, each: list }) => eventType === type && !list);
  const timeIn = (table: Table | undefined): Column | undefined =>
    table && typed(table, "time").find(({ path }) => path === "/event/timestamp");
  for (const { from, to } of candidates.edges) {
    const [earlier, later] = [tableOf(from), tableOf(to)];
    const [before, after] = [timeIn(earlier), timeIn(later)];
    if (!earlier || !later || !before || !after) continue;
    const rule = {
      ...each(later, newCondition(of(after), ">=", of(before))),
      partners: earlier.name,
      on: later.rows > 1 ? (joined(candidates, later, earlier)?.on ?? []) : [],
    };
    if (candidates.holds(rule)) yield rule;
  }
}
