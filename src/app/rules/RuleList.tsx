import { ChevronDown, ChevronRight, Lightbulb, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  codesIn,
  type DraftRule,
  faultInRule,
  newRule,
  ruleInWords,
  writeAlone,
} from "../../evidence/case/authoring/index.ts";
import { Button, IconButton, keyed, MenuButton, Text, TextField, ToneIcon, useReveal } from "../ui/index.ts";
import type { Editing } from "./editing.ts";
import { FullOutcome, ShortOutcome } from "./Outcome.tsx";
import { RuleSentence } from "./RuleSentence.tsx";

interface Props extends Editing {
  onShowCase: (id: string) => void;
}

const NEW_RULES: [string, DraftRule][] = [
  ["Compare or match records: a claim with its invoice", newRule("each")],
  ["One value throughout: the same member in every record", newRule("same", { columns: ["", ""] })],
  ["No repeats in a case: no line is billed twice", newRule("unique", { columns: [""] })],
  ["No repeats across cases: no invoice is claimed twice", newRule("across", { columns: [""] })],
];

export function RuleList({ onSuggest, ...props }: Props & { onSuggest: () => void }): ReactNode {
  const { draft, onChange, caseId } = props;
  const [openIndex, setOpenIndex] = useState<number>();
  const codes = codesIn(draft);
  const add = (rule: DraftRule): void => {
    onChange({ ...draft, rules: [...draft.rules, rule] });
    setOpenIndex(draft.rules.length);
  };
  return (
    <div className="stack">
      {draft.rules.length === 0 ? (
        <div className="stack first-steps">
          <h3>Say what must agree in a case</h3>
          <ol className="stack tight">
            <li>On the left, tick the values that matter, such as a total or a code.</li>
            <li>Add a rule, and finish its sentence. You see at once whether it holds.</li>
            <li>Save and use the rulebook. A case that breaks a rule is then rejected.</li>
          </ol>
          <p className="muted">Or start from the rules that the open cases already keep.</p>
        </div>
      ) : (
        <ul className="bare rule-list">
          {keyed(codes, () => "").map(([key, code], index) => (
            <RuleItem
              key={key}
              {...props}
              index={index}
              code={code}
              isOpen={index === openIndex}
              onOpen={setOpenIndex}
            />
          ))}
        </ul>
      )}
      <div className="row rule-actions">
        <MenuButton
          label="Add a rule"
          choices={NEW_RULES.map(([label, rule]) => ({ label, action: () => add(rule) }))}
        />
        {draft.rules.length === 0 && (
          <Button disabled={caseId === undefined} onClick={onSuggest}>
            <Lightbulb /> Suggest rules
          </Button>
        )}
      </div>
    </div>
  );
}

interface ItemProps extends Props {
  index: number;
  code: string;
  isOpen: boolean;
  /** Opens that rule, and closes any other. */
  onOpen: (index: number | undefined) => void;
}

function RuleItem({ index, code, isOpen, onOpen, ...props }: ItemProps): ReactNode {
  const { draft, onChange, caseId, onShowCase } = props;
  const rule = draft.rules[index] as DraftRule;
  const item = useReveal<HTMLLIElement>(isOpen);
  const fault = faultInRule(draft, rule);
  const trial =
    fault === undefined && caseId !== undefined ? { caseId, text: writeAlone(draft, rule) } : undefined;
  const words = ruleInWords(draft.tables, rule);
  const change = (members: Partial<DraftRule>): void =>
    onChange({ ...draft, rules: draft.rules.with(index, { ...rule, ...members }) });
  const remove = (): void => {
    onChange({ ...draft, rules: draft.rules.toSpliced(index, 1) });
    onOpen(undefined);
  };
  return (
    <li ref={item} className={isOpen ? "expanded" : undefined} aria-label={`Rule ${index + 1}`}>
      <div className="row rule-head">
        <Button
          className="quiet grow"
          aria-expanded={isOpen}
          onClick={() => onOpen(isOpen ? undefined : index)}
        >
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <span className="muted word">{index + 1}</span>
          <Text>{rule.title || words}</Text>
        </Button>
        {trial && <ShortOutcome {...trial} />}
        {fault && (
          <span className="outcome small">
            <span className="row toned open">
              <ToneIcon tone="open" /> Unfinished
            </span>
          </span>
        )}
        <IconButton icon={Trash2} label={`Remove rule ${index + 1}`} onClick={remove} />
      </div>
      {isOpen && (
        <div className="stack rule-body">
          <RuleSentence tables={draft.tables} rule={rule} onChange={change} />
          {fault && (
            <Text as="p" className="callout open">
              {fault}
            </Text>
          )}
          {trial && <FullOutcome {...trial} onShowCase={onShowCase} />}
          <div className="rule-words">
            <TextField
              label="Title in reports"
              placeholder={words}
              value={rule.title}
              onChange={(title) => change({ title })}
            />
            <TextField
              label="Reason code"
              placeholder={code}
              value={rule.code}
              onChange={(typed) => change({ code: typed.toUpperCase().replace(/[^A-Z0-9]/g, "_") })}
            />
            <TextField
              label="If it fails, what to ask for"
              value={rule.ask}
              onChange={(ask) => change({ ask })}
            />
          </div>
        </div>
      )}
    </li>
  );
}
