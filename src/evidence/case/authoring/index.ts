// The logic of the rulebook editor. It decides nothing.

export {
  keyColumns,
  type OperandScope,
  operandsFor,
  tablesBeside,
  withLeft,
  withRowTables,
} from "./choices.ts";
export {
  conditionType,
  type Draft,
  type DraftColumn,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  type DraftTable,
  EMPTY_DRAFT,
  newCondition,
  newRule,
  operandType,
  type Tables,
  tableNamed,
  tablesOfCase,
  typeWithin,
  UNCHOSEN,
} from "./draft.ts";
export { faultInDraft, faultInRule } from "./faults.ts";
export { draftOf } from "./open-draft.ts";
export { hasSameRows, namesInUse, pick, unpick, withColumn, withTable } from "./pick.ts";
export { type PickableTable, pickableIn } from "./pickable.ts";
export type { Field } from "./survey.ts";
export { type Trial, tryRule } from "./trial.ts";
export { type Versions, versioned } from "./versions.ts";
export {
  articleFor,
  codesIn,
  columnInWords,
  fieldInWords,
  OPERATOR_WORDS,
  operandInWords,
  ruleInWords,
  tableInWords,
} from "./wording.ts";
export { writeAlone, writeDraft } from "./write-draft.ts";
