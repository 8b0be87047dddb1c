import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { DraftRule } from "../../evidence/case/authoring/index.ts";
import {
  accept,
  faultInRule,
  ruleInWords,
  type Suggestion,
  writeAlone,
} from "../../evidence/case/authoring/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { Button, keyed, Text } from "../ui/index.ts";
import type { Editing } from "./editing.ts";
import { ShortOutcome } from "./Outcome.tsx";

type WithCase = Editing & { caseId: string };

export function Suggestions({ caseId, ...editing }: Editing): ReactNode {
  if (caseId === undefined)
    return <p className="muted">Rules are suggested from the open cases, and none is open.</p>;
  return <SuggestionsForCase {...editing} caseId={caseId} />;
}

function SuggestionsForCase(editing: WithCase): ReactNode {
  const groups = useQuery("suggestedRules", editing.caseId);
  if (!groups) return <p className="muted">Looking for rules…</p>;
  if (groups.length === 0)
    return (
      <p className="muted">
        No rule was found. Suggestions come from intact cases, and from the steps that their profile requires.
      </p>
    );
  return (
    <div className="stack">
      <p className="muted">
        Most or all of the open cases keep these rules, which may be chance. Add those that a sound case must
        keep.
      </p>
      {groups.map(({ heading, suggestions }) => (
        <div key={heading} className="stack tight">
          <h3>{heading}</h3>
          <ul className="bare rule-list">
            {keyed(suggestions, () => heading).map(([key, suggestion]) => (
              <Suggested key={key} {...editing} suggestion={suggestion} />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

function Suggested({
  draft,
  onChange,
  caseId,
  suggestion,
}: WithCase & { suggestion: Suggestion }): ReactNode {
  // It is worded and tried as it would be in this rulebook, whose tables may have other names and settings.
  const { draft: grown, isNew } = accept(draft, suggestion);
  const rule = grown.rules.at(-1) as DraftRule;
  return (
    <li className="row rule-head suggestion">
      <Text as="p" className="grow">
        {ruleInWords(grown.tables, rule)}
      </Text>
      {!faultInRule(grown, rule) && <ShortOutcome caseId={caseId} text={writeAlone(grown, rule)} />}
      <Button aria-disabled={!isNew} onClick={() => isNew && onChange(grown)}>
        {!isNew && <Check />} {isNew ? "Add" : "Added"}
      </Button>
    </li>
  );
}
