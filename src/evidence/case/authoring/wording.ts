// A draft's rules in words: the choices of the editor, and a title and a code for a rule that was given none.
import { unique } from "../../../base/collections.ts";
import { capitalize, inSentence, listOf, quote } from "../../../base/text.ts";
import { isCaseCode } from "../../../core/codes.ts";
import type { Operator } from "../../../core/rules/rulebook.ts";
import type { ValueType } from "../../../core/rules/values.ts";
import { labelFor } from "../../../trust/rulebook/read-table.ts";
import {
  columnNamed,
  conditionType,
  type Draft,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  freeName,
  type Tables,
  tableNamed,
} from "./draft.ts";

const BLANK = "…";
const EQUALITY = { "=": "is", "!=": "is not", in: "is one of" };

/** The operators that each type can have. */
export const OPERATOR_WORDS: Record<ValueType, Partial<Record<Operator, string>>> = {
  text: EQUALITY,
  number: { ...EQUALITY, "<=": "is at most", "<": "is less than", ">=": "is at least", ">": "is more than" },
  time: {
    ...EQUALITY,
    "<=": "is no later than",
    "<": "is before",
    ">=": "is no earlier than",
    ">": "is after",
  },
};

const AGGREGATE_WORDS = { sum: "the summed", min: "the lowest", max: "the highest" };

export function tableInWords(tables: Tables, name: string): string {
  const table = tableNamed(tables, name);
  return table ? inSentence(table.label || labelFor(table.name)) : BLANK;
}

export function columnInWords(tables: Tables, name: string): string {
  const column = columnNamed(tables, name);
  return column ? inSentence(column.label || labelFor(name.slice(name.indexOf(".") + 1))) : BLANK;
}

/** "the claim's total". */
export function fieldInWords(tables: Tables, name: string): string {
  return name ? `the ${tableInWords(tables, name)}'s ${columnInWords(tables, name)}` : BLANK;
}

export function articleFor(noun: string): string {
  return /^[aeio]/i.test(noun) ? "an" : "a";
}

function plural(noun: string): string {
  return noun.endsWith("s")
    ? noun
    : `${noun.replace(/(?<=[^aeiou])y$|(?<=ch|sh|x)$/, (y) => (y ? "ie" : "e"))}s`;
}

export function operandInWords(tables: Tables, rule: DraftRule, operand: DraftOperand): string {
  if (operand.kind === "constant") return operand.text || BLANK;
  if ("operands" in operand) {
    const [a, b] = operand.operands.map((inner) => {
      const words = operandInWords(tables, rule, inner);
      return "operands" in inner ? `(${words})` : words;
    });
    return operand.kind === "days" ? `the number of days from ${a} to ${b}` : `${a} ${operand.kind} ${b}`;
  }
  const { kind, name } = operand;
  const table = tableNamed(tables, name)?.name;
  if (kind === "column")
    return table === rule.table
      ? `${rule.partners ? "its" : "the"} ${columnInWords(tables, name)}`
      : fieldInWords(tables, name);
  const rows = `${table === rule.partners ? "those" : "all"} ${plural(tableInWords(tables, name))}`;
  return kind === "count"
    ? `the number of ${rows}`
    : `${AGGREGATE_WORDS[kind]} ${columnInWords(tables, name)} of ${rows}`;
}

function conditionInWords(tables: Tables, rule: DraftRule, condition: DraftCondition): string {
  const { left, operator, right, list, tolerance } = condition;
  const type = conditionType(tables, condition) ?? "number";
  const side = (operand: DraftOperand): string =>
    operand.kind === "constant" && type === "text"
      ? quote(operand.text)
      : operandInWords(tables, rule, operand);
  const others = list.map((text) => side({ kind: "constant", text }));
  const within = type === "number" && tolerance ? `, give or take ${tolerance}` : "";
  return `${side(left)} ${OPERATOR_WORDS[type][operator] ?? BLANK} ${operator === "in" ? listOf(others, 5) : side(right)}${within}`;
}

export function ruleInWords(tables: Tables, rule: DraftRule): string {
  const [first = ""] = rule.columns;
  const labels = unique(rule.columns.map((name) => columnInWords(tables, name)));
  const owners = unique(rule.columns.map((name) => tableInWords(tables, name)));
  switch (rule.form) {
    case "same":
      return labels.length === 1
        ? `The ${labels[0]} is the same in every ${listOf(owners, 8)}`
        : `${capitalize(listOf(rule.columns.map((name) => fieldInWords(tables, name))))} are the same`;
    case "unique":
      return `No two ${plural(tableInWords(tables, first))} have the same ${listOf(labels)}`;
    case "across":
      return `No other case has the same ${tableInWords(tables, first)} ${listOf(labels)}`;
    case "each":
      return eachInWords(tables, rule);
  }
}

function eachInWords(tables: Tables, rule: DraftRule): string {
  const all = (conditions: readonly DraftCondition[]): string =>
    conditions.map((condition) => conditionInWords(tables, rule, condition)).join(" and ");
  const subject = `${tableInWords(tables, rule.table)}${rule.when.length > 0 ? `, if ${all(rule.when)},` : ""}`;
  if (!rule.partners) return `In every ${subject.replace(/,$/, "")}, ${all(rule.require) || BLANK}`;
  const partner = tableInWords(tables, rule.partners);
  if (isAboutOrder(tables, rule)) return `No ${subject} is dated before its ${partner}`;
  const keys = listOf(rule.on.map(([own]) => columnInWords(tables, own)));
  const has = `${rule.isWithout ? "No" : "Every"} ${subject} has ${articleFor(partner)} ${partner}`;
  const where = rule.where.length > 0 ? `, where ${all(rule.where)}` : "";
  return `${has}${keys && ` with the same ${keys}`}${where}${rule.require.length > 0 ? `, and ${all(rule.require)}` : ""}`;
}

/** It asks only that an event is dated no earlier than its partner. */
function isAboutOrder(tables: Tables, { table, partners, when, where, require }: DraftRule): boolean {
  const isDateOf = (owner: string, operand: DraftOperand): boolean =>
    operand.kind === "column" &&
    tableNamed(tables, operand.name)?.name === owner &&
    columnNamed(tables, operand.name)?.path === "/event/timestamp";
  const [only, another] = require;
  if (!only || another || when.length + where.length > 0) return false;
  return only.operator === ">=" && isDateOf(table, only.left) && isDateOf(partners, only.right);
}

/** A file does not say which words were typed. Those that we would write are taken as ours, so that they follow an edit. */
export function withoutOurWords(tables: Tables, rule: DraftRule): DraftRule {
  // Saving trims a constant and respells a number, such as 1.50.
  const plain = (title: string): string =>
    title.replace(/\d+(\.\d+)?/g, (digits) => String(Number(digits))).replace(/\s/g, "");
  return {
    ...rule,
    ...(plain(rule.title) === plain(ruleInWords(tables, rule)) && { title: "" }),
    ...(isCodeFor(tables, rule, rule.code) && { code: "", savedCode: rule.code }),
  };
}

/** Each rule's code: its own, or else one that says what a failure means and that no other rule has. */
export function codesIn({ tables, rules }: Draft): string[] {
  const taken = new Set(rules.map(({ code }) => code));
  const take = (code: string): string => {
    taken.add(code);
    return code;
  };
  const kept = rules.map((rule) => {
    const { code, savedCode = "" } = rule;
    return code || (!taken.has(savedCode) && isCodeFor(tables, rule, savedCode) ? take(savedCode) : "");
  });
  return rules.map(
    (rule, index) =>
      kept[index] || take(freeName(codeFor(tables, rule), (name) => taken.has(name) || isCaseCode(name))),
  );
}

function codeFor(tables: Tables, rule: DraftRule): string {
  const words = failureInWords(tables, rule).normalize("NFKD").toUpperCase().replace(/\p{M}/gu, "");
  return words.match(/[A-Z0-9]+/g)?.join("_") ?? "RULE";
}

/** With or without the number that tells it from another rule's. */
function isCodeFor(tables: Tables, rule: DraftRule, code: string): boolean {
  return [code, code.replace(/_\d+$/, "")].includes(codeFor(tables, rule));
}

function failureInWords(tables: Tables, rule: DraftRule): string {
  const column = columnInWords(tables, rule.columns[0] ?? "");
  if (rule.form === "same") return `different ${column}`;
  if (rule.form !== "each") return `${column} ${rule.form === "unique" ? "repeated" : "in other case"}`;
  const table = tableInWords(tables, rule.table);
  const [condition] = rule.require;
  if (rule.isWithout) return `${table} has ${tableInWords(tables, rule.partners)}`;
  if (!condition) return `${table} without ${tableInWords(tables, rule.partners)}`;
  const { left, operator } = condition;
  const subject = `${table} ${"name" in left ? columnInWords(tables, left.name) : ""}`;
  const isTime = conditionType(tables, condition) === "time";
  if (operator.startsWith("<")) return isTime ? `${table} too late` : `${subject} too high`;
  if (operator.startsWith(">")) return isTime ? `${table} too early` : `${subject} too low`;
  return `${subject} ${operator === "=" ? "differs" : "not allowed"}`;
}
