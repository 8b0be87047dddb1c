// Reads conditions and their operands, and refuses any that compares unlike types.
import { quote } from "../../base/text.ts";
import {
  type Column,
  type Condition,
  OPERATORS,
  type Operand,
  type Table,
} from "../../core/rules/rulebook.ts";
import { readValue, type Value, type ValueType } from "../../core/rules/values.ts";
import type { Place } from "./place.ts";

/** Finds what a place names. A reference table is refused, unless it holds the partners of the rule at hand. */
export interface Names {
  anyTable: (place: Place) => Table;
  namesWith: (partners: Table | undefined) => Names;
  table: (place: Place) => Table;
  column: (place: Place) => Column;
}

export interface Scope extends Names {
  /** The table whose rows are judged, then the one that their partners are in. */
  rowTables: readonly Table[];
  utcOffset: string | undefined;
}

const OPERAND_NAMES = ["value", "sum", "min", "max", "count", "plus", "minus", "times", "days"] as const;

export function readCondition(place: Place, scope: Scope): Condition {
  const [leftAt, operatorAt, rightAt, toleranceAt, extra] = place.items();
  if (!leftAt || !operatorAt || !rightAt || extra)
    return place.refuse("should be [left, operator, right], with at most a tolerance after them");
  const operator = operatorAt.oneOf(OPERATORS, "operator");
  const type = typeOf(leftAt, scope) ?? typeOf(rightAt, scope) ?? place.refuse("compares two constants");
  if (type === "text" && !["=", "!=", "in"].includes(operator))
    operatorAt.refuse("orders texts, and only numbers and times have an order");
  return {
    left: readOperand(leftAt, type, scope),
    operator,
    right: operator === "in" ? readList(rightAt, type, scope) : [readOperand(rightAt, type, scope)],
    tolerance: toleranceAt && readTolerance(toleranceAt, type, scope),
  };
}

function readList(place: Place, type: ValueType, scope: Scope): Operand[] {
  const list = place.node.member("value")?.type === "array" ? place.members(["value"]).value : undefined;
  if (!list) return place.refuse('should be a list of constants, as in {"value": ["a", "b"]}');
  return list.items(1).map((item) => ({ kind: "constant", value: readConstant(item, type, scope) }));
}

function readTolerance(place: Place, type: ValueType, scope: Scope): Condition["tolerance"] {
  if (type !== "number") place.refuse("is a tolerance, which only numbers can have");
  const value = readConstant(place, type, scope);
  return value.type === "number" && value.number.gte(0)
    ? value.number
    : place.refuse("should not be negative");
}

function readConstant(place: Place, type: ValueType, { utcOffset }: Scope): Value {
  const advice = type === "time" ? ", such as 2026-04-17 or 2026-04-17T09:30:00Z" : "";
  return readValue(place.node, type, utcOffset) ?? place.refuse(`should be a ${type}${advice}`);
}

function onlyMemberOf(place: Place): [(typeof OPERAND_NAMES)[number], Place] {
  if (place.node.type !== "object") place.refuse('should be a column, or an object such as {"value": 5}');
  const [only, another] = Object.entries(place.members([], OPERAND_NAMES));
  if (!only || another) return place.refuse("should be a column, or an object with exactly one member");
  return only as [(typeof OPERAND_NAMES)[number], Place];
}

/** A constant has no type of its own: it is read as that of the other side. */
function typeOf(place: Place, scope: Scope): ValueType | undefined {
  if (place.node.type === "string") return scope.column(place).type;
  return onlyMemberOf(place)[0] === "value" ? undefined : "number";
}

function readOperand(place: Place, expected: ValueType, scope: Scope): Operand {
  const type = typeOf(place, scope) ?? expected;
  if (type !== expected) place.refuse(`is a ${type} where a ${expected} is needed`);
  if (place.node.type === "string") {
    const column = scope.column(place);
    if (!scope.rowTables.includes(column.table))
      place.refuse(
        `names ${quote(column.name)}, which is a column neither of the row nor, under where or require, of its partners`,
      );
    return { kind: "column", column };
  }
  const [kind, argument] = onlyMemberOf(place);
  if (kind === "value") return { kind: "constant", value: readConstant(argument, type, scope) };
  if (kind === "count") return { kind, table: scope.table(argument) };
  if (kind === "sum" || kind === "min" || kind === "max") {
    const column = scope.column(argument);
    return column.type === "number"
      ? { kind, column }
      : argument.refuse(`is a ${column.type}, and ${kind} takes a number column`);
  }
  const [first, second] = argument.pair();
  const inner = kind === "days" ? "time" : "number";
  return { kind, operands: [readOperand(first, inner, scope), readOperand(second, inner, scope)] };
}
