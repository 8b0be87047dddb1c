// The logic of the rulebook editor. It decides nothing.


export { type OperandScope, keyColumns, operandsFor, withLeft, withRowTables } from "./choices.ts";
export { type Draft, type DraftColumn, type DraftCondition, type DraftOperand, type DraftRule, type DraftTable, EMPTY_DRAFT, type Tables, UNCHOSEN, conditionType, newCondition, newRule, operandType, tableNamed } from "./draft.ts";
export { faultInDraft, faultInRule } from "./faults.ts";
export { draftOf } from "./open-draft.ts";
export { type Suggestion, accept, hasSameRows, namesInUse, pick, unpick, withColumn, withTable } from "./pick.ts";
export { type SuggestionGroup, suggestRules } from "./suggest.ts";
export { type Field, type SurveyedTable, surveyOf } from "./survey.ts";
export { type Trial, tryRule } from "./trial.ts";
export { OPERATOR_WORDS, articleFor, codesIn, columnInWords, fieldInWords, operandInWords, ruleInWords, tableInWords } from "./wording.ts";
export { writeAlone, writeDraft } from "./write-draft.ts";
