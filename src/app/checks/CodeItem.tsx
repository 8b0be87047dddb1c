import { type ReactNode, useState } from "react";
import { formatNumber, listOf } from "../../base/text.ts";
import type { ListedCode } from "../../views/layers.ts";
import { useQuery } from "../engine/use-query.ts";
import { Button, Text } from "../ui/index.ts";
import { WhoShouldHave } from "../why/WhoShouldHave.tsx";
import { FindingList } from "./FindingItem.tsx";

const SHOWN_AT_FIRST = 2;
const MORE_AT_A_TIME = 50;

interface Props {
  id: string;
  listed: ListedCode;
}

/** One code with its findings. A cause, an open question or a qualifier is spelled out unless `folded`, and any other code takes one line. */
export function CodeItem({ id, listed, folded = false }: Props & { folded?: boolean }): ReactNode {
  const { code, role, severity, total, meaning, heading, ask } = listed;
  const codeLine = (
    <>
      <code data-testid={severity === "failure" ? "reason-code" : "notice-code"}>
        <Text>{code}</Text>
      </code>
      {total > 1 && <span className="muted small"> ×{formatNumber(total)}</span>}
    </>
  );
  if (role === "knock-on" || role === "notice")
    return (
      <details className={`code-item ${role}`}>
        <summary>
          {codeLine}
          {role === "knock-on" && <span className="muted small word"> a likely effect</span>}
        </summary>
        <Text as="p" className="muted">
          {meaning}
        </Text>
        <Findings id={id} listed={listed} />
      </details>
    );
  const title = (
    <>
      <Text as="strong">{heading}</Text> <span className="code-line">{codeLine}</span>
    </>
  );
  const body = (
    <>
      <Findings id={id} listed={listed} />
      {role !== "question" && listed.findings[0]?.values && <Parties id={id} listed={listed} />}
      {role === "cause" && <WhoShouldHave id={id} code={listed.code} />}
      <p>
        <span className="muted">Next:</span> <Text>{ask}</Text>
      </p>
    </>
  );
  return folded ? (
    <details className={`code-item ${role}`}>
      <summary>{title}</summary>
      {body}
    </details>
  ) : (
    <div className={`code-item ${role}`} data-testid={role === "cause" ? undefined : role}>
      {title}
      {body}
    </div>
  );
}

function Parties({ id, listed }: Props): ReactNode {
  const parties = useQuery("parties", id, listed.code) ?? [];
  return (
    parties.length > 0 && (
      <p>
        <span className="muted">Records of:</span> <Text>{listOf(parties, 4)}</Text>
      </p>
    )
  );
}

function Findings({ id, listed }: Props): ReactNode {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const { findings, total } = listed;
  return (
    <>
      {Math.min(limit, total) > findings.length ? (
        <MoreFindings id={id} listed={listed} limit={limit} />
      ) : (
        <FindingList findings={findings.slice(0, limit)} />
      )}
      {total > limit && (
        <Button className="link" onClick={() => setLimit(limit + MORE_AT_A_TIME)}>
          Show more ({formatNumber(total - limit)} left)
        </Button>
      )}
    </>
  );
}

function MoreFindings({ id, listed, limit }: Props & { limit: number }): ReactNode {
  return <FindingList findings={useQuery("findings", id, listed.code, limit) ?? listed.findings} />;
}
