// A rule as a sentence with choices, in each of its forms.
import type { ReactNode } from "react";
import { capitalize } from "../../base/text.ts";
import {
  articleFor,
  columnInWords,
  type DraftColumn,
  type DraftCondition,
  type DraftRule,
  fieldInWords,
  keyColumns,
  newCondition,
  type OperandScope,
  type Tables,
  tableInWords,
  tableNamed,
  tablesOfCase,
  withRowTables,
} from "../../evidence/case/authoring/index.ts";
import { AddButton, Choice, Clauses, type Option } from "./Choice.tsx";
import { ConditionSentence } from "./ConditionSentence.tsx";

interface Props {
  tables: Tables;
  rule: DraftRule;
  onChange: (rule: DraftRule) => void;
}

export function RuleSentence(props: Props): ReactNode {
  return (
    <div className="stack tight">
      {props.rule.form === "each" ? <EachSentence {...props} /> : <ColumnsSentence {...props} />}
    </div>
  );
}

const OPENINGS = {
  same: "There is one value throughout",
  unique: "No two records of a case are alike",
  across: "No two open cases are alike",
};

function ColumnsSentence({ tables, rule, onChange }: Props): ReactNode {
  const optionsFor = (current: string): Option[] => {
    const other = rule.columns.find((name) => name !== "" && name !== current);
    const ofOneTable = tablesOfCase(tables).filter((table) => !other || table === tableNamed(tables, other));
    const columns =
      rule.form === "same" ? keyColumns(tables, tablesOfCase(tables), other) : keyColumns(tables, ofOneTable);
    return columns
      .filter(({ name }) => name === current || !rule.columns.includes(name))
      .map(({ name }) => ({ value: name, words: fieldInWords(tables, name) }));
  };
  return (
    <>
      <p>{OPENINGS[rule.form as keyof typeof OPENINGS]}</p>
      <Clauses
        noun="Value"
        lead="in"
        items={rule.columns}
        onChange={(columns) => onChange({ ...rule, columns: columns.length > 0 ? columns : [""] })}
      >
        {(name, change) => (
          <Choice
            label="Value"
            value={name}
            words={fieldInWords(tables, name)}
            options={optionsFor(name)}
            onChange={change}
          />
        )}
      </Clauses>
      <div className="row additions">
        <AddButton onClick={() => onChange({ ...rule, columns: [...rule.columns, ""] })}>
          Another value
        </AddButton>
      </div>
    </>
  );
}

function EachSentence({ tables, rule, onChange }: Props): ReactNode {
  const change = (members: Partial<DraftRule>): void => onChange({ ...rule, ...members });
  const optionsAmong = (some: Tables): Option[] =>
    some.map(({ name }) => ({ value: name, words: tableInWords(tables, name) }));
  const keysOf = (table: string, like?: string): DraftColumn[] =>
    keyColumns(
      tables,
      tables.filter(({ name }) => name === table),
      like,
    );
  const sentence =
    (under: OperandScope["under"]) =>
    (condition: DraftCondition, changeIt: (changed: DraftCondition) => void) => (
      <ConditionSentence
        tables={tables}
        rule={rule}
        under={under}
        condition={condition}
        onChange={changeIt}
      />
    );
  return (
    <>
      <div className="clause">
        <span className="clause-word">For every</span>
        <div className="row wrap">
          <Choice
            label="For every"
            value={rule.table}
            options={optionsAmong(tablesOfCase(tables))}
            onChange={(table) => onChange(withRowTables(tables, rule, table, rule.partners))}
          />
        </div>
      </div>
      <Clauses noun="Filter" lead="only if" items={rule.when} onChange={(when) => change({ when })}>
        {sentence("when")}
      </Clauses>
      {rule.table !== "" && (
        <div className="clause">
          <span className="clause-word">{rule.partners ? "there is" : "match with"}</span>
          <div className="row wrap">
            {rule.partners !== "" && (
              <Choice
                label="Needed or ruled out"
                value={rule.isWithout ? "without" : "with"}
                options={[
                  { value: "with", words: articleFor(tableInWords(tables, rule.partners)) },
                  { value: "without", words: "no" },
                ]}
                onChange={(member) => change({ isWithout: member === "without" })}
              />
            )}
            <Choice
              label="Other record"
              value={rule.partners}
              options={[
                { value: "", words: "no other record" },
                ...optionsAmong(tables).filter(({ value }) => value !== rule.table),
              ]}
              onChange={(partners) => onChange(withRowTables(tables, rule, rule.table, partners))}
            />
          </div>
        </div>
      )}
      <Clauses noun="Match" lead="whose" items={rule.on} onChange={(on) => change({ on })}>
        {([own, theirs], changePair) => (
          <>
            <Choice
              label={`${capitalize(tableInWords(tables, rule.partners))} value`}
              value={theirs}
              words={columnInWords(tables, theirs)}
              options={keysOf(rule.partners).map(({ name }) => ({
                value: name,
                words: columnInWords(tables, name),
              }))}
              onChange={(name) => changePair([own, name])}
            />
            is
            <Choice
              label={`${capitalize(tableInWords(tables, rule.table))} value`}
              value={own}
              words={fieldInWords(tables, own)}
              options={keysOf(rule.table, theirs).map(({ name }) => ({
                value: name,
                words: fieldInWords(tables, name),
              }))}
              onChange={(name) => changePair([name, theirs])}
            />
          </>
        )}
      </Clauses>
      <Clauses noun="Limit" lead="and where" items={rule.where} onChange={(where) => change({ where })}>
        {sentence("where")}
      </Clauses>
      <Clauses
        noun="Condition"
        lead="check that"
        items={rule.require}
        onChange={(require) => change({ require })}
      >
        {sentence("require")}
      </Clauses>
      {rule.table !== "" && (
        <div className="row additions">
          <AddButton onClick={() => change({ require: [...rule.require, newCondition()] })}>
            Condition
          </AddButton>
          {rule.partners !== "" && (
            <>
              <AddButton onClick={() => change({ on: [...rule.on, ["", ""]] })}>Value to match on</AddButton>
              <AddButton onClick={() => change({ where: [...rule.where, newCondition()] })}>
                Match only where
              </AddButton>
            </>
          )}
          <AddButton onClick={() => change({ when: [...rule.when, newCondition()] })}>Only if</AddButton>
        </div>
      )}
    </>
  );
}
