import type { ReactNode } from "react";
import { headlineFor, isNewTo, type Pattern, withPatterns } from "../../evidence/case/patterns/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { AcceptAll, PatternList } from "../patterns/PatternList.tsx";
import type { Editing } from "./editing.ts";

export function Suggestions({ caseId, ...editing }: Editing): ReactNode {
  if (caseId === undefined)
    return <p className="muted">Rules are suggested from the open cases, and none is open.</p>;
  return <Patterns {...editing} caseId={caseId} />;
}

function Patterns({ draft, onChange, caseId }: Editing & { caseId: string }): ReactNode {
  const search = useQuery("patternsBeside", caseId);
  if (search === undefined) return <p className="muted">Looking for patterns…</p>;
  if (search === null)
    return <p className="muted">Rules are suggested from intact cases, and none of this profile is open.</p>;
  const { searched, patterns } = search;
  if (patterns.length === 0) return <p className="muted">{headlineFor(searched, patterns)}</p>;
  const actions = {
    fresh: patterns.filter((one) => isNewTo(draft, one)),
    onAccept: (some: readonly Pattern[]): void => onChange(withPatterns(draft, some)),
  };
  return (
    <div className="stack">
      <div className="row">
        <p className="grow">
          {headlineFor(searched, patterns)}{" "}
          <span className="muted">A pattern may be chance. Make it a rule if a sound case must keep it.</span>
        </p>
        <AcceptAll {...actions} />
      </div>
      <PatternList patterns={patterns} {...actions} />
    </div>
  );
}
