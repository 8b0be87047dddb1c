import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { capitalize } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import { secondValueName } from "../../views/second-value.ts";
import { identityOf, selectFinding } from "../store/selection.ts";
import { type Selection, useStore } from "../store/store.ts";
import { Button, Fact, Hash, keyed, Text, useReveal } from "../ui/index.ts";
import { OtherCases, ValueCard } from "./ValueCard.tsx";

/** Selecting a finding highlights only that finding. Selecting an element highlights every finding about it. */
function isLit(finding: Finding, { key, finding: picked }: Selection): boolean {
  if (picked !== undefined) return picked === identityOf(finding);
  return key !== undefined && (finding.nodes.includes(key) || finding.edges.includes(key));
}

export function FindingList({ findings }: { findings: readonly Finding[] }): ReactNode {
  return (
    <ul className="bare">
      {keyed(findings, identityOf).map(([key, finding]) => (
        <FindingItem key={key} finding={finding} />
      ))}
    </ul>
  );
}

function FindingItem({ finding }: { finding: Finding }): ReactNode {
  const lit = useStore(({ selection }) => isLit(finding, selection));
  const picked = useStore(({ selection }) => selection.finding === identityOf(finding));
  const element = useReveal<HTMLLIElement>(picked);
  return (
    <li ref={element} className={`finding ${finding.severity}`}>
      <Button data-testid="finding" aria-pressed={lit} onClick={() => selectFinding(finding)}>
        <Text>{finding.message}</Text>
      </Button>
      <ValueCard finding={finding} />
      <OtherCases finding={finding} />
      {finding.accident && (
        <p className="accident callout open">
          <Wrench />{" "}
          <span>
            <Text>{finding.accident}</Text> The decision stays.
          </span>
        </p>
      )}
      {picked && !finding.values && <FindingDetails finding={finding} />}
    </li>
  );
}

export function FindingDetails({ finding }: { finding: Finding }): ReactNode {
  const { owner, input, path, recorded, recomputed } = finding;
  const details = Object.entries({
    "Record of": owner,
    File: input,
    Path: path,
    Recorded: recorded,
    [capitalize(secondValueName(recomputed))]: recomputed,
  });
  return (
    <dl className="details">
      {details.map(
        ([label, value]) =>
          value && (
            <Fact key={label} label={label}>
              <Hash value={value} />
            </Fact>
          ),
      )}
    </dl>
  );
}
