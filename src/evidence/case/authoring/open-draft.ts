// A rulebook that was read, as a draft to edit.

import { comparableText } from "../../../base/text.ts";
import {
  type Condition,
  defaultOf,
  type Operand,
  type Pointer,
  type Rule,
  type Rulebook,
  type Table,
} from "../../../core/rules/rulebook.ts";
import type { Value } from "../../../core/rules/values.ts";
import { pointerTo } from "../../../json/pointer.ts";
import {
  type Draft,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  type DraftTable,
  newRule,
  UNCHOSEN,
} from "./draft.ts";
import { withoutOurWords } from "./wording.ts";

export function draftOf(rulebook: Rulebook): Draft {
  const { id, version, title, profiles = [], document, labels, summary, tables, documents, rules } = rulebook;
  const draftTables = [...tables, ...rulebook.references].map(tableDraft);
  return {
    id,
    version,
    title,
    profiles: [...profiles],
    utcOffset: document.get("utc_offset")?.string ?? "",
    labels: [...labels],
    summary: summary.map(({ name }) => name),
    tables: draftTables,
    documents: documents.map(({ name, sha256 }) => ({ name: name.name, sha256: sha256.name })),
    rules: rules.map((rule) => withoutOurWords(draftTables, ruleDraft(rule))),
  };
}

function pathOf({ root, steps }: Pointer): string {
  return root === "heading" ? (steps[0] as string) : pointerTo([root, ...steps]);
}

function tableDraft({ each, latestBy, columns, utcOffset: _ofRulebook, ...settings }: Table): DraftTable {
  return {
    ...settings,
    each: each && pathOf(each),
    latestBy: latestBy.map(({ name }) => name),
    columns: columns.map((column) => {
      const { table: _table, index: _index, pointer, ...rest } = column;
      const fallback = defaultOf(column);
      return { ...rest, path: pathOf(pointer), default: fallback && textOf(fallback) };
    }),
  };
}

function ruleDraft(rule: Rule): DraftRule {
  const heading = { code: rule.code, title: rule.title, ask: rule.ask ?? "" };
  if (rule.form !== "each") {
    const form = rule.form === "unique" && rule.acrossCases ? "across" : rule.form;
    return newRule(form, { ...heading, columns: rule.columns.map(({ name }) => name) });
  }
  return newRule("each", {
    ...heading,
    table: rule.table.name,
    when: rule.when.map(conditionDraft),
    partners: rule.partners?.name ?? "",
    isWithout: rule.isWithout,
    where: rule.where.map(conditionDraft),
    on: rule.on.map(([own, theirs]) => [own.name, theirs.name]),
    require: rule.require.map(conditionDraft),
  });
}

function conditionDraft({ left, operator, right, tolerance }: Condition): DraftCondition {
  const operands = right.map(operandDraft);
  return {
    left: operandDraft(left),
    operator,
    right: operator === "in" ? UNCHOSEN : (operands[0] as DraftOperand),
    list: operator === "in" ? operands.flatMap((operand) => ("text" in operand ? operand.text : [])) : [],
    tolerance: tolerance?.toFixed() ?? "",
  };
}

/** The number 40417.0 compares as the text "40417", which the text "40417.0" does not. */
function textOf(value: Value): string {
  if (value.type === "number") return value.number.toFixed();
  return value.type === "text" && value.key !== comparableText(value.text) ? value.key : value.text;
}

function operandDraft(operand: Operand): DraftOperand {
  if (operand.kind === "constant") return { kind: "constant", text: textOf(operand.value) };
  if (operand.kind === "count") return { kind: "count", name: operand.table.name };
  if ("column" in operand) return { kind: operand.kind, name: operand.column.name };
  const [first, second] = operand.operands;
  return { kind: operand.kind, operands: [operandDraft(first), operandDraft(second)] };
}
