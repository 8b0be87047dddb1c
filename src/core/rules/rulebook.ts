// A rulebook once it has been read: every name is resolved and every type is known. docs/rulebooks.md has the format.
import type Big from "big.js";
import { memoize } from "../../base/collections.ts";
import type { JsonNode } from "../../json/node.ts";
import { parseJson } from "../../json/read.ts";
import { readValue, type TimeUnit, type Value, type ValueType } from "./values.ts";

export interface Rulebook {
  id: string;
  version: string;
  title: string;
  digest: string;
  document: JsonNode;
  /** The file that it came from. */
  source: string;
  /** The ids of the profiles that it is for. Undefined when it is for all. */
  profiles: readonly string[] | undefined;
  /** Names for event types outside the profile. */
  labels: ReadonlyMap<string, string>;
  summary: readonly Column[];
  /** The tables of a case's events. */
  tables: readonly Table[];
  /** The tables whose rows are in a file of the reviewer's. */
  references: readonly Table[];
  documents: readonly { name: Column; sha256: Column }[];
  rules: readonly Rule[];
}

/** Where a value lies, and the steps from there. In a reference table, the one step is the heading. */
export interface Pointer {
  root: "event" | "data" | "item" | "party" | "heading";
  steps: readonly string[];
}

export interface Table {
  name: string;
  label: string;
  /** The name under which the reviewer gives its file. Such a table has no `eventType`, which is then empty. */
  reference: string | undefined;
  eventType: string;
  /** Of an event's contents, only the Artifacts of this name are read. */
  artifact: string | undefined;
  /** The list whose items are its rows. Without one, each event is a row. */
  each: Pointer | undefined;
  /** Leaves out an event that a later one of the same type and party amends. */
  latest: boolean;
  /** The columns in which the two must also agree. */
  latestBy: readonly Column[];
  mayBeEmpty: boolean;
  utcOffset: string | undefined;
  columns: Column[];
}

export interface Column {
  table: Table;
  /** Its position among the table's columns. */
  index: number;
  /** As rules name it: `claim.total`. */
  name: string;
  label: string;
  pointer: Pointer;
  type: ValueType;
  /** For a time that is written as a number. */
  unit: TimeUnit | undefined;
  /** What an absent value reads as, in JSON. A verdict holds columns, and a `Value` is not plain data. */
  default: string | undefined;
  optional: boolean;
  /** It is marked so, or may hold the same values as a column that is. */
  private: boolean;
}

export type Operand =
  | { kind: "column"; column: Column }
  | { kind: "constant"; value: Value }
  | { kind: "sum" | "min" | "max"; column: Column }
  | { kind: "count"; table: Table }
  | { kind: "plus" | "minus" | "times" | "days"; operands: [Operand, Operand] };

export const OPERATORS = ["=", "!=", "in", "<", "<=", ">", ">="] as const;
export type Operator = (typeof OPERATORS)[number];

export interface Condition {
  left: Operand;
  operator: Operator;
  /** One operand or, for `in`, each constant of the list. */
  right: readonly Operand[];
  tolerance: Big | undefined;
}

interface Named {
  code: string;
  title: string;
  ask: string | undefined;
  /** Every table and column that the rule names. Their values must be readable. */
  tables: readonly Table[];
  named: readonly Column[];
}

export interface SameRule extends Named {
  form: "same";
  columns: readonly Column[];
}

export interface UniqueRule extends Named {
  form: "unique";
  columns: readonly Column[];
  acrossCases: boolean;
}

export interface EachRule extends Named {
  form: "each";
  table: Table;
  when: readonly Condition[];
  partners: Table | undefined;
  /** The row must have no partner, where otherwise it needs one. */
  isWithout: boolean;
  /** The row's column, then the partner's. */
  on: readonly (readonly [Column, Column])[];
  where: readonly Condition[];
  require: readonly Condition[];
}

export type Rule = SameRule | UniqueRule | EachRule;

export const defaultOf: (column: Column) => Value | undefined = memoize(
  ({ default: json, type, table, unit }) =>
    json === undefined ? undefined : readValue(parseJson(json), type, table.utcOffset, unit),
);

export function appliesTo({ profiles }: Rulebook, profileId: string): boolean {
  return profiles?.includes(profileId) ?? true;
}

/** The operands that read a table, at any depth of arithmetic. */
export function readersIn(operand: Operand): Extract<Operand, { column: Column } | { table: Table }>[] {
  if (operand.kind === "constant") return [];
  return "operands" in operand ? operand.operands.flatMap(readersIn) : [operand];
}

export function readersOf({ left, right }: Condition): ReturnType<typeof readersIn> {
  return [left, ...right].flatMap(readersIn);
}

export function tableOf(reader: ReturnType<typeof readersIn>[number]): Table {
  return reader.kind === "count" ? reader.table : reader.column.table;
}
