import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { auditLargeCases } from "../store/inputs.ts";
import { Button } from "../ui/Button.tsx";

export function AuditPrompt({ row }: PaneProps): ReactNode {
  return (
    <div className="placeholder">
      <p>
        The protocol audit of this case's {count(row.unaudited, "exchange")} has not been run. It takes a
        while, and never changes the decision.
      </p>
      <Button className="primary" onClick={auditLargeCases}>
        Run the audit
      </Button>
    </div>
  );
}
