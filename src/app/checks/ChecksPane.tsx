import { type ReactNode, useState } from "react";
import { groupBy } from "../../base/collections.ts";
import { capitalize, formatNumber, listOf } from "../../base/text.ts";
import { failuresFirst } from "../../report/check.ts";
import { STATUS_TONES, STATUS_WORDS } from "../../report/outcome.ts";
import type { CheckStatus } from "../../report/report.ts";
import type { CheckOverview, CodeGroup } from "../../views/overview.ts";
import { useQuery } from "../engine/use-query.ts";
import { useStore } from "../store/store.ts";
import { Button, Scroller, Text, ToneIcon, useReveal } from "../ui/index.ts";
import { FindingList, isLit } from "./FindingItem.tsx";

const MORE_AT_A_TIME = 50;

interface Props {
  id: string;
  checks: readonly CheckOverview[];
}

export function ChecksPane({ id, checks }: Props): ReactNode {
  return (
    <div className="checks">
      {[...groupBy(checks, ({ layer }) => layer)].map(([layer, ofLayer]) => (
        <Layer key={layer} id={id} layer={layer} checks={ofLayer} />
      ))}
    </div>
  );
}

function Layer({ id, layer, checks }: Props & { layer: string }): ReactNode {
  const withStatus = (wanted: CheckStatus): number => checks.filter(({ status }) => status === wanted).length;
  const groups = failuresFirst(
    checks.flatMap((check) => check.groups.map((group) => ({ ...group, checkId: check.id }))),
  );
  const unchecked = groupBy(
    checks.filter(({ status }) => status === "NOT_CHECKED"),
    ({ summary }) => summary,
  );
  return (
    <Scroller label={`${capitalize(layer)} checks`} className="layer">
      <div className="row spread">
        <h3>{capitalize(layer)}</h3>
        <span className={withStatus("FAIL") > 0 ? "small toned bad" : "small muted"}>
          {withStatus("FAIL") > 0 && `${withStatus("FAIL")} failed, `}
          {withStatus("PASS")} of {checks.length} passed
        </span>
      </div>
      <ul className="statuses">
        {checks.map(({ id: checkId, title, status, summary }) => (
          <li key={checkId} title={summary} data-check={checkId} data-status={status}>
            <ToneIcon tone={STATUS_TONES[status]} label={STATUS_WORDS[status]} /> {title}
            {status !== "PASS" && status !== "FAIL" && (
              <span className="muted" aria-hidden>
                ({STATUS_WORDS[status]})
              </span>
            )}
          </li>
        ))}
      </ul>
      {groups.map(({ checkId, ...group }) => (
        <Group
          key={`${checkId} ${group.code}`}
          id={id}
          checkId={checkId}
          group={group}
          expanded={groups.length === 1}
        />
      ))}
      {[...unchecked].map(([summary, alike]) => (
        <p key={summary} className="muted small unchecked">
          <strong>
            {listOf(
              alike.map(({ title }) => title),
              10,
            )}
          </strong>{" "}
          not checked. <Text>{summary.replace(/\.?$/, ".")}</Text>
        </p>
      ))}
    </Scroller>
  );
}

interface GroupProps {
  id: string;
  checkId: string;
  group: CodeGroup;
}

function Group({ id, checkId, group, expanded }: GroupProps & { expanded: boolean }): ReactNode {
  const { code, severity, total } = group;
  const isFailure = severity === "failure";
  const lit = useStore(
    ({ selection }) =>
      isFailure &&
      selection.finding === undefined &&
      group.findings.some((finding) => isLit(finding, selection)),
  );
  const element = useReveal<HTMLDetailsElement>(lit);
  const [limit, setLimit] = useState(group.findings.length);
  return (
    <details ref={element} className={`code-group ${severity}`} open={isFailure || expanded}>
      <summary>
        <code data-testid={isFailure ? "reason-code" : "notice-code"}>
          <Text>{code}</Text>
        </code>
        <span className="muted small">
          {!isFailure && " notice"}
          {total > 1 && ` ×${formatNumber(total)}`}
        </span>
      </summary>
      {limit > group.findings.length ? (
        <MoreFindings id={id} checkId={checkId} group={group} limit={limit} />
      ) : (
        <FindingList findings={group.findings} />
      )}
      {total > limit && (
        <Button className="link" onClick={() => setLimit(limit + MORE_AT_A_TIME)}>
          Show more ({formatNumber(total - limit)} left)
        </Button>
      )}
    </details>
  );
}

function MoreFindings({ id, checkId, group, limit }: GroupProps & { limit: number }): ReactNode {
  return <FindingList findings={useQuery("findings", id, checkId, group.code, limit) ?? group.findings} />;
}
