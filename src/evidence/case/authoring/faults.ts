// What keeps a draft from being a rulebook. The strict reader has the last word; the checks before it
// only say the common faults in words for someone who never sees the JSON.

import { messageOf } from "../../../base/input-error.ts";
import { quote } from "../../../base/text.ts";
import { readOffset } from "../../../base/time.ts";
import { type ValueType, valueOfText } from "../../../core/rules/values.ts";
import { parseJson } from "../../../json/read.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import {
  conditionType,
  type Draft,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  namesIn,
  typeWithin,
} from "./draft.ts";
import { codesIn } from "./wording.ts";
import { rulebookOf, writeAlone } from "./write-draft.ts";

const ADVICE = {
  number: "is not a number. Write it like 1250.50, with no commas",
  time: "is not a date. Write it like 2026-04-17, or 2026-04-17T09:30:00Z",
};

export function faultInRule(draft: Draft, rule: DraftRule): string | undefined {
  if (namesIn(rule).has("")) return "A choice is still to be made.";
  if (rule.form === "each" && !rule.partners && rule.require.length === 0)
    return "It asks for nothing yet. Add a condition, or a record that it must have.";
  const constants = [...rule.when, ...rule.where, ...rule.require].flatMap((condition) =>
    constantsIn(draft, condition),
  );
  try {
    for (const { text, type } of constants) {
      if (type === "text" || valueOfText(text.trim(), type, draft.utcOffset)) continue;
      return text.trim() === "" ? "A value is still to be typed." : `${quote(text)} ${ADVICE[type]}.`;
    }
    readRulebook(parseJson(writeAlone(draft, rule)), "");
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^Not a valid rulebook: \S+ \(.*?\)/, "Part of it");
  }
}

export function faultInDraft(draft: Draft): string | undefined {
  if (draft.id === "" || draft.version === "")
    return "The rulebook needs an id and a version, under Details.";
  if (draft.utcOffset.trim() !== "" && readOffset(draft.utcOffset.trim()) === undefined)
    return "The time zone under Details should be like +01:00.";
  if (draft.documents.some(({ name, sha256 }) => !name || !sha256))
    return "A document under Details needs both its name and its digest.";
  for (const { label, type, unit, default: text } of draft.tables.flatMap(({ columns }) => columns))
    if (text !== undefined && type !== "text" && !valueOfText(text.trim(), type, draft.utcOffset, unit))
      return `The default of ${quote(label)}, ${quote(text)}, ${ADVICE[type]}.`;
  const codes = codesIn(draft);
  for (const [index, rule] of draft.rules.entries()) {
    const first = codes.indexOf(rule.code);
    const fault =
      first >= 0 && first < index ? `It has the code of rule ${first + 1}.` : faultInRule(draft, rule);
    if (fault) return `Rule ${index + 1}: ${fault}`;
  }
  try {
    rulebookOf(draft);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(
      /^Not a valid rulebook: \/rules\/(\d+)\S* \(.*?\)/,
      (_, index) => `Rule ${Number(index) + 1}`,
    );
  }
}

interface Constant {
  text: string;
  type: ValueType;
}

function constantsIn({ tables }: Draft, condition: DraftCondition): Constant[] {
  const within = (operand: DraftOperand, type: ValueType): Constant[] => {
    if (operand.kind === "constant") return [{ text: operand.text, type }];
    if ("name" in operand) return [];
    return operand.operands.flatMap((inner) => within(inner, typeWithin(operand)));
  };
  const { left, operator, right, list, tolerance } = condition;
  const type = conditionType(tables, condition) ?? "text";
  return [
    ...within(left, type),
    ...(operator === "in" ? list.map((text) => ({ text, type })) : within(right, type)),
    ...(type === "number" && tolerance.trim() !== "" ? [{ text: tolerance, type }] : []),
  ];
}
