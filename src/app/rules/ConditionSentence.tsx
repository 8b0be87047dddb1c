import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Operator } from "../../core/rules/rulebook.ts";
import type { ValueType } from "../../core/rules/values.ts";
import {
  conditionType,
  type DraftCondition,
  type DraftOperand,
  type DraftRule,
  fieldInWords,
  OPERATOR_WORDS,
  type OperandScope,
  operandInWords,
  operandsFor,
  operandType,
  type Tables,
  typeWithin,
  UNCHOSEN,
  withLeft,
} from "../../evidence/case/authoring/index.ts";
import { Button, IconButton, keyed } from "../ui/index.ts";
import { Blank, Choice, type Option } from "./Choice.tsx";

interface Props extends OperandScope {
  condition: DraftCondition;
  onChange: (condition: DraftCondition) => void;
}

const EXAMPLES = { text: "text", number: "0.00", time: "2026-04-17" };

export function ConditionSentence({ condition, onChange, ...scope }: Props): ReactNode {
  const { left, operator, right, list, tolerance } = condition;
  const [wantsTolerance, setWantsTolerance] = useState(false);
  const type = conditionType(scope.tables, condition);
  const change = (members: Partial<DraftCondition>): void => onChange({ ...condition, ...members });
  return (
    <>
      <OperandChoice
        {...scope}
        label="First value"
        type={left.kind === "constant" ? type : undefined}
        operand={left}
        onChange={(chosen) => onChange(withLeft(scope.tables, condition, chosen))}
      />
      <Choice
        label="Comparison"
        value={operator}
        options={Object.entries(OPERATOR_WORDS[type ?? "number"]).map(([value, words]) => ({ value, words }))}
        onChange={(chosen) => change({ operator: chosen as Operator, list: list.length > 0 ? list : [""] })}
      />
      {operator === "in" ? (
        <ValueList
          list={list}
          example={EXAMPLES[type ?? "text"]}
          onChange={(changed) => change({ list: changed })}
        />
      ) : (
        <OperandChoice
          {...scope}
          label="Second value"
          type={operandType(scope.tables, left)}
          operand={right}
          onChange={(chosen) => change({ right: chosen })}
        />
      )}
      {type === "number" &&
        (wantsTolerance || tolerance !== "" ? (
          <span className="row word">
            give or take
            <Blank
              label="Give or take"
              placeholder="0.00"
              value={tolerance}
              onChange={(text) => change({ tolerance: text })}
            />
          </span>
        ) : (
          <Button className="link small" onClick={() => setWantsTolerance(true)}>
            give or take…
          </Button>
        ))}
    </>
  );
}

interface ListProps {
  list: string[];
  example: string;
  onChange: (list: string[]) => void;
}

function ValueList({ list, example, onChange }: ListProps): ReactNode {
  return (
    <>
      {keyed(list, () => "").map(([key, text], index) => (
        <span key={key} className="row listed">
          <Blank
            label={`Listed value ${index + 1}`}
            placeholder={example}
            value={text}
            onChange={(typed) => onChange(list.with(index, typed))}
          />
          {list.length > 1 && (
            <IconButton
              icon={X}
              label={`Remove listed value ${index + 1}`}
              onClick={() => onChange(list.toSpliced(index, 1))}
            />
          )}
        </span>
      ))}
      <IconButton icon={Plus} label="List another value" onClick={() => onChange([...list, ""])} />
    </>
  );
}

interface OperandProps extends OperandScope {
  label: string;
  /** Undefined while any type will do. */
  type: ValueType | undefined;
  operand: DraftOperand;
  onChange: (operand: DraftOperand) => void;
}

const CALCULATIONS = {
  plus: { words: "A plus B", between: "plus" },
  minus: { words: "A minus B", between: "minus" },
  times: { words: "A times B", between: "times" },
  days: { words: "days from A to B", between: "to" },
};

function valueFor(operand: DraftOperand): string {
  return "name" in operand ? operand.name && `${operand.kind} ${operand.name}` : operand.kind;
}

function optionFor(tables: Tables, rule: DraftRule, operand: DraftOperand): Option {
  const value = valueFor(operand);
  if (operand.kind === "constant") return { value, words: "the fixed value", group: "Values" };
  if ("operands" in operand) return { value, words: CALCULATIONS[operand.kind].words, group: "Calculations" };
  if (operand.kind === "column") return { value, words: fieldInWords(tables, operand.name), group: "Values" };
  const group = operand.kind === "sum" ? "Sums" : "Counts, lowest and highest";
  return { value, words: operandInWords(tables, rule, operand), group };
}

function OperandChoice({ label, type, operand, onChange, ...scope }: OperandProps): ReactNode {
  const { tables, rule } = scope;
  const operands = operandsFor(scope, type);
  const choose = (value: string): void => {
    const chosen = operands.find((one) => valueFor(one) === value) ?? UNCHOSEN;
    // A number that was chosen before becomes the first part of a calculation, so that nothing is chosen twice.
    const keepsNumber =
      "operands" in chosen && chosen.kind !== "days" && operandType(tables, operand) === "number";
    const kept = "operands" in operand && operand.kind !== "days" ? operand.operands : undefined;
    onChange(keepsNumber ? { ...chosen, operands: kept ?? [operand, UNCHOSEN] } : chosen);
  };
  const choice = (
    <Choice
      label={label}
      value={valueFor(operand)}
      words={optionFor(tables, rule, operand).words}
      options={operands.map((one) => optionFor(tables, rule, one))}
      onChange={choose}
    />
  );
  if (operand.kind === "constant")
    return (
      <span className="row">
        {choice}
        <Blank
          label={`${label}, typed`}
          placeholder={EXAMPLES[type ?? "text"]}
          value={operand.text}
          onChange={(text) => onChange({ ...operand, text })}
        />
      </span>
    );
  if (!("operands" in operand)) return choice;
  const [a, b] = operand.operands;
  const part = (letter: string, index: 0 | 1): ReactNode => (
    <OperandChoice
      {...scope}
      label={`${label}, ${letter}`}
      type={typeWithin(operand)}
      operand={index === 0 ? a : b}
      onChange={(inner) => onChange({ ...operand, operands: index === 0 ? [inner, b] : [a, inner] })}
    />
  );
  return (
    <span className="row wrap calculation">
      {choice}:{part("A", 0)}
      {CALCULATIONS[operand.kind].between}
      {part("B", 1)}
    </span>
  );
}
