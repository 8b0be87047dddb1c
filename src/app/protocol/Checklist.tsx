import type { ReactNode } from "react";
import { formatNumber } from "../../base/text.ts";
import { ENDINGS, isWeakness, WEAKNESSES } from "../../evidence/traffic/index.ts";
import { STATUS_TONES, STATUS_WORDS } from "../../report/outcome.ts";
import type { Finding } from "../../report/report.ts";
import type { CheckOverview, Overview } from "../../views/overview.ts";
import { identityOf } from "../store/selection.ts";
import { keyed, Scroller, ToneIcon } from "../ui/index.ts";
import { CitedFinding } from "./CitedFinding.tsx";

interface Props {
  id: string;
  onShowTask: (finding: Finding) => void;
}

/** Observed weaknesses come first. The others stay in numerical order. */
export function Checklist({ id, audit, onShowTask }: Props & { audit: Overview }): ReactNode {
  const checks = [...audit.checks].sort((a, b) => Number(b.status === "FAIL") - Number(a.status === "FAIL"));
  return (
    <Scroller label="Protocol checklist" className="checklist">
      {checks.map((check) => (
        <Rule key={check.id} id={id} check={check} binding={!audit.result.advisory} onShowTask={onShowTask} />
      ))}
    </Scroller>
  );
}

function Rule({
  id,
  check,
  binding,
  onShowTask,
}: Props & { check: CheckOverview; binding: boolean }): ReactNode {
  const { status, summary, groups } = check;
  const weakness = isWeakness(check.id) ? WEAKNESSES[check.id] : undefined;
  const tone = status === "NOT_CHECKED" ? "plain" : STATUS_TONES[status];
  const asCode = (failed: boolean): string | undefined => (binding && failed ? "reason-code" : undefined);
  return (
    <details open={status === "FAIL"} data-rule={check.id} data-status={status}>
      <summary>
        <ToneIcon tone={tone} /> {weakness && <code data-testid={asCode(status === "FAIL")}>{check.id}</code>}
        <strong>{weakness?.title ?? check.title}</strong>
        <span className={`pill ${tone}`}>{(weakness ? ENDINGS : STATUS_WORDS)[status]}</span>
        <span className="muted small grow">{summary.replace(/^[^:]*: /, "")}</span>
      </summary>
      <div className="stack tight">
        {weakness && (
          <p className="muted">
            {weakness.meaning} STRIDE: {weakness.stride}. Severity: {weakness.severity}. Specification{" "}
            {weakness.sections}.
          </p>
        )}
        {groups.map(({ code, severity, meaning, findings, total }) => (
          <div key={code} className={`code-group ${severity}`}>
            {!weakness && (
              <p>
                <code data-testid={asCode(severity === "failure")}>{code}</code>{" "}
                <span className="muted">{meaning}</span>
              </p>
            )}
            {keyed(findings, identityOf).map(([key, finding]) => (
              <CitedFinding key={key} id={id} finding={finding} onShowTask={onShowTask} />
            ))}
            {total > findings.length && (
              <p className="muted small">and {formatNumber(total - findings.length)} more in the report</p>
            )}
          </div>
        ))}
        {weakness && groups.length > 0 && (
          <p>
            <strong>Advice:</strong> {weakness.ask}
          </p>
        )}
      </div>
    </details>
  );
}
