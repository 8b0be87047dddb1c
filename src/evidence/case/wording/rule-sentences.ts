// Words a breach as a sentence with the values that were compared.

import { maskValue } from "../../../a2a/secrets.ts";
import { LIMITS } from "../../../base/limits.ts";
import {
  capitalize,
  count,
  formatNumber,
  groupDigits,
  inSentence,
  listOf,
  quote,
  truncate,
} from "../../../base/text.ts";
import type { Content } from "../../../core/format/contents.ts";
import { rowWith, type Scope, valueIn } from "../../../core/rules/conditions.ts";
import type { Breach, Unmet } from "../../../core/rules/evaluate.ts";
import type { Row, Source } from "../../../core/rules/rows.ts";
import {
  type Column,
  type Condition,
  type EachRule,
  type Operand,
  type Operator,
  type Rule,
  readersIn,
  readersOf,
  type UniqueRule,
} from "../../../core/rules/rulebook/rulebook.ts";
import { isTooLong, type Value } from "../../../core/rules/rulebook/values.ts";
import { textOf } from "../../../json/compare.ts";

export const WITHHELD = "(private)";

/** Whether a column's values are to be left out of the sentence. */
export type Hides = (column: Column) => boolean;

const CONDITIONS_WORDED = 3;

export function sentenceFor(breach: Breach, rule: Rule, hides: Hides): string {
  const { row } = breach;
  const shown = (of: Row, column: Column): string =>
    hides(column) ? WITHHELD : spelled(of.value(column), column);
  const facts = (columns: readonly Column[]): string =>
    listOf(
      columns.map((column) => `the ${labelOf(column)} ${shown(row, column)}`),
      6,
    );
  switch (breach.kind) {
    case "unreadable":
      return `${capitalize(whyUnreadable(row, breach.columns, hides))}.`;
    case "ambiguous":
      return `${capitalize(whyAmbiguous(row, breach.columns[0], hides))}.`;
    case "withheld":
      return `The bundle lacks the content that the event ${quote(row.event.id)} commits to, so ${nameOf(row)} could not be judged.`;
    case "skipped":
      return `${capitalize(nameOf(row))} has no ${listOf(breach.columns.map(labelOf))}, so it was not judged.`;
    case "differs": {
      const { column, first } = breach;
      return `${capitalize(fieldOf(row, column))} is ${shown(row, column)}, but ${fieldOf(first.row, first.column, row)} is ${shown(first.row, first.column)}.`;
    }
    case "twin": {
      const [first, second] = breach.twins as [Row, Row];
      const more = breach.twins.length > 2 ? `, as do ${formatNumber(breach.twins.length - 2)} more` : "";
      return `${capitalize(nameOf(row))} and ${nameOf(first === row ? second : first, row)} both have ${facts((rule as UniqueRule).columns)}${more}.`;
    }
    case "no partner": {
      const { on, partners } = rule as EachRule;
      const others = inSentence(partners?.label ?? "");
      return on.length === 0
        ? `There is no ${others} for ${nameOf(row)}.`
        : `${capitalize(nameOf(row))} has ${facts(on.map(([own]) => own))}, and no ${others} has the same.`;
    }
    case "unmet": {
      const { on } = rule as EachRule;
      const clauses = breach.unmet.slice(0, CONDITIONS_WORDED).map((unmet) => clauseFor(unmet, hides));
      const subject = on.length > 0 ? `for ${nameOf(row)} with ${facts(on.map(([own]) => own))}, ` : "";
      return `${capitalize(subject + clauses.join("; and "))}.`;
    }
  }
}

/** Digits are grouped, and nothing is rounded. */
export function spelled(value: Value, column?: Column): string {
  if (value.type === "time") return value.text;
  if (value.type === "text") return quote(maskValue(column?.pointer.steps ?? [], value.text));
  const digits = /e/i.test(value.text) ? value.number.toFixed() : value.text;
  return truncate(groupDigits(digits), 80);
}

/** "the claim", or "claim line 5". Beside a `rival` of its own table, it also gives its event's id. */
export function nameOf({ table, position, event }: Row, rival?: Row): string {
  const label = inSentence(table.label);
  const needsId = rival?.table === table && rival.event !== event;
  if (position === undefined) return needsId ? `the ${label} ${quote(event.id)}` : `the ${label}`;
  return `${label} ${position + 1}${needsId ? ` of ${quote(event.id)}` : ""}`;
}

/** A label such as "Valid to" reads as a noun only in quotes. */
function labelOf({ label }: Column): string {
  return /\b(to|from|until|on|at|by|of|for|in)$/i.test(label) ? quote(label) : inSentence(label);
}

function fieldOf(row: Row, column: Column, rival?: Row): string {
  const name = nameOf(row, rival);
  return /[\d”]$/.test(name) ? `the ${labelOf(column)} of ${name}` : `${name}'s ${labelOf(column)}`;
}

function whyUnreadable(row: Row, columns: readonly Column[], hides: Hides): string {
  if (row.listFault)
    return `the event ${quote(row.event.id)} has no list that gives its ${inSentence(row.table.label)} rows`;
  const faults = columns.slice(0, CONDITIONS_WORDED).map((column) => {
    const [{ node }] = row.sourcesOf(column);
    if (!node) return `${fieldOf(row, column)} is absent`;
    if (!node.isContainer && isTooLong(textOf(node)))
      return `${fieldOf(row, column)} is longer than the limit of ${formatNumber(LIMITS.numberDigits)} digits`;
    const found =
      node.isContainer || hides(column)
        ? ""
        : `${quote(maskValue(column.pointer.steps, textOf(node)))}, which is `;
    return `${fieldOf(row, column)} is ${found}not ${TYPE_WORDS[column.type]}`;
  });
  return listOf(faults);
}

/** Without a column, it is the row's list that is ambiguous. */
function whyAmbiguous(row: Row, column: Column | undefined, hides: Hides): string {
  const shown = (source: Source): string => {
    const { node } = source as Content;
    if (!column) return node.type === "array" ? count(node.items().length, "item") : "no list";
    if (node.isContainer) return `an ${node.type}`;
    return hides(column) ? WITHHELD : quote(maskValue(column.pointer.steps, textOf(node)));
  };
  const [one, other] = row.disagreeingSources(column).map((source) => `${shown(source)} in ${source.place}`);
  const subject = column
    ? `${fieldOf(row, column)} is`
    : `for its ${inSentence(row.table.label)} rows, the event ${quote(row.event.id)} has`;
  return `${subject} ${one}, but ${other}`;
}

const TYPE_WORDS = { text: "a text", number: "a number", time: "a date, or a time with its offset" };

const NUMBER_WORDS: Record<Operator, string> = {
  "=": "",
  "!=": "other than ",
  in: "one of ",
  "<": "less than ",
  "<=": "at most ",
  ">": "more than ",
  ">=": "at least ",
};
const TIME_WORDS: Record<Operator, string> = {
  ...NUMBER_WORDS,
  "<": "before ",
  "<=": "no later than ",
  ">": "after ",
  ">=": "no earlier than ",
};

function clauseFor(unmet: Unmet, hides: Hides): string {
  const { condition, scope } = unmet;
  const { left } = condition;
  const shown = (operand: Operand): string => valueText(operand, unmet, hides);
  const described = (operand: Operand): string =>
    operand.kind === "constant" ? shown(operand) : `${phraseFor(operand, scope)}, which is ${shown(operand)}`;
  const found =
    left.kind === "constant" ? shown(left) : `${phraseFor(left, scope)} is ${shown(left)}, but it`;
  return `${found} should be ${expectation(unmet, described)}`;
}

/** What the first value of a breach should have been, such as "at most 2,431.55", where a condition says so. */
export function expectedFor(breach: Breach, hides: Hides): string | undefined {
  const unmet = breach.kind === "unmet" ? breach.unmet[0] : undefined;
  if (unmet?.condition.left.kind !== "column") return undefined;
  return expectation(unmet, (operand) => valueText(operand, unmet, hides));
}

function expectation({ condition, scope }: Unmet, worded: (operand: Operand) => string): string {
  const { left, operator, right, tolerance } = condition;
  const words = (valueIn(left, scope)?.type === "time" ? TIME_WORDS : NUMBER_WORDS)[operator];
  const within = tolerance?.gt(0) ? ` (within ${tolerance.toFixed()})` : "";
  return `${words}${listOf(right.map(worded), 5) || "nothing"}${within}`;
}

function valueText(operand: Operand, { condition, scope }: Unmet, hides: Hides): string {
  const value = valueIn(operand, scope);
  if (!value) return "unknown, because there is no such row";
  return isHidden(operand, condition, hides)
    ? WITHHELD
    : spelled(value, operand.kind === "column" ? operand.column : undefined);
}

/** When `!=` fails the two sides are equal, so showing either would give a private one away. */
function isHidden(operand: Operand, condition: Condition, hides: Hides): boolean {
  const readers = condition.operator === "!=" ? readersOf(condition) : readersIn(operand);
  return readers.some((reader) => reader.kind !== "count" && hides(reader.column));
}

const AGGREGATE_WORDS = { sum: "sum", min: "least", max: "greatest" };

function phraseFor(operand: Operand, scope: Scope): string {
  switch (operand.kind) {
    case "constant":
      return spelled(operand.value);
    case "column":
      return fieldOf(rowWith(operand.column.table, scope), operand.column);
    case "count":
      return `the number of ${inSentence(operand.table.label)} rows`;
    case "sum":
    case "min":
    case "max": {
      const { column } = operand;
      const [only, another] = scope.rowsOf(column.table);
      if (only && !another) return fieldOf(only, column);
      return `the ${AGGREGATE_WORDS[operand.kind]} of each ${inSentence(column.table.label)}'s ${labelOf(column)}`;
    }
    default: {
      const [a, b] = operand.operands.map((inner) =>
        "operands" in inner ? `(${phraseFor(inner, scope)})` : phraseFor(inner, scope),
      );
      return operand.kind === "days" ? `the number of days from ${a} to ${b}` : `${a} ${operand.kind} ${b}`;
    }
  }
}
