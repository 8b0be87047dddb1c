import type { ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { capitalize, formatNumber } from "../../base/text.ts";
import type { Discrepancy } from "../../report/report.ts";
import { DISCREPANCY_WORDS } from "../../review/queue/queue.ts";
import { Scroller, Texts } from "../ui/index.ts";

const MESSAGES_PER_KIND = 100;

export function Reconciliation({ discrepancies }: { discrepancies: readonly Discrepancy[] }): ReactNode {
  if (discrepancies.length === 0) return null;
  return (
    <Scroller label="Reconciliation" className="reconciliation">
      {[...groupBy(discrepancies, ({ kind }) => kind)].map(([kind, all]) => (
        <details
          key={kind}
          // A case with no bundle has a row of its own, which says as much.
          open={discrepancies.length <= 3 && kind !== "no-bundle"}
          data-testid={kind === "several-submissions" ? undefined : "input-error"}
        >
          <summary>
            {capitalize(DISCREPANCY_WORDS[kind])}: {formatNumber(all.length)}
          </summary>
          <ul>
            <Texts as="li">{all.slice(0, MESSAGES_PER_KIND).map(({ message }) => message)}</Texts>
            {all.length > MESSAGES_PER_KIND && <li>The table below flags them all.</li>}
          </ul>
        </details>
      ))}
    </Scroller>
  );
}
