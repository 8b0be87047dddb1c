// A rulebook while it is being written. Unlike one that was read, it may be unfinished or wrong.
// It is plain data that names its tables and columns, and "" stands for a choice not yet made.
import type { Operator } from "../../../core/rules/rulebook.ts";
import type { TimeUnit, ValueType } from "../../../core/rules/values.ts";

export interface Draft {
  id: string;
  version: string;
  title: string;
  /** Empty when it is for every profile. */
  profiles: string[];
  utcOffset: string;
  labels: [eventType: string, label: string][];
  summary: string[];
  tables: DraftTable[];
  documents: { name: string; sha256: string }[];
  rules: DraftRule[];
}

export interface DraftTable {
  name: string;
  label: string;
  /** For a reference table, which has no `eventType`: the name under which its file is given. */
  reference?: string;
  eventType: string;
  artifact?: string;
  /** The path of the list whose items are its rows. */
  each: string | undefined;
  latest: boolean;
  /** With `latest`: the columns in which an amendment agrees with what it amends. */
  latestBy?: string[];
  mayBeEmpty?: boolean;
  columns: DraftColumn[];
}

export interface DraftColumn {
  /** As rules name it: `claim.total`. */
  name: string;
  label: string;
  /** In a reference table, the heading. */
  path: string;
  type: ValueType;
  unit?: TimeUnit;
  default?: string;
  optional: boolean;
  private: boolean;
}

export type DraftOperand =
  | { kind: "column" | "sum" | "min" | "max" | "count"; name: string }
  | { kind: "constant"; text: string }
  | { kind: "plus" | "minus" | "times" | "days"; operands: [DraftOperand, DraftOperand] };

export interface DraftCondition {
  left: DraftOperand;
  operator: Operator;
  right: DraftOperand;
  /** Takes the place of `right` when the operator is `in`. */
  list: string[];
  tolerance: string;
}

export interface DraftRule {
  /** An empty code or title is worded from the rule itself. */
  code: string;
  title: string;
  /** The code that was worded for it when it was saved. It is kept while it fits, since reports quote it. */
  savedCode?: string;
  ask: string;
  /** "across" is `unique` across cases. */
  form: "same" | "unique" | "across" | "each";
  /** For every form but `each`, which has the members below. */
  columns: string[];
  table: string;
  when: DraftCondition[];
  partners: string;
  isWithout: boolean;
  on: [own: string, theirs: string][];
  where: DraftCondition[];
  require: DraftCondition[];
}

export const EMPTY_DRAFT: Draft = {
  id: "rules",
  version: "1",
  title: "",
  profiles: [],
  utcOffset: "",
  labels: [],
  summary: [],
  tables: [],
  documents: [],
  rules: [],
};

export const UNCHOSEN: DraftOperand = { kind: "column", name: "" };

export function newRule(form: DraftRule["form"], members: Partial<DraftRule> = {}): DraftRule {
  return {
    code: "",
    title: "",
    ask: "",
    form,
    columns: [],
    table: "",
    when: [],
    partners: "",
    isWithout: false,
    on: [],
    where: [],
    require: [],
    ...members,
  };
}

export function newCondition(
  left: DraftOperand = UNCHOSEN,
  operator: Operator = "=",
  right: DraftOperand = UNCHOSEN,
): DraftCondition {
  return { left, operator, right, list: [], tolerance: "" };
}

export type Tables = readonly DraftTable[];

/** `name` is the table's own, or that of one of its columns. */
export function tableNamed(tables: Tables, name: string): DraftTable | undefined {
  const [tableName] = name.split(".");
  return tables.find((table) => table.name === tableName);
}

export function columnNamed(tables: Tables, name: string): DraftColumn | undefined {
  return tableNamed(tables, name)?.columns.find((column) => column.name === name);
}

/** Undefined for a constant, which takes the type of the other side, and for a choice not yet made. */
export function operandType(tables: Tables, operand: DraftOperand): ValueType | undefined {
  if (operand.kind === "constant") return undefined;
  return operand.kind === "column" ? columnNamed(tables, operand.name)?.type : "number";
}

/** The type of the two values that a calculation takes. */
export function typeWithin({ kind }: DraftOperand): ValueType {
  return kind === "days" ? "time" : "number";
}

export function conditionType(
  tables: Tables,
  { left, operator, right }: DraftCondition,
): ValueType | undefined {
  return operandType(tables, left) ?? (operator === "in" ? undefined : operandType(tables, right));
}

/** The rule with every name of a table or a column passed through `rename`. */
export function renamed(rule: DraftRule, rename: (name: string) => string): DraftRule {
  if (rule.form !== "each") return { ...rule, columns: rule.columns.map(rename) };
  const operand = (one: DraftOperand): DraftOperand => {
    if (one.kind === "constant") return one;
    if ("name" in one) return { ...one, name: rename(one.name) };
    return { ...one, operands: [operand(one.operands[0]), operand(one.operands[1])] };
  };
  const condition = (one: DraftCondition): DraftCondition => ({
    ...one,
    left: operand(one.left),
    right: one.operator === "in" ? one.right : operand(one.right),
  });
  return {
    ...rule,
    table: rename(rule.table),
    when: rule.when.map(condition),
    partners: rule.partners && rename(rule.partners),
    on: rule.on.map(([own, theirs]) => [rename(own), rename(theirs)]),
    where: rule.where.map(condition),
    require: rule.require.map(condition),
  };
}

/** The tables and columns that a rule names. */
export function namesIn(rule: DraftRule): Set<string> {
  const names = new Set<string>();
  renamed(rule, (name) => {
    names.add(name);
    return name;
  });
  return names;
}

/** Only as much of the tables as the rule names. A finding may cite any column of a reference table. */
export function tablesFor(tables: Tables, rule: DraftRule): DraftTable[] {
  const names = namesIn(rule);
  return tables
    .filter(({ name, columns }) => names.has(name) || columns.some((column) => names.has(column.name)))
    .map((table) => {
      const isNeeded = ({ name }: DraftColumn): boolean =>
        names.has(name) || table.reference !== undefined || amendmentKeysOf(table).includes(name);
      return { ...table, columns: table.columns.filter(isNeeded) };
    });
}

export function amendmentKeysOf({ latest, latestBy = [] }: DraftTable): string[] {
  return latest ? latestBy : [];
}

/** The tables of the case's own records. A reference table can only hold a rule's partners. */
export function tablesOfCase(tables: Tables): DraftTable[] {
  return tables.filter(({ reference }) => reference === undefined);
}

/** `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}
