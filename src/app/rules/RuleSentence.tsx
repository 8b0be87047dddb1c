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
  type Tables,
  tableInWords,
  tableNamed,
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
    const ofOneTable = tables.filter((table) => !other || table === tableNamed(tables, other));
    const columns = rule.form === "same" ? keyColumns(tables, tables, other) : keyColumns(tables, ofOneTable);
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
  const tableOptions = tables.map(({ name }) => ({ value: name, words: tableInWords(tables, name) }));
  const keysOf = (table: string, like?: string): DraftColumn[] =>
    keyColumns(
      tables,
      tables.filter(({ name }) => name === table),
      like,
    );
  const sentence =
    (isFilter: boolean) => (condition: DraftCondition, changeIt: (changed: DraftCondition) => void) => (
      <ConditionSentence
        tables={tables}
        rule={rule}
        isFilter={isFilter}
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
            options={tableOptions}
            onChange={(table) => onChange(withRowTables(tables, rule, table, rule.partners))}
          />
        </div>
      </div>
      <Clauses noun="Filter" lead="only if" items={rule.when} onChange={(when) => change({ when })}>
        {sentence(true)}
      </Clauses>
      {rule.table !== "" && (
        <div className="clause">
          <span className="clause-word">
            {rule.partners ? `there is ${articleFor(tableInWords(tables, rule.partners))}` : "match with"}
          </span>
          <div className="row wrap">
            <Choice
              label="Other record"
              value={rule.partners}
              options={[
                { value: "", words: "no other record" },
                ...tableOptions.filter(({ value }) => value !== rule.table),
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
      <Clauses
        noun="Condition"
        lead={rule.partners ? "and" : "check that"}
        items={rule.require}
        onChange={(require) => change({ require })}
      >
        {sentence(false)}
      </Clauses>
      {rule.table !== "" && (
        <div className="row additions">
          <AddButton onClick={() => change({ require: [...rule.require, newCondition()] })}>
            Condition
          </AddButton>
          {rule.partners !== "" && (
            <AddButton onClick={() => change({ on: [...rule.on, ["", ""]] })}>Value to match on</AddButton>
          )}
          <AddButton onClick={() => change({ when: [...rule.when, newCondition()] })}>Only if</AddButton>
        </div>
      )}
    </>
  );
}
