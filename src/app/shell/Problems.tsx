import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { count, formatNumber, listOf } from "../../base/text.ts";
import { ASK_FOR_PROFILE } from "../../core/rules/select-profile.ts";
import type { Discrepancy } from "../../report/report.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { closeFiles } from "../store/inputs.ts";
import { activeInputs, openRowIn, useStore } from "../store/store.ts";
import { Button, keyed, Scroller, Text } from "../ui/index.ts";
import { browse } from "./FileInputs.tsx";

const STRIPS_LISTED = 200;
const FILES_NAMED = 200;
const MOST_REPEATS = 2;

/** Input errors are shown apart from the decisions, because they say nothing about the evidence. */
export function Problems({ summary }: { summary: Summary }): ReactNode {
  const { evidence, trust } = useStore(activeInputs);
  const open = useStore(openRowIn);
  const elsewhere = discrepanciesElsewhere(summary, open);
  const inQueue = new Set(summary.rows.length > 0 ? elsewhere.map(({ message }) => message) : []);
  const errors = summary.errors.filter(({ message }) => !inQueue.has(message));
  const reconciled = new Set(summary.reconciliation.map(({ message }) => message));
  if (errors.length === 0) return null;
  const withResults = new Set(summary.rows.map(({ fileId }) => fileId));
  const withoutResults = [...evidence, ...trust].filter(({ id }) => !withResults.has(id));
  const byName = groupBy(withoutResults, ({ name }) => name);
  // An error knows its file only by name, so a name that several files share removes none of them.
  const removable = (name: string): string[] => {
    const ids = byName.get(name)?.map(({ id }) => id) ?? [];
    return ids.length === 1 ? ids : [];
  };
  const strips = stripsFor(errors);
  return (
    <Scroller label="Input problems" className="problems">
      <div role="alert">
        {keyed(strips.slice(0, STRIPS_LISTED), ({ message }) => message).map(([key, { inputs, message }]) => {
          const fileIds = reconciled.has(message) ? [] : inputs.flatMap(removable);
          const subject = inputs.length > 1 ? count(inputs.length, "file") : inputs[0];
          return (
            <div key={key} className="strip open" data-testid="input-error">
              <TriangleAlert />
              <div className="grow">
                <p>
                  <Text as="strong">{subject ? `${subject}:` : ""}</Text> <Text>{message}</Text>
                </p>
                {inputs.length > 1 && (
                  <details>
                    <summary>Which files</summary>
                    <Text as="p">{listOf(inputs, FILES_NAMED)}</Text>
                  </details>
                )}
              </div>
              {message.includes(ASK_FOR_PROFILE) && (
                <Button onClick={() => browse("trust-input")}>Add the profile…</Button>
              )}
              {fileIds.length > 0 && (
                <Button onClick={() => closeFiles(fileIds)}>
                  {fileIds.length > 1 ? "Remove files" : "Remove file"}
                </Button>
              )}
            </div>
          );
        })}
        {strips.length > STRIPS_LISTED && (
          <p className="strip open">
            The JSON report lists {formatNumber(strips.length - STRIPS_LISTED)} more.
          </p>
        )}
      </div>
    </Scroller>
  );
}

/** A queue that lacks its profile has one problem, not hundreds. */
function stripsFor(errors: Summary["errors"]): { inputs: string[]; message: string }[] {
  return [...groupBy(errors, ({ message }) => message)].flatMap(([message, same]) => {
    const inputs = same.map(({ input }) => input);
    return inputs.length > MOST_REPEATS
      ? [{ inputs, message }]
      : inputs.map((input) => ({ inputs: [input], message }));
  });
}

/** The queue lists every discrepancy. An open result shows only its own in full. */
export function discrepanciesElsewhere({ reconciliation }: Summary, open: Row | undefined): Discrepancy[] {
  return reconciliation.filter(
    ({ kind, case_id, results }) =>
      kind !== "several-submissions" && (!open || (!results?.includes(open.id) && case_id !== "")),
  );
}
