// Buttons that add the missing keys, for the kinds of evidence that are anchored by keys.

import type { ReactNode } from "react";
import type { Overview } from "../../views/overview.ts";
import { browse } from "../shell/FileInputs.tsx";
import { showDialog } from "../store/dialog.ts";
import { giveAs } from "../store/inputs.ts";
import { rowWithId, summaryIn, useStore } from "../store/store.ts";
import { Button, FileButton } from "../ui/index.ts";
import { ExpectationsDialog } from "./ExpectationsDialog.tsx";

interface Props extends Pick<Overview, "result"> {
  wanted: NonNullable<Overview["words"]["anchoringKey"]>;
}

export function KeyPrompt({ result, wanted: { label, role } }: Props): ReactNode {
  const { id, kind, anchored, checks } = result;
  const summary = useStore(summaryIn);
  const lacksKey = !summary?.trust.some((record) => record.kind === `${role}-key`);
  // Each installation has an HMAC key of its own, so the one that is given here is for this folder alone.
  const folder = { id: summary && rowWithId(summary, id)?.itemId };
  const tags = checks.find((check) => check.id === "spine-tags")?.status;
  const lacksSecret = tags === "NOT_CHECKED" || tags === "FAIL";
  if (kind === "receipts" && !lacksKey && !lacksSecret) return null;
  return (
    <div className="row wrap key-prompt no-print">
      <span className={anchored ? "muted" : undefined}>From your own records, never from the sender:</span>
      {lacksKey && <Button onClick={() => browse("trust-input")}>Add the {label}</Button>}
      {lacksSecret && (
        <FileButton
          testId="hmac-key-input"
          single
          onFiles={([file]) => giveAs({ kind: "hmac-key", folder }, file)}
        >
          {tags === "FAIL" ? "Use another HMAC key for this folder" : "Add the HMAC key of this folder"}
        </FileButton>
      )}
      {kind !== "receipts" && (
        <Button onClick={() => showDialog(<ExpectationsDialog withPolicy={kind === "capability-card"} />)}>
          Say what you expect
        </Button>
      )}
    </div>
  );
}

/** For a receipt that the inspector shows. */
export function BodyButton({ taskId, seq }: { taskId: string; seq: string }): ReactNode {
  return (
    <FileButton testId="body-input" single onFiles={([file]) => giveAs({ kind: "body", seq, taskId }, file)}>
      Compare with your copy of the message
    </FileButton>
  );
}
