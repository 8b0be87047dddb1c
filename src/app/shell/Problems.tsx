import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "../../base/text.ts";
import type { Discrepancy } from "../../report/report.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { closeFiles } from "../store/inputs.ts";
import { activeInputs, openRowIn, useStore } from "../store/store.ts";
import { Button, keyed, Scroller, Text } from "../ui/index.ts";

const ERRORS_LISTED = 200;

/** Input errors are shown apart from the decisions, because they say nothing about the evidence. */
export function Problems({ summary }: { summary: Summary }): ReactNode {
  const { evidence, trust } = useStore(activeInputs);
  const open = useStore(openRowIn);
  const elsewhere = discrepanciesElsewhere(summary, open);
  const inQueue = new Set(summary.rows.length > 0 ? elsewhere.map(({ message }) => message) : []);
  const errors = summary.errors.filter(({ message }) => !inQueue.has(message));
  const reconciled = new Set(summary.reconciliation.map(({ message }) => message));
  if (errors.length === 0) return null;
  return (
    <Scroller label="Input problems" className="problems">
      <div role="alert">
        {keyed(errors.slice(0, ERRORS_LISTED), ({ input }) => input).map(([key, { input, message }]) => {
          const file = [...evidence, ...trust].findLast(
            ({ id, name }) => name === input && !summary.rows.some(({ fileId }) => fileId === id),
          );
          return (
            <div key={key} className="strip open" data-testid="input-error">
              <TriangleAlert />
              <p>
                <Text as="strong">{input}</Text> <Text>{message}</Text>
              </p>
              {file && !reconciled.has(message) && (
                <Button onClick={() => closeFiles([file.id])}>Remove file</Button>
              )}
            </div>
          );
        })}
        {errors.length > ERRORS_LISTED && (
          <p className="strip open">
            The JSON report lists {formatNumber(errors.length - ERRORS_LISTED)} more.
          </p>
        )}
      </div>
    </Scroller>
  );
}

/** The queue lists every discrepancy. An open result shows only its own in full. */
export function discrepanciesElsewhere({ reconciliation }: Summary, open: Row | undefined): Discrepancy[] {
  return reconciliation.filter(
    ({ kind, case_id, results }) =>
      kind !== "several-submissions" && (!open || (!results?.includes(open.id) && case_id !== "")),
  );
}
