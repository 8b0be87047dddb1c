// A rule as a sentence with choices, in each of its forms.
import type { ReactNode } from "react";
import { capitalize } from "../../base/text.ts";
import {
  articleFor,
  columnInWords,
  type DraftColumn,
  type DraftRule,
  fieldInWords,
  keyColumns,
  newCondition,
  type OperandScope,
  type Tables,
  tableInWords,
  tablesBeside,
  tablesOfCase,
  withRowTables,
} from "../../evidence/case/authoring/index.ts";
import { AddButton, Choice, Clauses, NameChoice } from "./Choice.tsx";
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
  const columnsFor = (current: string): DraftColumn[] => {
    const other = rule.columns.find((name) => name !== "" && name !== current);
    const columns =
      rule.form === "same"
        ? keyColumns(tables, tablesOfCase(tables), other)
        : keyColumns(tables, tablesBeside(tables, other));
    return columns.filter(({ name }) => name === current || !rule.columns.includes(name));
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
          <NameChoice
            label="Value"
            value={name}
            among={columnsFor(name)}
            inWords={(one) => fieldInWords(tables, one)}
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
  const nounFor = (table: string): string => tableInWords(tables, table);
  const keyChoice = (
    table: string,
    value: string,
    like: string,
    choose: (name: string) => void,
  ): ReactNode => (
    <NameChoice
      label={`${capitalize(nounFor(table))} value`}
      value={value}
      among={keyColumns(
        tables,
        tables.filter(({ name }) => name === table),
        like,
      )}
      inWords={(name) => (table === rule.table ? fieldInWords : columnInWords)(tables, name)}
      onChange={choose}
    />
  );
  const conditions = (under: OperandScope["under"], noun: string, lead: string): ReactNode => (
    <Clauses noun={noun} lead={lead} items={rule[under]} onChange={(items) => change({ [under]: items })}>
      {(condition, changeIt) => (
        <ConditionSentence {...{ tables, rule, under, condition }} onChange={changeIt} />
      )}
    </Clauses>
  );
  const addCondition = (under: OperandScope["under"], words: string): ReactNode => (
    <AddButton onClick={() => change({ [under]: [...rule[under], newCondition()] })}>{words}</AddButton>
  );
  return (
    <>
      <div className="clause">
        <span className="clause-word">For every</span>
        <div className="row wrap">
          <NameChoice
            label="For every"
            value={rule.table}
            among={tablesOfCase(tables)}
            inWords={nounFor}
            onChange={(table) => onChange(withRowTables(tables, rule, table, rule.partners))}
          />
        </div>
      </div>
      {conditions("when", "Filter", "only if")}
      {rule.table !== "" && (
        <div className="clause">
          <span className="clause-word">{rule.partners ? "there is" : "match with"}</span>
          <div className="row wrap">
            {rule.partners !== "" && (
              <Choice
                label="Needed or ruled out"
                value={rule.isWithout ? "without" : "with"}
                options={[
                  { value: "with", words: articleFor(nounFor(rule.partners)) },
                  { value: "without", words: "no" },
                ]}
                onChange={(member) => change({ isWithout: member === "without" })}
              />
            )}
            <NameChoice
              label="Other record"
              value={rule.partners}
              among={[{ name: "" }, ...tables.filter(({ name }) => name !== rule.table)]}
              inWords={(name) => (name ? nounFor(name) : "no other record")}
              onChange={(partners) => onChange(withRowTables(tables, rule, rule.table, partners))}
            />
          </div>
        </div>
      )}
      <Clauses noun="Match" lead="whose" items={rule.on} onChange={(on) => change({ on })}>
        {([own, theirs], changePair) => (
          <>
            {keyChoice(rule.partners, theirs, "", (name) => changePair([own, name]))}
            is
            {keyChoice(rule.table, own, theirs, (name) => changePair([name, theirs]))}
          </>
        )}
      </Clauses>
      {conditions("where", "Limit", "and where")}
      {conditions("require", "Condition", "check that")}
      {rule.table !== "" && (
        <div className="row additions">
          {addCondition("require", "Condition")}
          {rule.partners !== "" && (
            <>
              <AddButton onClick={() => change({ on: [...rule.on, ["", ""]] })}>Value to match on</AddButton>
              {addCondition("where", "Match only where")}
            </>
          )}
          {addCondition("when", "Only if")}
        </div>
      )}
    </>
  );
}
