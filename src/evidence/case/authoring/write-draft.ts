// A draft as a rulebook's file. Members that are undefined are left out of it.

import type { Rulebook } from "../../../core/rules/rulebook.ts";
import type { ValueType } from "../../../core/rules/values.ts";
import { parseJson } from "../../../json/read.ts";
import { RULEBOOK_FORMATS, readRulebook } from "../../../trust/rulebook/read.ts";
import {
  amendmentKeysOf,
  conditionType,
  type Draft,
  type DraftColumn,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  type DraftTable,
  EMPTY_DRAFT,
  type Tables,
  tablesFor,
  typeWithin,
} from "./draft.ts";
import { codesIn, ruleInWords } from "./wording.ts";

export function writeDraft(draft: Draft): string {
  const { tables } = draft;
  const codes = codesIn(draft);
  const labels = draft.labels.filter(([, label]) => label !== "");
  const file = {
    format: RULEBOOK_FORMATS[needsVersion2(draft) ? 1 : 0],
    id: draft.id,
    version: draft.version,
    title: draft.title || undefined,
    profiles: unlessEmpty(draft.profiles),
    utc_offset: draft.utcOffset.trim() || undefined,
    labels: unlessEmpty(labels) && Object.fromEntries(labels),
    summary: unlessEmpty(draft.summary),
    tables: Object.fromEntries(tables.map((table) => [table.name, tableJson(table)])),
    documents: unlessEmpty(draft.documents),
    rules: draft.rules.map((rule, index) => ({
      code: codes[index],
      title: rule.title || ruleInWords(tables, rule),
      ...formJson(tables, rule),
      ask: rule.ask || undefined,
    })),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** The draft as the strict reader takes it. Throws an input error if it is no valid rulebook. */
export function rulebookOf(draft: Draft, source: string = ""): Rulebook {
  return readRulebook(parseJson(writeDraft(draft)), source);
}

/** A rulebook of this one rule. It stays the same text until something changes that bears on the rule's outcome. */
export function writeAlone({ profiles, utcOffset, tables }: Draft, rule: DraftRule): string {
  const rules = [{ ...rule, code: "TRIAL", title: "Trial", ask: "" }];
  return writeDraft({ ...EMPTY_DRAFT, profiles, utcOffset, tables: tablesFor(tables, rule), rules });
}

function unlessEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** A rulebook without these stays at version 1, which earlier releases read too. */
function needsVersion2({ tables, rules }: Draft): boolean {
  return (
    rules.some(
      ({ form, partners, isWithout, where }) => form === "each" && partners && (isWithout || where[0]),
    ) ||
    tables.some(
      (table) => table.reference || table.artifact || table.mayBeEmpty || amendmentKeysOf(table)[0],
    ) ||
    tables
      .flatMap(({ columns }) => columns)
      .some((column) => column.path === "/party" || unitOf(column) || column.default !== undefined)
  );
}

function unitOf({ type, unit }: DraftColumn): DraftColumn["unit"] {
  return type === "time" ? unit : undefined;
}

function tableJson(table: DraftTable): object {
  const { name, label, reference, eventType, artifact, each, latest, mayBeEmpty, columns } = table;
  const ownName = (column: string): string => column.slice(name.length + 1);
  const entries = columns.map((column) => [
    ownName(column.name),
    {
      [reference === undefined ? "path" : "heading"]: column.path,
      label: column.label || undefined,
      as: column.type === "text" ? undefined : column.type,
      unit: unitOf(column),
      default: column.default === undefined ? undefined : constantJson(column.default, column.type),
      optional: column.optional || undefined,
      private: column.private || undefined,
    },
  ]);
  return {
    label: label || undefined,
    reference,
    type: reference === undefined ? eventType : undefined,
    artifact: artifact || undefined,
    each,
    latest: unlessEmpty(amendmentKeysOf(table).map(ownName)) ?? (latest || undefined),
    may_be_empty: mayBeEmpty || undefined,
    columns: Object.fromEntries(entries),
  };
}

/** What the rule asks, without its code and its words. */
export function formJson(tables: Tables, rule: DraftRule): object {
  if (rule.form === "across") return { unique: rule.columns, across: "cases" };
  if (rule.form !== "each") return { [rule.form]: rule.columns };
  const written = (conditions: readonly DraftCondition[]): unknown =>
    unlessEmpty(conditions.map((condition) => conditionJson(tables, condition)));
  return {
    each: rule.table,
    when: written(rule.when),
    [rule.isWithout ? "without" : "with"]: rule.partners || undefined,
    on: unlessEmpty(rule.on),
    where: written(rule.where),
    require: written(rule.require),
  };
}

function conditionJson(tables: Tables, condition: DraftCondition): unknown[] {
  const { left, operator, right, list, tolerance } = condition;
  const type = conditionType(tables, condition) ?? "text";
  return [
    operandJson(left, type),
    operator,
    operator === "in" ? { value: list.map((text) => constantJson(text, type)) } : operandJson(right, type),
    ...(type === "number" && tolerance.trim() !== "" ? [constantJson(tolerance, type)] : []),
  ];
}

function operandJson(operand: DraftOperand, type: ValueType): unknown {
  if (operand.kind === "constant") return { value: constantJson(operand.text, type) };
  if (operand.kind === "column") return operand.name;
  if ("name" in operand) return { [operand.kind]: operand.name };
  return { [operand.kind]: operand.operands.map((one) => operandJson(one, typeWithin(operand))) };
}

/** A number that binary floating point would change stays a string, which the format reads exactly. */
function constantJson(text: string, type: ValueType): string | number {
  if (type === "text") return text;
  const trimmed = text.trim();
  const number = Number(trimmed);
  return type === "number" && Number.isFinite(number) && String(number) === trimmed ? number : trimmed;
}
