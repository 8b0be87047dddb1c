// What may be chosen at each place of a rule's sentence, and what else must change when it is.
import type { ValueType } from "../../../core/rules/values.ts";
import {
  columnNamed,
  type DraftColumn,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  operandType,
  renamed,
  type Tables,
  tableNamed,
  tablesOfCase,
  UNCHOSEN,
} from "./draft.ts";
import { OPERATOR_WORDS } from "./wording.ts";

export interface OperandScope {
  tables: Tables;
  rule: DraftRule;
  /** The member that the condition is under, which decides what it may name of the partners' table. */
  under: "when" | "where" | "require";
}

export function operandsFor(
  { tables, rule, under }: OperandScope,
  type: ValueType | undefined,
): DraftOperand[] {
  const hasPartners = under === "require" && !rule.isWithout;
  const columns = [rule.table, hasPartners || under === "where" ? rule.partners : ""]
    .flatMap((name) => tableNamed(tables, name)?.columns ?? [])
    .filter((column) => (type ?? column.type) === column.type);
  const plain: DraftOperand[] = [
    ...columns.map(({ name }) => ({ kind: "column" as const, name })),
    { kind: "constant", text: "" },
  ];
  if ((type ?? "number") !== "number") return plain;
  const partners = tables.filter(({ name }) => name === rule.partners);
  const counted = [
    ...(hasPartners ? partners : []),
    ...tablesOfCase(tables).filter(({ name }) => name !== rule.partners),
  ];
  const numbers = counted.flatMap((table) => table.columns.filter((column) => column.type === "number"));
  const over = (kind: "sum" | "min" | "max"): DraftOperand[] => numbers.map(({ name }) => ({ kind, name }));
  return [
    ...plain,
    ...over("sum"),
    ...(["plus", "minus", "times", "days"] as const).map(
      (kind): DraftOperand => ({ kind, operands: [UNCHOSEN, UNCHOSEN] }),
    ),
    ...counted.map(({ name }) => ({ kind: "count" as const, name })),
    ...over("min"),
    ...over("max"),
  ];
}

/** The other side and the operator are kept only if they suit the new side's type. */
export function withLeft(tables: Tables, condition: DraftCondition, left: DraftOperand): DraftCondition {
  const type = operandType(tables, left);
  if (!type) return { ...condition, left };
  const { operator, right } = condition;
  return {
    ...condition,
    left,
    operator: OPERATOR_WORDS[type][operator] ? operator : "=",
    right: (operandType(tables, right) ?? type) === type ? right : UNCHOSEN,
  };
}

/** The columns that can be matched: with the column `like`, if that has been chosen. */
export function keyColumns(tables: Tables, among: Tables, like: string = ""): DraftColumn[] {
  const type = columnNamed(tables, like)?.type;
  return among.flatMap(({ columns }) =>
    columns.filter((one) => one.type !== "time" && (type ?? one.type) === one.type),
  );
}

/** The tables that can hold a column beside `other`: its own, or any of the case's while it is not chosen. */
export function tablesBeside(tables: Tables, other: string = ""): Tables {
  return tablesOfCase(tables).filter((table) => !other || table === tableNamed(tables, other));
}

/** Gives an `each` rule other tables. Choices from a table that it no longer has are to be made again. */
export function withRowTables(tables: Tables, rule: DraftRule, table: string, wanted: string): DraftRule {
  const partners = wanted === table ? "" : wanted;
  const dropped = [rule.table, rule.partners].filter((name) => name !== table && name !== partners);
  const kept = renamed(rule, (name) => (dropped.includes(tableNamed(tables, name)?.name ?? "") ? "" : name));
  const ofPartners = partners ? {} : { isWithout: false, where: [] };
  return { ...kept, ...ofPartners, table, partners, on: likelyKeys(tables, table, partners) };
}

/** The first text that both tables have under one label, or else as "Accession" and "Result accession". */
function likelyKeys(tables: Tables, table: string, partners: string): DraftRule["on"] {
  const textsOf = (name: string): DraftColumn[] =>
    tableNamed(tables, name)?.columns.filter(({ type }) => type === "text") ?? [];
  const pairs = textsOf(table).flatMap((own) => textsOf(partners).map((theirs) => [own, theirs] as const));
  const endsAs = (a: DraftColumn, b: DraftColumn): boolean =>
    a.label.toLowerCase().endsWith(` ${b.label.toLowerCase()}`);
  const pair =
    pairs.find(([own, theirs]) => own.label === theirs.label) ??
    pairs.find(([own, theirs]) => endsAs(own, theirs) || endsAs(theirs, own));
  return pair ? [[pair[0].name, pair[1].name]] : [];
}
