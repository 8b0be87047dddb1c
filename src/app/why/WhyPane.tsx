import type { ReactNode } from "react";
import { count, formatNumber, listOf, quote } from "../../base/text.ts";
import type { CauseOverview, CodeGroup } from "../../views/overview.ts";
import { FindingList } from "../checks/FindingItem.tsx";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { keyed, Muted, Scroller, Text } from "../ui/index.ts";
import { WhoShouldHave } from "./WhoShouldHave.tsx";

export function WhyPane({ id }: PaneProps): ReactNode {
  const causes = useQuery("causes", id) ?? [];
  return (
    <Scroller label="Why it fails" className="reading stack">
      {keyed(causes, ({ sentence }) => sentence).map(([key, cause]) => (
        <Cause key={key} id={id} cause={cause} />
      ))}
    </Scroller>
  );
}

function Cause({ id, cause }: { id: string; cause: CauseOverview }): ReactNode {
  const { sentence, happened, ask, direct, knockOn } = cause;
  const code = direct[0]?.code ?? "";
  const compared = useQuery("parties", id, code) ?? [];
  const owners = compared.length > 0 ? compared : cause.owners;
  return (
    <article className="card stack tight" data-testid="cause">
      <Text as="h3">{happened ?? sentence}</Text>
      <p>
        <strong>Next:</strong> <Text>{ask}</Text>
      </p>
      <p>
        <strong>Whose record:</strong>{" "}
        <Text>
          {owners.length > 0
            ? listOf(owners.map(quote), 6)
            : "no single party is named by evidence that still holds, so ask whoever sent it"}
        </Text>
        . <span className="muted">That does not say who caused it.</span>
      </p>
      <WhoShouldHave id={id} code={code} />
      {direct.map((group) => (
        <Explained key={group.code} group={group} />
      ))}
      {knockOn.length > 0 && (
        <details>
          <summary>
            {count(knockOn.length, "more code")} that probably only{" "}
            {knockOn.length === 1 ? "follows" : "follow"} from this
          </summary>
          {knockOn.map((group) => (
            <Explained key={group.code} group={group} withAdvice />
          ))}
        </details>
      )}
    </article>
  );
}

function Explained({ group, withAdvice }: { group: CodeGroup; withAdvice?: boolean }): ReactNode {
  const { code, meaning, ask, findings, total } = group;
  return (
    <div className="code-group failure">
      <p>
        <Text as="code">{code}</Text> <Muted>{withAdvice ? `${meaning} ${ask}` : meaning}</Muted>
      </p>
      <FindingList findings={findings} />
      {total > findings.length && (
        <p className="muted small">and {formatNumber(total - findings.length)} more like these</p>
      )}
    </div>
  );
}
